from django import template

from accounts.models import Player
from games.browse.queries.following import friends_card_context
from games.models import Game
from games.models.seat import Seat
from games.rules import Position

register = template.Library()

register.inclusion_tag("games/browse/following.html#card", name="friends_online")(
    friends_card_context
)


@register.filter
def seated_players(game: Game) -> list[tuple[Seat, Player | None]]:
    return list(zip(game.seats, (game.x, game.o), strict=True))


@register.filter
def deciding_count(game: Game) -> tuple[int, int] | None:
    return Position.recorded(game.rules, game.moves).deciding_count()


@register.simple_tag
def winner_of(game: Game) -> int | None:
    """Their id. None for a draw, and for a win that was voided."""
    if game.voided and game.result in (game.voided_for or "xo"):
        return None
    return {"x": game.x_id, "o": game.o_id}.get(game.result)
