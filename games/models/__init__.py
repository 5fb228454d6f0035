from games.models.choices import AbortReason, Ending, Origin, Status
from games.models.explorer import OpeningCount
from games.models.game import Game, Move, Terms
from games.models.imports import ImportedGame
from games.models.liveness import Presence, Pulse
from games.models.rating import Rating, RatingChange
from games.models.review import Review
from games.models.seat import Seat
from games.models.seek import Seek

__all__ = [
    "AbortReason",
    "Ending",
    "Game",
    "ImportedGame",
    "Move",
    "OpeningCount",
    "Origin",
    "Presence",
    "Pulse",
    "Rating",
    "RatingChange",
    "Review",
    "Seat",
    "Seek",
    "Status",
    "Terms",
]
