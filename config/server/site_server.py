"""daphne, set up for many small, long-lived sockets."""

import asyncio
import math
import socket
import time
from typing import Any

# Importing daphne's server installs Twisted's asyncio reactor, so it comes first.
from daphne.server import Server  # isort: skip
from twisted.internet import reactor as installed_reactor
from twisted.internet.defer import Deferred

from config.asgi_middleware import lifespan
from config.asgi_middleware.asgi_types import Application, Message, Scope
from config.server.bodies import LimitedHTTPFactory
from config.server.responses import PacedRequest
from config.server.sockets import BoundedSocket

reactor: Any = installed_reactor

MAX_MESSAGE_BYTES = 8 * 1024
# autobahn holds what we send, a whole board, to its message limit too. Its frame limit is only
# for what comes in, and browsers send a message as one frame.
MAX_FRAGMENTED_MESSAGE_BYTES = 128 * 1024
STOP_GRACE_SECONDS = 3


class SiteServer(Server):
    """Serves on a socket that is already listening, and that other processes may share."""

    def __init__(self, application: Application, listener: socket.socket) -> None:
        super().__init__(
            application,
            endpoints=[listener],
            ready_callable=self._accept_connections,
            signal_handlers=False,
            server_name="",
            websocket_timeout=-1,
            websocket_handshake_timeout=20,
            websocket_max_message_size=MAX_FRAGMENTED_MESSAGE_BYTES,
            websocket_max_frame_size=MAX_MESSAGE_BYTES,
            # `BoundedSocket` pings. daphne would ping again before the last pong is due, and then
            # ignore that pong.
            ping_interval=math.inf,
        )
        # daphne insists on an endpoint, but its "fd:" kind knows no IPv6, and loading it
        # writes a plugin cache into site-packages.
        self.endpoints: list[str] = []
        self._listener = listener
        self._stopping = False

    def request_stop(self) -> None:
        """Safe to call from a signal handler or another thread, and more than once."""
        if not self._stopping:
            self._stopping = True
            reactor.callFromThread(self.stop)

    def create_application(self, protocol: Any, scope: Scope) -> Any:
        queue = super().create_application(protocol, scope)
        if isinstance(protocol, PacedRequest):
            task = self.connections[protocol]["application_instance"]
            task.add_done_callback(lambda _task: protocol.abort_if_cut_short())
        return queue

    async def handle_reply(self, protocol: Any, message: Message) -> None:
        """The `send` of every application."""
        if isinstance(protocol, PacedRequest):
            await protocol.wait_until_writable()
        await super().handle_reply(protocol, message)

    def kill_all_applications(self) -> Deferred[None]:
        """daphne calls this when it stops."""
        return Deferred.fromFuture(asyncio.ensure_future(self._shut_down()))

    def _accept_connections(self) -> None:
        self.ws_factory.protocol = BoundedSocket
        self._listener.setblocking(False)
        self._port = reactor.adoptStreamPort(
            self._listener.fileno(), self._listener.family, LimitedHTTPFactory(self)
        )
        self._listener.close()  # Twisted has its own copy.

    async def _shut_down(self) -> None:
        """Lets the requests under way finish. Sockets are cut, and their pages reconnect."""
        self._port.stopListening()
        await lifespan.stop()
        # Sockets first: a move on one would count as its player's return, and restart the clock.
        for task in self._tasks(BoundedSocket):
            task.cancel()
        deadline = time.monotonic() + STOP_GRACE_SECONDS
        if requests := self._tasks(PacedRequest):
            await asyncio.wait(requests, timeout=STOP_GRACE_SECONDS)
        if tasks := self._tasks(object):
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=max(1, deadline - time.monotonic()))

    def _tasks(self, protocol_type: type) -> list[asyncio.Task[None]]:
        return [
            details["application_instance"]
            for protocol, details in self.connections.items()
            if isinstance(protocol, protocol_type) and "application_instance" in details
        ]
