"""The ways to end a game other than by a move."""

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.faults import log_and_continue
from core.refusals import Forbidden, Refusal
from games.models import AbortReason, Ending, Game, Seat, Status
from games.play.errors import GameOver
from games.play.services import finishing
from games.play.services.locking import check_in_time, end_if_overdue, seat_in_play, update_game
from games.rules import Mark, Result


def resign(game_id: str, *, by: Player) -> Game:
    with update_game(game_id) as (game, now):
        seat = seat_in_play(game, by)
        if game.both_have_moved:
            finishing.finish(game, Result(seat.mark.other), Ending.RESIGNATION, now)
        else:
            finishing.abort(game, AbortReason.CALLED_OFF, now, by=seat)
    return game


def abort(game_id: str, *, by: Player) -> Game:
    """Cancel a waiting game, or call off one in which not both have moved."""
    with update_game(game_id) as (game, now):
        if game.status == Status.WAITING:
            if by.id != game.creator_id:
                raise Forbidden("not_the_creator", _("Only its creator can cancel this game."))
            finishing.abort(game, AbortReason.CANCELLED, now)
        elif game.is_over and by.id == game.creator_id:
            raise GameOver  # A cancelled game has no seats.
        else:
            seat = seat_in_play(game, by)
            if not game.policy.may_abort:
                raise Refusal("no_abort", _("This game cannot be aborted."))
            if game.both_have_moved:
                raise Refusal(
                    "too_late_to_abort", _("Both have moved, so it is too late to abort.")
                )
            finishing.abort(game, AbortReason.CALLED_OFF, now, by=seat)
    return game


def claim_win(game_id: str, *, by: Player) -> Game:
    return _claim(game_id, by, as_draw=False)


def claim_draw(game_id: str, *, by: Player) -> Game:
    return _claim(game_id, by, as_draw=True)


def adjudicate(game_id: str, ply: int, reason: AbortReason, loser: Mark | None = None) -> Game:
    """End an event's game by its organiser's word. It has no result, so no rating changes."""
    with update_game(game_id) as (game, now):
        if game.is_over:
            raise GameOver
        if game.ply != ply:
            raise Refusal("game_went_on", _("A move has just been made in this game. Look again."))
        finishing.abort(game, reason, now, by=Seat(game, loser) if loser else None)
    return game


def end_overdue() -> None:
    """Safe to run in several processes at once: `update_game` checks each game under its lock."""
    now = timezone.now()
    late = Game.with_private.filter(deadline__lte=now)
    # This is polled, and most often no game is late.
    if not late.exists():
        return
    timers = ("deadline", "turn_started_at", "transcript", "x_cut_off_at", "o_cut_off_at")
    for game in late.order_by("deadline").only(*timers):
        with log_and_continue("end game", game.id):
            if game.is_overdue(now):
                end_if_overdue(game.id)


def _claim(game_id: str, by: Player, *, as_draw: bool) -> Game:
    with update_game(game_id) as (game, now):
        seat = seat_in_play(game, by)
        check_in_time(game, seat, now)
        if seat.away_since or game.time_until_forfeit(seat.opposite, now) != 0:
            raise Refusal(
                "nothing_to_claim",
                _("You can claim once your opponent has left a game with a live clock for 40 s."),
            )
        result = Result.DRAW if as_draw else Result(seat.mark)
        finishing.finish(game, result, Ending.ABANDONMENT, now)
    return game
