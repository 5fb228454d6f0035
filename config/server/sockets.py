"""Bounds what a socket can cost. daphne would queue without end, in both directions."""

import logging
import time
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

logger = logging.getLogger(__name__)

# Some twenty boards, on top of what the operating system holds.
MAX_UNSENT_BYTES = 512 * 1024
MAX_UNHANDLED_MESSAGES = 100
POLL_SECONDS = 0.05
# Presence relies on a dead socket being closed. An open page is never silent for this long.
PING_AFTER_SECONDS = 4
PONG_WITHIN_SECONDS = 10


class BoundedSocket(WebSocketProtocol):
    """Closes on a client that is silent or does not read, and stops reading one that floods."""

    # Bytes written to the transport since its buffer was last empty.
    _unsent = 0
    _is_reading = True
    _received_at = 0.0
    _pinged_at = 0.0

    def onOpen(self) -> None:
        super().onOpen()
        # The HTTP channel that brought the handshake is still registered.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, streaming=False)

    def dataReceived(self, data: bytes) -> None:
        self._received_at, self._pinged_at = time.monotonic(), 0
        super().dataReceived(data)

    def check_timeouts(self) -> None:
        """daphne calls this every 2 s. autobahn's pings would keep two timers for each socket."""
        super().check_timeouts()
        now = time.monotonic()
        if self.state != self.STATE_OPEN or not self._is_reading:
            return
        if self._pinged_at and now - self._pinged_at > PONG_WITHIN_SECONDS:
            self.dropConnection(abort=True)
        elif not self._pinged_at and now - self._received_at > PING_AFTER_SECONDS:
            self._pinged_at = now
            self.sendPing()

    def dropConnection(self, abort: bool = False) -> None:
        # A transport with a producer would wait for more from it, and never close.
        self.transport.unregisterProducer()
        super().dropConnection(abort)

    def resumeProducing(self) -> None:
        """The transport has sent all that it had."""
        self._unsent = 0

    def stopProducing(self) -> None:
        """The connection is lost, which `onClose` handles."""

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        # autobahn's own builds a coloured debug line for each write, at any log level.
        self.transport.write(data)
        self._unsent += len(data)
        if self._unsent > MAX_UNSENT_BYTES:
            logger.info("Closed a socket that did not read: %r", self.request.path)
            self._unsent = 0
            self.dropConnection(abort=True)
            while not self.application_queue.empty():
                self.application_queue.get_nowait()

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if self._is_reading and self.application_queue.qsize() > MAX_UNHANDLED_MESSAGES:
            self._is_reading = False
            self.transport.pauseProducing()
            self._read_when_handled()

    def _read_when_handled(self) -> None:
        if self.state == self.STATE_CLOSED:
            return
        if self.application_queue.qsize() > MAX_UNHANDLED_MESSAGES:
            self.factory.reactor.callLater(POLL_SECONDS, self._read_when_handled)
        else:
            self._is_reading = True
            self.transport.resumeProducing()
