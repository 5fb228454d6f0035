"""Who plays an opening drawn by lot, and how it gets on the board."""

from collections.abc import Sequence
from datetime import datetime
from random import SystemRandom

from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.refusals import Forbidden
from games.models import Game, Move, Origin
from games.rules import RULE_SETS
from games.rules.lot import DRAWN_MOVES, draw_opening

# From this rating on, a player is strong enough for X's advantage to matter.
BY_LOT_FROM = 1400

dice = SystemRandom()


def moves_to_draw(rules: str, *, by_lot: bool) -> int:
    return DRAWN_MOVES if by_lot and not RULE_SETS[rules].is_classic else 0


def is_required(game: Game) -> bool:
    """Whether a seated game must begin by lot. An event's organiser decides for its games."""
    is_rated_between_people = game.rated and game.policy.ladder is None
    is_for_strong = any((seat.rating or 0) >= BY_LOT_FROM for seat in game.seats)
    return is_rated_between_people and is_for_strong and game.origin in Origin.values


def check_between_people(game: Game, opponent: Player | None) -> None:
    if game.opening and Player.Kind.BOT in (game.creator.kind, opponent and opponent.kind):
        raise Forbidden("people_only", _("An opening drawn by lot is for games between people."))


def draw(game: Game) -> list[str]:
    return draw_opening(game.rules, dice)


def for_rematch(game: Game) -> list[str]:
    """Each opening is played twice, so that both players have had both its sides."""
    if not game.opening:
        return []
    previous = Game.objects.filter(rematch=game).first()
    if previous and previous.drawn_moves == game.drawn_moves:
        return draw_opening(game.rules, dice, other_than=game.drawn_moves)
    return game.drawn_moves


def store(game: Game, moves: Sequence[str], now: datetime) -> None:
    """Make the first moves of a stored game, with its clocks set. They cost no time."""
    game.transcript = " ".join(moves)
    time_left = game.x_time if game.clock else None
    Move.objects.bulk_create(
        Move(game=game, ply=ply, text=move, played_at=now, time_left=time_left)
        for ply, move in enumerate(moves)
    )
