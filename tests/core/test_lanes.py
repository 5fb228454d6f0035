import asyncio
import threading

import pytest
from django.db import connection, transaction

from core import lanes
from core.lanes import plays, visits


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite has one lock for all.")
def test_moves_that_are_waiting_write_before_anything_else(transactional_db, monkeypatch):
    def write(name):
        with transaction.atomic():
            order.append(name)

    def write_page():
        write("page")
        connection.close()

    async def contend():
        jobs = [(may_play.wait,), (write, "move"), (write, "next move")]
        moves = [asyncio.create_task(plays.run(*job)) for job in jobs]
        await asyncio.sleep(0)
        page = asyncio.create_task(asyncio.to_thread(write_page))
        await asyncio.wait([page], timeout=0.1)
        may_play.set()
        await asyncio.gather(*moves, page)

    monkeypatch.setattr(lanes, "MOVES_FIRST_FOR", 60)
    order, may_play = [], threading.Event()
    asyncio.run(contend())
    assert order == ["move", "next move", "page"]


def test_visit_waits_for_the_moves_before_it(transactional_db, monkeypatch):
    def move():
        may_play.wait()
        order.append("move")

    async def contend():
        jobs = [plays.run(move), visits.run(order.append, "visit")]
        tasks = [asyncio.create_task(job) for job in jobs]
        await asyncio.wait(tasks, timeout=0.1)
        may_play.set()
        await asyncio.gather(*tasks)

    monkeypatch.setattr(lanes, "MOVES_FIRST_FOR", 60)
    order, may_play = [], threading.Event()
    asyncio.run(contend())
    assert order == ["move", "visit"]
