"""The signals through which other apps, and the layers above `play`, take part in a game."""

from django.db import models, transaction
from django.dispatch import Signal

# These are sent once, with the stored `game`. Receivers run in the transaction that changed the
# game, under its lock, so they should be short.

# With a result, or aborted after its start: `abort_reason` and `aborted_by` tell of a no-show.
game_ended = Signal()
game_voided = Signal()

# Sent with the `gap`, in the transaction that adds it to every running timer.
site_was_down = Signal()
# Sent with the finished `game` and the `opponent`. A receiver may raise a `Refusal`.
rematch_requested = Signal()

# The rest are questions, which receivers answer by their return value.
# May `player_id` see private games whose audience is "`kind`:`key`"? One True is enough.
checking_audience = Signal()
# What can the computer offer `side` in this `game`, a snapshot? Return `ComputerOptions`.
finding_computer_options = Signal()
# What is this `game` part of? Return an `EventLink`, or None.
finding_event_link = Signal()
# Return HTML for the top of `player`'s pages, given the `viewed_game_id` or "". It is rendered
# again at each `nudge`. One of the player's tabs follows a link in it that has `data-found`.
rendering_banners = Signal()


def announce(signal: Signal, game: models.Model) -> None:
    """A receiver's error is logged and undoes what the receivers wrote, but never the game."""
    if signal.has_listeners(type(game)):
        with transaction.atomic():
            answers = signal.send_robust(type(game), game=game)
            if any(isinstance(answer, Exception) for _receiver, answer in answers):
                transaction.set_rollback(True)
