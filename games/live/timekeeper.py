import time

from django.utils import timezone

from core.hub import hub
from core.lanes import Lane
from core.layers import layer_answers
from core.publishing import PLAYER_TOPICS, Word
from games.services import endings, outages, presence

STAMP_EVERY = 1

# Time is judged in a lane of its own.
_clocks = Lane("clocks")


class Timekeeper:
    """Judges deadlines, but only while the site is known to be up."""

    def __init__(self) -> None:
        self._stamped_at = float("-inf")
        self._layer_was_down = False

    async def tick(self) -> None:
        if time.monotonic() - self._stamped_at >= STAMP_EVERY:
            await self._check_layer()
            await _clocks.run(lambda: outages.stamp(timezone.now()))
            self._stamped_at = time.monotonic()
            await _clocks.run(presence.expire)
        await _clocks.run(endings.end_overdue)

    async def _check_layer(self) -> None:
        if not await layer_answers():
            self._layer_was_down = True
            raise ConnectionError("the channel layer does not answer")
        if self._layer_was_down:
            self._layer_was_down = False
            for topic in hub.topics():
                if topic.startswith(PLAYER_TOPICS):
                    await hub.deliver(topic, Word().encode())
