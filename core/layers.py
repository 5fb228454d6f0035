import asyncio
import logging
import uuid
from collections import defaultdict
from weakref import WeakKeyDictionary

from channels.layers import BaseChannelLayer, get_channel_layer

logger = logging.getLogger(__name__)

PATIENCE = 1.5

Message = dict[str, str]


class LocalChannelLayer(BaseChannelLayer):
    """The in-process layer, for a hub that is always reading and always says when it leaves.

    Channels' own looks through every group on each message for what has expired, and drops messages
    past a limit. Here one channel carries the pushes of every game, and nothing expires.
    """

    extensions = ["groups"]

    def __init__(self) -> None:
        super().__init__()
        self._queues: defaultdict[str, asyncio.Queue[Message]] = defaultdict(asyncio.Queue)
        self._groups: defaultdict[str, set[str]] = defaultdict(set)

    async def new_channel(self) -> str:
        return f"local.{uuid.uuid4().hex}"

    async def send(self, channel: str, message: Message) -> None:
        self._queues[channel].put_nowait(message)

    async def receive(self, channel: str) -> Message:
        return await self._queues[channel].get()

    async def group_add(self, group: str, channel: str) -> None:
        self._groups[group].add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        self._groups[group].discard(channel)
        if not self._groups[group]:
            del self._groups[group]

    async def group_send(self, group: str, message: Message) -> None:
        for channel in list(self._groups.get(group, ())):
            await self.send(channel, message)


class _Probe:
    def __init__(self) -> None:
        self.turn = asyncio.Lock()
        self.channel = ""

    async def round_trip(self) -> None:
        layer = get_channel_layer()
        async with self.turn:
            # Redis forgets a channel whose read was cancelled, so only a proven one is kept.
            channel, self.channel = self.channel or await layer.new_channel(), ""
            await layer.send(channel, {"type": "probe"})
            await layer.receive(channel)
            self.channel = channel


_probes: WeakKeyDictionary[asyncio.AbstractEventLoop, _Probe] = WeakKeyDictionary()


async def layer_answers() -> bool:
    """Whether a message sent through the channel layer comes back."""
    probe = _probes.setdefault(asyncio.get_running_loop(), _Probe())
    try:
        await asyncio.wait_for(probe.round_trip(), PATIENCE)
    except Exception as error:  # Each backend has errors of its own.
        logger.debug("The channel layer does not answer: %r", error)
        return False
    return True
