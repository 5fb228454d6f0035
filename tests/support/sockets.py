"""A page's socket, opened as a browser would open it."""

import json
import time

from websockets.sync.client import connect

from tests.support.players import client_of


class Tab:
    def __init__(self, site, path, client, **options):
        cookie = "; ".join(f"{name}={morsel.value}" for name, morsel in client.cookies.items())
        options = {"origin": site.url, "proxy": None, "max_queue": None, **options}
        self.client = client
        self._opening = connect(
            site.ws_url + path, additional_headers={"Cookie": cookie}, **options
        )

    def __enter__(self):
        self.socket = self._opening.__enter__()
        return self

    def __exit__(self, *exception):
        self._opening.__exit__(*exception)

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def expect(self, text, seconds=15):
        """The next message that holds `text`."""
        deadline = time.monotonic() + seconds
        while text not in (message := self.socket.recv(max(0, deadline - time.monotonic()))):
            pass
        return message


def game_tab(site, game, player, query="", **options):
    return Tab(site, f"/ws/games/{game.id}/{query}", client_of(player), **options)
