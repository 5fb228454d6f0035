"""Released names, which now live in `core.sockets`."""

from core.sockets import MESSAGES_PER_COUNT, REFUSED, Socket

__all__ = ["MESSAGES_PER_COUNT", "REFUSED", "Socket"]
