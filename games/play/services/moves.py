from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from django.db import OperationalError, connection
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.refusals import DATABASE_DOWN, BadRequest, Refusal
from games.board.labels import why_illegal
from games.models import Ending, Game, OfferKind, Seat, statements
from games.play.services import finishing
from games.play.services.locking import seat_in_play, update_game
from games.play.timing import clocks, presence
from games.rules import IllegalMove, Move, Position, UnreadableMove, position_after


def play(
    game_id: str,
    move: str,
    ply: int,
    *,
    by: Player,
    lag: int = 0,
    after: str | None = None,
    took: int | None = None,
    arrived_at: datetime | None = None,
) -> Game:
    """Make a move. `ply` is the number of moves before it; times are in milliseconds.

    The clock is charged until the move `arrived_at` the server, however long it has waited since.
    The computer also names the transcript that it moves `after`, since a take-back can bring
    a ply round again, and is charged what it `took` to think instead of the whole turn.
    """
    with _holding_clock_if_not_stored(game_id, by, arrived_at), update_game(game_id) as (game, now):
        seat = seat_in_play(game, by)
        if ply != game.ply or after not in (None, game.transcript):
            raise Refusal("stale_ply", _("The board has changed since you chose that move."))
        if seat != game.seat_to_move:
            raise Refusal("not_your_turn", _("It is not your turn."))
        transcript, position = _after(game, move)

        if took is not None:
            game.turn_started_at = now - timedelta(milliseconds=took)
        if in_time := clocks.charge(game, arrived_at or now, lag):
            statements.insert_move(game.id, ply, move, now, seat.time if game.clock else None)
            game.transcript = transcript
            if seat.cut_off_at and not presence.is_paused(game):
                seat.cut_off_at = None
            _answer_offers(game, seat)
            if position.result:
                finishing.finish(game, position.result, Ending.BOARD, now)
            else:
                clocks.begin_turn(game, now)
        else:
            finishing.time_out(game, now)
    if not in_time:
        raise Refusal("out_of_time", _("Your time ran out before the move arrived."))
    return game


def read_move(move: object, ply: object) -> tuple[str, int]:
    """The two fields of a move as a form or a socket sends them. A ply may be digits."""
    if not isinstance(move, str):
        raise BadRequest("bad_move", _("“move” must be text, such as 5-3."))
    digits = str(ply) if type(ply) is int else ply
    if not (isinstance(digits, str) and digits.isascii() and digits.isdigit() and len(digits) < 9):
        raise BadRequest("bad_ply", _("“ply” must be the number of moves played so far."))
    return move, int(digits)


@contextmanager
def _holding_clock_if_not_stored(
    game_id: str, mover: Player, arrived_at: datetime | None
) -> Iterator[None]:
    """A full database may refuse a new row yet change old ones, so no outage would be seen."""
    try:
        yield
    except OperationalError:
        # An unreachable database counts as an outage, so do not wait for it again.
        # The computer is charged only its search time, and retries by itself.
        if connection.connection is not None and mover.kind != Player.Kind.COMPUTER:
            with suppress(Refusal, *DATABASE_DOWN), update_game(game_id) as (game, now):
                if seat_in_play(game, mover) == game.seat_to_move:
                    clocks.hold(game, arrived_at or now)
        raise


def _answer_offers(game: Game, mover: Seat) -> None:
    """A move declines the opponent's offers, and drops the mover's own take-back request."""
    opponent = mover.opposite
    if game.draw_offer == opponent.mark:
        game.draw_offer, opponent.declined_offer = "", OfferKind.DRAW
    if game.take_back_offer == opponent.mark:
        opponent.declined_offer = OfferKind.TAKE_BACK
    game.take_back_offer = mover.declined_offer = ""


def _after(game: Game, move: str) -> tuple[str, Position]:
    try:
        transcript = f"{game.transcript} {Move.parse(move)}".lstrip()
        return transcript, position_after(game.rules, transcript)
    except IllegalMove as illegal:
        kind = BadRequest if isinstance(illegal, UnreadableMove) else Refusal
        raise kind(illegal.reason.name.lower(), why_illegal(illegal)) from None
