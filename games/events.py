"""Tells sockets what has been committed.

A message that is lost costs only time: `games.live` also compares its sockets with the database.
"""

from collections.abc import Callable
from datetime import datetime

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

from games.display.snapshot import Snapshot
from games.models import Game, Origin

Message = dict[str, str]

COMPUTER_TOPIC = "computer"


def _send_and_wait(message: Message) -> None:
    async_to_sync(get_channel_layer().group_send)(message["topic"], message)


# A server process puts a queue here, so that no transaction's thread waits on the network.
outbox: Callable[[Message], object] = _send_and_wait


def game_topic(game_id: str) -> str:
    return f"game.{game_id}"


def inbox_topic(player_id: int) -> str:
    return f"inbox.{player_id}"


def game_changed(game: Game, now: datetime) -> None:
    publish(game_topic(game.id), Snapshot.of(game, now).encode())
    if game.origin == Origin.COMPUTER and not game.is_over:
        publish(COMPUTER_TOPIC, game.id)


def inboxes_changed(game: Game) -> None:
    """A game was offered, began or ended, which concerns its players on whatever page they are."""
    for player_id in {game.creator_id, game.invitee_id, *game.player_ids}:
        if player_id:
            publish(inbox_topic(player_id), game.id)


def publish(topic: str, body: str) -> None:
    message = {"type": "event", "topic": topic, "body": body}
    transaction.on_commit(lambda: outbox(message), robust=True)
