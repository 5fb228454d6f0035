"""Voiding by staff, which is logged."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from accounts.staff_log import Deed, record
from games.models import Game, Status
from games.services import moderation


def voidable(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.filter(status=Status.FINISHED, rated=True, voided=False)


@transaction.atomic
def void(game: Game, *, by: Player, deed: Deed = Deed.VOIDED) -> bool:
    if done := moderation.void(game.id):
        record(deed, game, by=by)
    return done


def void_all(games: QuerySet[Game], player: Player, *, by: Player) -> int:
    """Void these games of a player's, the newest first, and return how many there were."""
    # A transaction for each, so that moves pass between them.
    newest_first = list(voidable(games).order_by("-ended_at").only("id"))
    if count := sum(void(game, by=by, deed=Deed.VOIDED_WITH_OTHERS) for game in newest_first):
        record(Deed.VOIDED_GAMES, player, count, by=by)
    return count
