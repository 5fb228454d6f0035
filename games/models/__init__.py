from games.models.choices import AbortReason, Ending, OfferKind, Origin, Status, Terms
from games.models.game import Game, Move
from games.models.imports import ImportedGame, ImportJob
from games.models.liveness import EventCursor, Presence, Pulse
from games.models.moderation import FarmingFlag, Voiding, VoidingItem
from games.models.opening_count import OpeningCount
from games.models.phrase import Phrase
from games.models.policy import Excused, Policy, Sides, register_origin
from games.models.privacy import Nickname, Private
from games.models.rating import Rating, RatingChange
from games.models.review import Retry, Review
from games.models.seat import Seat
from games.models.seek import Seek
