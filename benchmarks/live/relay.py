"""The floor: a stock Channels consumer and layer that only pass a message on."""

import subprocess
import sys
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer

from tests.support.servers import ROOT, Service, clean_env


class RelayConsumer(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        self.group = self.scope["path"].split("/")[-2]
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self.group, self.channel_name)

    async def receive(self, text_data: str) -> None:
        await self.channel_layer.group_send(self.group, {"type": "pass.on", "text": text_data})

    async def pass_on(self, event: dict[str, str]) -> None:
        await self.send(event["text"])


class Relay(Service):
    """The relay under a stock daphne."""

    def __init__(self) -> None:
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws_url = f"ws://127.0.0.1:{self.port}"

    def _launch(self, **streams: Any) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-m", __name__, str(self.port)]
        return subprocess.Popen(command, cwd=ROOT, env=clean_env(), **streams)

    def _is_ready(self) -> bool:
        return self.is_listening()


def serve(port: int) -> None:
    from daphne.server import Server
    from django.conf import settings

    layer = {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    settings.configure(CHANNEL_LAYERS={"default": layer})
    Server(RelayConsumer.as_asgi(), endpoints=[f"tcp:{port}:interface=127.0.0.1"]).run()


if __name__ == "__main__":
    serve(int(sys.argv[1]))
