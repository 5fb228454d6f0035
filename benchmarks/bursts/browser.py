"""A browser that has the static files already: its requests, and its page's socket."""

import asyncio
import json
import random
import re
import secrets
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from email import message_from_bytes
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from tests.support.servers import Kletka

# As in static/js/live/socket.js.
PING_EVERY = 3
ANSWER_WITHIN = 5
RETRY_EVERY = 0.7

FORM = "application/x-www-form-urlencoded"

# What every browser of this run has met: "5xx", "retry pages" and "socket time-outs".
mishaps: Counter[str] = Counter()


class Page(NamedTuple):
    status: int
    path: str
    text: str


class Browser:
    def __init__(self, site: Kletka, session: str = "") -> None:
        self.site = site
        self.cookies = {"csrftoken": secrets.token_hex(16), "sessionid": session}

    async def get(self, path: str) -> Page:
        return await self.request("GET", path)

    async def post(self, path: str, **fields: object) -> Page:
        return await self.request("POST", path, urlencode(fields).encode())

    async def upload(self, path: str, content: bytes) -> Page:
        head = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="games.txt"'
        body = b"%s\r\n\r\n%s\r\n--edge--\r\n" % (head, content)
        return await self.request("POST", path, body, "multipart/form-data; boundary=edge")

    async def request(self, method: str, path: str, body: bytes = b"", kind: str = FORM) -> Page:
        """Follows redirects, and tries again when a page says that it will."""
        lines = [
            f"{method} {path} HTTP/1.0",
            f"Host: 127.0.0.1:{self.site.port}",
            f"Cookie: {self._cookie()}",
            f"X-CSRFToken: {self.cookies['csrftoken']}",
            f"Content-Type: {kind}",
            f"Content-Length: {len(body)}",
        ]
        reader, writer = await asyncio.open_connection("127.0.0.1", self.site.port)
        try:
            writer.write("\r\n".join([*lines, "", ""]).encode() + body)
            status = int((await reader.readuntil(b"\r\n")).split()[1])
            head, _, content = (await reader.read()).partition(b"\r\n\r\n")
        finally:
            writer.close()
        headers = message_from_bytes(head)
        for cookie in headers.get_all("Set-Cookie", []):
            self.cookies |= {name: morsel.value for name, morsel in SimpleCookie(cookie).items()}

        mishaps["5xx"] += status >= 500
        if status == 302:
            return await self.get(headers["Location"])
        if status == 307 or (status == 429 and b"try again by itself" in content):
            mishaps["retry pages"] += 1
            await asyncio.sleep(int(headers.get("Retry-After", 0)))
            return await self.request(method, path, body, kind)
        return Page(status, path, content.decode())

    def open_socket(self, path: str, **options: object) -> connect:
        return connect(
            self.site.ws_url + path,
            origin=self.site.url,
            additional_headers={"Cookie": self._cookie()},
            compression=None,
            ping_interval=None,
            open_timeout=None,
            close_timeout=0,
            proxy=None,
            **options,
        )

    def _cookie(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items() if value)


class PageSocket:
    """Pings, gives up on silence, and knocks until it can connect again, as the page's does."""

    def __init__(
        self,
        browser: Browser,
        path: str,
        on_message: Callable[[str], object],
        on_loss: Callable[[], object] = lambda: None,
    ) -> None:
        self._browser, self._path = browser, path
        self._on_message, self._on_loss = on_message, on_loss
        self._socket: ClientConnection | None = None

    async def send(self, **message: object) -> None:
        with suppress(WebSocketException):
            if self._socket:
                await self._socket.send(json.dumps(message))

    async def stay_connected(self) -> None:
        while True:
            try:
                async with asyncio.timeout(ANSWER_WITHIN) as silence:
                    await self._listen(silence)
            except TimeoutError:
                mishaps["socket time-outs"] += 1
            except (OSError, WebSocketException):
                pass
            self._on_loss()
            await asyncio.sleep(random.random() * RETRY_EVERY)
            while not await self._knock():
                await asyncio.sleep(RETRY_EVERY)

    async def _listen(self, silence: asyncio.Timeout) -> None:
        async with self._browser.open_socket(self._path, max_queue=None) as self._socket:
            pinging = asyncio.create_task(self._ping(silence))
            try:
                async for html in self._socket:
                    if not silence.expired():
                        silence.reschedule(None)
                    self._on_message(str(html))
            finally:
                pinging.cancel()

    async def _ping(self, silence: asyncio.Timeout) -> None:
        while True:
            await self.send(action="ping")
            if silence.when() is None:
                silence.reschedule(time.monotonic() + ANSWER_WITHIN)
            await asyncio.sleep(PING_EVERY)

    async def _knock(self) -> bool:
        with suppress(OSError, EOFError):
            async with asyncio.timeout(ANSWER_WITHIN):
                page = await self._browser.request("HEAD", "/static/js/live/socket.js")
                return page.status == 200
        return False


def redirect_in(html: str) -> str | None:
    found = re.search(r'id="redirect" href="(.*?)"', html)
    return found[1] if found else None
