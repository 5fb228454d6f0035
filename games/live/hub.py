"""Released names, which now live in `core.hub`."""

from core.hub import PATIENCE, Hub, Listener, hub

__all__ = ["PATIENCE", "Hub", "Listener", "hub"]
