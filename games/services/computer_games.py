from django.db import transaction
from django.utils import timezone

from accounts import limits
from accounts.models import Player
from games.models import Game, Origin, Terms
from games.rules import Mark
from games.services import eligibility, starting


def start(terms: Terms, level: int, *, by: Player, side: Mark | None = None) -> Game:
    now = timezone.now()
    terms = eligibility.agreed(terms._replace(rated=False), by, now)
    limits.spend("new_game", by.id)
    game = Game(**terms._asdict(), origin=Origin.COMPUTER, creator=by, creator_side=side or "")
    with transaction.atomic():
        return starting.start_new(game, Player.objects.computer(level), now)
