"""The Redis channel layer, whose idle reader wakes once a second and not ten times.

A message ends the wait at once either way. The stock timeout, which has no setting, takes half of
a sleeping worker's CPU. The override is of private code, and `tests/config/test_redis.py` fails if
an upgrade of channels_redis undoes it.
"""

from typing import Any

from channels_redis import pubsub
from redis.asyncio.client import PubSub

READ_TIMEOUT = 1


class _PubSub(PubSub):
    async def get_message(self, ignore_subscribe_messages: bool = False, timeout: Any = 0) -> Any:
        return await super().get_message(ignore_subscribe_messages, READ_TIMEOUT)


class _Connection(pubsub.RedisSingleShardConnection):
    def _ensure_receiver(self) -> None:
        if self._receive_task is None:
            self._pubsub = _PubSub(self._redis.connection_pool)
        super()._ensure_receiver()


pubsub.RedisSingleShardConnection = _Connection
RedisLayer = pubsub.RedisPubSubChannelLayer
