"""Released names, which now live in `core.limits`."""

from core.limits import (
    HOUR,
    LIMITS,
    MINUTE,
    Limit,
    LimitExceeded,
    address_key,
    address_of,
    count,
    key_of,
    spend,
)

__all__ = [
    "HOUR",
    "LIMITS",
    "MINUTE",
    "Limit",
    "LimitExceeded",
    "address_key",
    "address_of",
    "count",
    "key_of",
    "spend",
]
