"""Released names, which now live in `accounts.live.identity`."""

from accounts.live.identity import Identity

__all__ = ["Identity"]
