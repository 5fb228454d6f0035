"""What other apps can hear of a game. Each signal gives the stored `game`, once.

A receiver runs in the transaction that changed the game, under its lock, so it should be short.
"""

from django.db import transaction
from django.dispatch import Signal

from games.models import Game

game_started = Signal()
# With a result, or aborted after its start: `abort_reason` and `aborted_by` tell of a no-show.
game_ended = Signal()
game_voided = Signal()
# This one gives no game but the `gap`, in the transaction that adds it to every running timer.
site_was_down = Signal()


def announce(signal: Signal, game: Game) -> None:
    """A receiver's fault is logged and undoes what the receivers wrote, but never the game."""
    if signal.has_listeners(Game):
        with transaction.atomic():
            answers = signal.send_robust(Game, game=game)
            if any(isinstance(answer, Exception) for _receiver, answer in answers):
                transaction.set_rollback(True)
