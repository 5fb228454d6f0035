"""Games against the computer, and the help that only they allow."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core import limits
from core.refusals import Forbidden, Refusal
from games.models import Game, Origin, Seat, Terms
from games.queries.progress import clocks_after
from games.rules import Mark, Move
from games.services import clocks, eligibility, seeks, starting, thinking
from games.services.finding import find_game
from games.services.locking import changing, seat_in_play


def start(terms: Terms, level: int, *, by: Player, side: Mark | None = None) -> Game:
    now = timezone.now()
    terms = eligibility.agreed(terms._replace(rated=False), by, now)
    thinking.check_engine(terms.rules)
    limits.spend("new_game", by.id)
    game = Game(**terms._asdict(), origin=Origin.COMPUTER, creator=by, creator_side=side or "")
    with transaction.atomic():
        seeks.cancel(by.id)
        return starting.start_new(game, Player.objects.computer(level), now)


def take_back(game_id: str, *, by: Player) -> Game:
    """Undo the player's last move, and the computer's reply if it has come."""
    with changing(game_id) as (game, now):
        seat = _seat_against_computer(game, by)
        ply = game.ply - (2 if seat == game.seat_to_move else 1)
        if ply < 0:
            raise Refusal("nothing_to_take_back", _("You have no move to take back."))
        for each, time in zip(game.seats, clocks_after(game, ply), strict=True):
            each.time = time
        game.move_rows.filter(ply__gte=ply).delete()
        game.transcript = " ".join(game.moves[:ply])
        clocks.begin_turn(game, now)
    return game


def hint(game_id: str, *, by: Player) -> tuple[Game, Move]:
    """The best move, and the game as it stood when that was asked. It waits for a search."""
    game = find_game(game_id)
    if _seat_against_computer(game, by) != game.seat_to_move:
        raise Refusal("not_your_turn", _("It is not your turn."))
    return game, thinking.evaluate(game.position, thinking.THOUGHT, asker=by.id).move


def _seat_against_computer(game: Game, player: Player) -> Seat:
    seat = seat_in_play(game, player)
    if not game.policy.against_computer:
        raise Forbidden(
            "computer_games_only", _("Hints and take-backs are for games against the computer.")
        )
    return seat
