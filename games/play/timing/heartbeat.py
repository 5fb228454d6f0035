"""Records that the site and this process are up, for as long as a move could be made."""

from contextlib import AbstractContextManager, nullcontext, suppress
from datetime import datetime

from django.db import connection
from django.utils import timezone

from core import periodic
from core.concurrency import arrivals
from core.concurrency.executors import DatabaseExecutor
from core.concurrency.tasks import spawn
from core.publishing import PLAYER_TOPICS, Message, send_to_hubs
from core.refusals import DATABASE_DOWN, OUTAGE_ERRORS
from core.sockets.channel_layer import layer_answers
from core.sockets.hub import hub
from games.play.sockets import subscriptions
from games.play.timing import outages, processes

# A thread of its own, since a late heartbeat is taken for an outage.
_executor = DatabaseExecutor("pulse")
deadlines = DatabaseExecutor("deadlines")


class Heartbeat:
    def __init__(self) -> None:
        self._layer_was_down = False
        self._is_failing = False

    def due_times(self) -> list[datetime]:
        """A site with a fault stays awake, so that it sees the fault's end and reports it."""
        return [timezone.now()] if self._is_failing else []

    async def tick(self) -> None:
        try:
            await self._tick()
        except Exception:
            self._is_failing = True
            raise
        self._is_failing = False

    async def _tick(self) -> None:
        await self._check_layer()
        if not periodic.sleep.until:
            await self._beat()
        # Asked again, since the site may have fallen asleep during that heartbeat.
        if until := periodic.sleep.until:
            await _executor.run(lambda: outages.record_sleep(timezone.now(), until))

    async def _beat(self) -> None:
        was_known, unpushed = await _executor.run(_record, arrivals.answered_until())
        if unpushed:
            spawn(_republish(unpushed))
        if not was_known:
            # If the others took this process for dead, they have stopped its players' clocks.
            spawn(_renew_presence())

    async def _check_layer(self) -> None:
        if not await layer_answers():
            self._layer_was_down = True
            raise ConnectionError("the channel layer does not answer")
        if self._layer_was_down:
            # The clocks go on only once the players have seen the moves that they missed.
            await subscriptions.catch_up()
            self._layer_was_down = False
            for topic in hub.topics():
                if topic.startswith(PLAYER_TOPICS):
                    await hub.deliver(topic, "")


async def record_stop() -> None:
    """A site that is stopped in its sleep is down from now on, unless other processes go on."""
    if periodic.sleep.until:
        with suppress(*OUTAGE_ERRORS):
            await _executor.run(outages.end_sleep, timezone.now())
            # Not through the hub, which would not live to send it.
            await send_to_hubs([Message(periodic.TOPIC, "")])


async def _renew_presence() -> None:
    # On failure, the next periodic renewal does the same.
    with suppress(*DATABASE_DOWN):
        await subscriptions.renew_presence()


async def _republish(game_ids: list[str]) -> None:
    # On failure, the next `catch_up` does the same.
    with suppress(*DATABASE_DOWN):
        await deadlines.run(subscriptions.republish, game_ids)


def _record(answered_until: datetime) -> tuple[bool, list[str]]:
    with _without_fsync():
        was_known = processes.report(timezone.now(), answered_until)
        outages.record_heartbeat(timezone.now())
    return was_known, processes.remove_dead(timezone.now())


def _without_fsync() -> AbstractContextManager[None]:
    """On a slow disk, heartbeats must neither delay moves nor be delayed by them."""
    if connection.vendor != "sqlite":
        return nullcontext()
    # For this thread's connection only. The next synced commit saves the heartbeats too. Losing
    # some to a power cut only lengthens the time that the clocks are given back.
    connection.cursor().execute("PRAGMA synchronous=NORMAL")
    return connection.write_lock()  # type: ignore[attr-defined, no-any-return]
