"""One server with a Redis that asks for a password."""

import asyncio
import json

import pytest
from redis import Redis as Client
from redis.asyncio.client import PubSub

from core.sockets.redis_layer import READ_TIMEOUT, RedisLayer
from tests.support.servers import Kletka, Redis
from tests.support.visitor import Visitor

PASSWORD = "salt,pepper;thyme"


@pytest.fixture(scope="module")
def site(require):
    require("redis-server")
    with Redis() as redis, Client.from_url(redis.url) as client:
        client.config_set("requirepass", PASSWORD)
        with Kletka({"REDIS_URL": redis.url.replace("//", f"//:{PASSWORD}@")}) as site:
            site.redis = client
            yield site


def test_password_may_hold_a_comma_and_a_semicolon(site):
    assert Visitor(site).sign_up("seasoned").is_logged_in()
    assert site.redis.keys("*allauth*")
    assert Visitor(site).get("/healthz").status == 200


def test_healthz_notices_a_redis_that_carries_pushes_but_stores_nothing(site):
    site.redis.config_set("maxmemory", 1)
    page = Visitor(site).get("/healthz")
    site.redis.config_set("maxmemory", 0)
    assert page.status == 503
    assert json.loads(page.text) == {"database": "ok", "channel_layer": "ok", "cache": "down"}


def test_requests_share_their_connections_to_redis(site):
    before = site.redis.info("stats")
    for _ in range(6):
        Visitor(site).post("/accounts/login/", login="nobody", password="wrong")
    after = site.redis.info("stats")
    assert after["keyspace_hits"] - before["keyspace_hits"] >= 6
    assert after["total_connections_received"] - before["total_connections_received"] < 6


def test_the_layer_waits_for_a_message_with_our_longer_timeout(site, monkeypatch):
    timeouts, get_message = set(), PubSub.get_message

    async def noting_timeout(self, ignore_subscribe_messages, timeout):
        timeouts.add(timeout)
        return await get_message(self, ignore_subscribe_messages, timeout)

    async def send_and_receive():
        layer = RedisLayer(hosts=[site.env["REDIS_URL"]])
        channel = await layer.new_channel()
        await layer.send(channel, {"type": "hello"})
        try:
            return await asyncio.wait_for(layer.receive(channel), 30)
        finally:
            await layer.flush()

    monkeypatch.setattr(PubSub, "get_message", noting_timeout)
    assert asyncio.run(send_and_receive()) == {"type": "hello"}
    assert timeouts == {READ_TIMEOUT}
