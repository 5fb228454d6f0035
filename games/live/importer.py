"""Works off large imports, one at a time in each server process."""

import asyncio

from core.lanes import Lane
from games.services import import_jobs

_imports = Lane("imports")


async def import_games() -> None:
    steps = import_jobs.work_on_next()
    while pause := await _imports.run(next, steps, None):
        await asyncio.sleep(pause)
