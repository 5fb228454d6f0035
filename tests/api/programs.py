"""Programs that use the API with a token."""

import json

from django.test import Client
from websockets.sync.client import connect

from accounts import tokens
from accounts.models import Player
from tests.support.players import make_player


def make_bot(name):
    return make_player(name, kind=Player.Kind.BOT)


class Program:
    def __init__(self, player):
        self.token = tokens.issue(player, "tests")
        self.headers = {"Authorization": f"Bearer {self.token}"}
        self.client = Client(enforce_csrf_checks=True, headers=self.headers)

    def get(self, path):
        return self.client.get(f"/api/{path}/")

    def post(self, path, **body):
        return self.client.post(f"/api/{path}/", body, content_type="application/json")


def refusal(response):
    """The status and the code of an answer that has the one shape of an error."""
    body = response.json()
    assert list(body) == ["error"]
    assert list(body["error"]) == ["code", "message"]
    assert body["error"]["message"]
    return response.status_code, body["error"]["code"]


def socket_to(site, headers):
    return connect(f"{site.ws_url}/ws/api/", additional_headers=headers, proxy=None)


def send(socket, action, **fields):
    socket.send(json.dumps({"action": action, **fields}))


def next_event(socket, kind, **game):
    """The next event of this type; of a game, the next in which it has these values."""
    while True:
        event = json.loads(socket.recv(timeout=30))
        if event["type"] == kind and all(event["game"][key] == game[key] for key in game):
            return event
