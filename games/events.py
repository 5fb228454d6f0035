"""Tells sockets of games that have changed.

A message that is lost costs only time: `games.live` also compares its sockets with the database.
"""

from datetime import datetime

from core.publishing import nudge, publish
from games.display.snapshot import Snapshot
from games.models import Game

COMPUTER_TOPIC = "computer"


def game_topic(game_id: str) -> str:
    return f"game.{game_id}"


def game_changed(game: Game, now: datetime) -> None:
    publish(game_topic(game.id), Snapshot.of(game, now).encode())
    if game.policy.against_computer and not game.is_over:
        publish(COMPUTER_TOPIC, game.id)


def inboxes_changed(game: Game) -> None:
    """A game was offered, began or ended, which concerns its players on whatever page they are."""
    for player_id in {game.creator_id, game.invitee_id, *game.player_ids}:
        if player_id:
            nudge(player_id, game.id)
