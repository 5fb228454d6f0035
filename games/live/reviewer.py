"""Works through the queue of reviews, in the time that moves and analysis leave."""

import asyncio
from contextlib import suppress
from functools import partial

from core.pool import Priority
from games import workers
from games.engine import EngineUnavailable
from games.engine.review import evaluate, positions
from games.models import Review
from games.services import reviews


async def review_games() -> None:
    # The pool logs why the engine is missing, and the review's page says that it is.
    with suppress(EngineUnavailable):
        while review := await workers.lane.run(reviews.claim):
            await _complete(review)


async def _complete(review: Review) -> None:
    every = positions(review.game.rules, review.game.moves)
    while batch := every[len(review.evaluations) :][: workers.pool.size]:
        searches = [
            workers.submit(each.rules, Priority.REVIEW, partial(evaluate, each)) for each in batch
        ]
        found = await asyncio.gather(*map(asyncio.wrap_future, searches))
        if not await workers.lane.run(reviews.extend, review, found):
            return
