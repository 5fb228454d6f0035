"""Bounds what a socket can leave in memory. daphne would queue without end, in both directions."""

import logging
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

logger = logging.getLogger(__name__)

# Some twenty boards, on top of what the operating system holds.
MOST_UNSENT_BYTES = 512 * 1024
MOST_UNHANDLED_MESSAGES = 100
LOOK_AGAIN_SECONDS = 0.05


class BoundedSocket(WebSocketProtocol):
    """Closes on a client that does not read, and stops reading one that writes too fast."""

    # Counted from when the transport says that it is full, until it has sent everything.
    _unsent: int | None = None
    _is_reading = True

    def onOpen(self) -> None:
        super().onOpen()
        # The HTTP channel that brought the handshake is still registered.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, streaming=True)

    def pauseProducing(self) -> None:
        self._unsent = self._unsent or 0

    def resumeProducing(self) -> None:
        self._unsent = None

    def stopProducing(self) -> None:
        """The connection is lost, which `onClose` hears too."""

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        super().sendData(data, *args, **kwargs)
        if self._unsent is not None:
            self._unsent += len(data)
            if self._unsent > MOST_UNSENT_BYTES:
                logger.info("Closed a socket that did not read: %r", self.request.path)
                self._unsent = None
                self.dropConnection(abort=True)
                while not self.application_queue.empty():
                    self.application_queue.get_nowait()

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if self._is_reading and self.application_queue.qsize() > MOST_UNHANDLED_MESSAGES:
            self._is_reading = False
            self.transport.pauseProducing()
            self._read_when_handled()

    def _read_when_handled(self) -> None:
        if self.state == self.STATE_CLOSED:
            return
        if self.application_queue.qsize() > MOST_UNHANDLED_MESSAGES:
            self.factory.reactor.callLater(LOOK_AGAIN_SECONDS, self._read_when_handled)
        else:
            self._is_reading = True
            self.transport.resumeProducing()
