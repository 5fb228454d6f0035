"""Reviews rated games that nobody has asked about, while the engine has nothing else to do.

Such a review is stored only once it is complete. Until then it has no place in the queue, so a
player who asks for any game, this one too, is served as if it had never begun.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import TypeVar

from django.core.cache import cache
from django.utils import timezone

from core.concurrency.admission import is_overloaded
from core.concurrency.executors import YieldingExecutor
from core.faults import log_and_continue
from core.pool import Priority
from core.publishing import publish
from core.sockets.hub import hub
from games.analysis import reviewer, services
from games.computer import workers
from games.engine import EngineUnavailable
from games.models import Game, Status
from games.models.policy import origins_with

T = TypeVar("T")

TOPIC = "rated-game-ended"
# A site that is never idle falls no further behind than this.
MOST_GAMES, OLDEST = 1000, timedelta(days=30)
# Seconds since the engine's last other job. An asked-for review pauses far less between its jobs.
QUIET_FOR = 1.0
# Seconds. It only saves work: two processes that review one game store the same answer once.
LEASE = 120

_executor = YieldingExecutor("idle-reviews")


def on_game_ended(game: Game, **_signal: object) -> None:
    if game.rated and game.status == Status.FINISHED and not game.policy.on_bots_ladder:
        publish(TOPIC, "")


class IdleReviewer:
    """Looks for work as the server starts, and then only when a rated game has ended."""

    def __init__(self) -> None:
        self._game_ended = asyncio.Event()

    async def run(self) -> None:
        hub.subscribe(TOPIC, self._on_push)
        while True:
            self._game_ended.clear()
            is_done = await review_all()
            # A game that is leased to another process may be left there.
            with suppress(TimeoutError):
                await asyncio.wait_for(self._game_ended.wait(), None if is_done else LEASE)

    async def _on_push(self, _message: str) -> None:
        self._game_ended.set()


async def review_all() -> bool:
    """Review games, the newest first. False if some are left that are leased."""
    while True:
        await _until_idle()
        waiting = await _executor.run(_unreviewed)
        if (game := await _executor.run(_lease_one, waiting)) is None:
            return not waiting
        with log_and_continue("review game", game.id):
            try:
                judged = await reviewer.judge(game, [], _search)
            except EngineUnavailable:
                return True
            await _executor.run(services.store_unasked, game, judged)


def _unreviewed() -> list[str]:
    rated = Game.objects.filter(
        status=Status.FINISHED, rated=True, ended_at__gte=timezone.now() - OLDEST
    ).exclude(origin__in=origins_with(on_bots_ladder=True))
    if workers.engine_is_missing():
        rated = rated.filter(rules="classic")
    latest = rated.order_by("-ended_at").values_list("id", "review")[:MOST_GAMES]
    return [game_id for game_id, review in latest if review is None]


def _lease_one(game_ids: list[str]) -> Game | None:
    leased = (each for each in game_ids if cache.add(f"idle-review:{each}", True, LEASE))
    return Game.objects.get(pk=game_id) if (game_id := next(leased, None)) else None


async def _search(game: Game, call: Callable[[], T]) -> T:
    await _until_idle()
    return await reviewer.search_at(Priority.IDLE, game, call)


async def _until_idle() -> None:
    while workers.pool.was_busy_within(QUIET_FOR) or is_overloaded():
        await asyncio.sleep(QUIET_FOR / 4)
