"""This process's one subscription to the channel layer, shared by all of its sockets.

A push crosses the layer once for each process, not once for each socket, and a socket needs no
channel and no reading task of its own.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from channels.layers import get_channel_layer

from core import publishing
from core.tasks import repeat, spawn

logger = logging.getLogger(__name__)

# Called with an event's body. It must not wait for anything slow: other sockets are next in line.
Listener = Callable[[str], Awaitable[None]]

PATIENCE = 2


class Hub:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._listeners: dict[str, set[Listener]] = {}

    def start(self) -> None:
        if self._loop is asyncio.get_running_loop():
            return
        self._loop = loop = asyncio.get_running_loop()
        self._layer = get_channel_layer()
        self._channel = ""
        self._opening = asyncio.Lock()
        # Topics whose membership in the layer could not be changed while it was down.
        self._unsettled: set[str] = set()
        self._outgoing: asyncio.Queue[publishing.Message] = asyncio.Queue()
        publishing.outbox = lambda message: loop.call_soon_threadsafe(
            self._outgoing.put_nowait, message
        )
        spawn(repeat(0.5, self._receive, "receive pushes"))
        spawn(repeat(0.5, self._send, "send pushes"))
        spawn(repeat(0.5, self._settle_all, "subscribe to pushes"))

    async def subscribe(self, topic: str, listener: Listener) -> None:
        self.start()
        is_first = topic not in self._listeners
        self._listeners.setdefault(topic, set()).add(listener)
        if is_first:
            await self._settle_or_defer(topic)

    async def unsubscribe(self, topic: str, listener: Listener) -> None:
        listeners = self._listeners.get(topic, set())
        listeners.discard(listener)
        if not listeners and self._listeners.pop(topic, None) is not None:
            await self._settle_or_defer(topic)

    def topics(self) -> list[str]:
        return list(self._listeners)

    async def deliver(self, topic: str, body: str) -> None:
        for listener in list(self._listeners.get(topic, ())):
            try:
                await listener(body)
            except Exception:
                logger.exception("A socket failed on a push to %s", topic)

    async def _own_channel(self) -> str:
        async with self._opening:
            self._channel = self._channel or await self._layer.new_channel()
        return self._channel

    async def _receive(self) -> None:
        channel = await self._own_channel()
        while True:
            message = await self._layer.receive(channel)
            await self.deliver(message["topic"], message["body"])

    async def _send(self) -> None:
        while True:
            message = await self._outgoing.get()
            try:
                await self._layer.group_send(message["topic"], message)
            except Exception as error:
                # Serve the sockets here at least; those elsewhere catch up from the database.
                await self.deliver(message["topic"], message["body"])
                while not self._outgoing.empty():
                    message = self._outgoing.get_nowait()
                    await self.deliver(message["topic"], message["body"])
                raise ConnectionError(error) from error

    async def _settle(self, topic: str) -> None:
        async with asyncio.timeout(PATIENCE):
            channel = await self._own_channel()
            wanted = topic in self._listeners
            await (self._layer.group_add if wanted else self._layer.group_discard)(topic, channel)
        if wanted == (topic in self._listeners):
            self._unsettled.discard(topic)
        else:
            self._unsettled.add(topic)

    async def _settle_or_defer(self, topic: str) -> None:
        try:
            await self._settle(topic)
        except Exception:  # `_settle_all` will try again, and report it.
            self._unsettled.add(topic)

    async def _settle_all(self) -> None:
        for topic in list(self._unsettled):
            await self._settle(topic)


hub = Hub()
