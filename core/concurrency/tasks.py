"""Background tasks in the event loop."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import Context
from typing import Any

from core.refusals import DATABASE_DOWN

logger = logging.getLogger(__name__)

# Outages, which need no traceback.
EXPECTED = (*DATABASE_DOWN, ConnectionError)

# The event loop holds its tasks only weakly.
_tasks: set[asyncio.Task[None]] = set()


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    # A fresh context, or the task would inherit the language of whoever happened to start it.
    task = asyncio.get_running_loop().create_task(work, context=Context())
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task


async def repeat(
    seconds: float,
    work: Callable[[], Awaitable[object]],
    name: str,
    pause: Callable[[float], Awaitable[None]] = asyncio.sleep,
) -> None:
    """Call `work` every so many seconds. A run of failures is logged once, as is its end."""
    failing = False
    while True:
        try:
            await work()
        except Exception as error:
            if not failing:
                logger.error("Cannot %s: %s", name, error, exc_info=not isinstance(error, EXPECTED))
            failing = True
        else:
            if failing:
                logger.info("Able to %s again", name)
            failing = False
        await pause(seconds)
