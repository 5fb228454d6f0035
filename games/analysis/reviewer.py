"""Works through the queue of reviews. Every waiting game gets its chart before any is judged."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, TypeVar, cast

from core import periodic
from core.faults import log_and_continue
from core.pool import PoolFull, Priority
from core.sockets.hub import hub
from games.analysis import services
from games.computer import workers
from games.engine import EngineUnavailable, Evaluation, judging
from games.engine.review import positions
from games.models import Game, Review

T = TypeVar("T")
# Runs one job for a game in a worker, and returns its answer.
Search = Callable[[Game, Callable[[], Any]], Awaitable[Any]]

# In seconds. The queue is read after each push, and this often in case one was lost.
POLL_EVERY = 1
RENEW_EVERY = services.LEASE.total_seconds() / 3


class Reviewer:
    """Takes one review at a time through one of its two stages."""

    def __init__(self, *, charted: bool) -> None:
        self._charted = charted
        self._queue_changed = asyncio.Event()

    async def run(self) -> None:
        hub.subscribe(services.TOPIC, self._on_push)
        while True:
            self._queue_changed.clear()
            await self.empty_queue()
            await periodic.sleep.pause(POLL_EVERY, self._queue_changed)

    async def empty_queue(self) -> None:
        while review := await workers.executor.run(partial(services.claim, charted=self._charted)):
            with log_and_continue("review game", review.game_id):
                try:
                    await self._work_on(review)
                except (EngineUnavailable, PoolFull):
                    # The review is taken up again when its lease ends. Its page says what is wrong.
                    return

    async def _on_push(self, game_id: str) -> None:
        self._queue_changed.set()

    async def _work_on(self, review: Review) -> None:
        stage, store = (
            (_judge, services.complete) if self._charted else (_chart, services.store_chart)
        )
        work = asyncio.ensure_future(stage(review))
        try:
            while not (await asyncio.wait([work], timeout=RENEW_EVERY))[0]:
                if not await workers.executor.run(services.renew, review):
                    return
        finally:
            work.cancel()
        await workers.executor.run(store, review, work.result())


async def judge(game: Game, stored_chart: Sequence[Any], search: Search) -> list[Evaluation]:
    """Every search of a review that comes after `stored_chart`, which may be empty."""
    line = positions(game.rules, game.moves)
    # Release 1.1.0 stored a review position by position, so an upgrade may find half of one.
    if len(stored_chart) > game.ply:
        chart = list(map(Evaluation.from_json, stored_chart))
    else:
        chart = await search(game, partial(judging.chart, line))
    steps = judging.judging_game(line, game.moves, chart, game.opening)
    try:
        job = next(steps)
        while True:
            job = steps.send(await search(game, job))
    except StopIteration as finished:
        return cast(list[Evaluation], finished.value)


async def _chart(review: Review) -> list[Evaluation]:
    line = positions(review.game.rules, review.game.moves)
    return await search_at(Priority.AWAITED, review.game, partial(judging.chart, line))


async def _judge(review: Review) -> list[Evaluation]:
    return await judge(review.game, review.evaluations, partial(search_at, Priority.BACKGROUND))


async def search_at(priority: Priority, game: Game, call: Callable[[], T]) -> T:
    return await asyncio.wrap_future(workers.submit(game.position.rules, priority, call))
