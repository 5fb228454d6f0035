"""Changes a game under its lock, and publishes the change."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.refusals import Refusal
from games import signals
from games.models import Game, Seat, Status, statements
from games.play import events, notices
from games.play.errors import GameOver, NoSuchGame, NotAPlayer
from games.play.services import finishing
from games.play.timing import outages, processes


@contextmanager
def update_game(game_id: str) -> Iterator[tuple[Game, datetime]]:
    """Lock a game, and yield it with the current time.

    Whatever the block changes in the game is stored in the same transaction, and pushed after
    the commit. If the block raises, nothing is.
    """
    overdue = True
    while overdue:
        outages.credit(timezone.now())
        with transaction.atomic():
            game, now = _lock(game_id), timezone.now()
            if not outages.timers_are_current(now):
                continue  # The wait for the lock was itself an outage.
            before = vars(game).copy()
            # A timeout is committed on its own, so that the caller's refusal does not undo it.
            if overdue := _has_run_out(game, now):
                finishing.time_out(game, now)
            else:
                yield game, now
            after = vars(game)
            if changed := [name for name in statements.GAME_FIELDS if after[name] != before[name]]:
                game.version += 1
                statements.update_game(game, [*changed, "version"])
                events.game_changed(game, now)
                notices.changed(game, changed)
                _send_signals(game, changed)


def end_if_overdue(game_id: str) -> None:
    """`update_game` checks the deadline as soon as it has the lock."""
    with update_game(game_id):
        pass


def own_seat(game: Game, player: Player) -> Seat:
    if seat := game.seat_of(player.id):
        return seat
    raise NotAPlayer


def seat_in_play(game: Game, player: Player) -> Seat:
    """The player's seat in a game that is under way."""
    if game.status == Status.WAITING:
        raise Refusal("not_started", _("This game has not started yet."))
    seat = own_seat(game, player)
    if game.is_over:
        raise GameOver
    return seat


def check_in_time(game: Game, seat: Seat, now: datetime) -> None:
    """The deadline includes an allowance for lag, which only a move may use."""
    if game.clock_runs_for(seat) and game.time_left(seat, now) == 0:
        raise Refusal("out_of_time", _("Your time has run out."))


def _has_run_out(game: Game, now: datetime) -> bool:
    if not game.is_overdue(now):
        return False
    # A move that came in time may still be waiting, here or in another process.
    return game.status == Status.WAITING or game.is_overdue(processes.answered_until(now))


def _send_signals(game: Game, changed: list[str]) -> None:
    if "ended_at" in changed and game.started_at:
        signals.announce(signals.game_ended, game)
    if "voided" in changed or "voided_for" in changed:
        signals.announce(signals.game_voided, game)


def _lock(game_id: str) -> Game:
    try:
        return statements.lock_game(game_id)
    except Game.DoesNotExist:
        raise NoSuchGame from None
