"""Released names, which now live in `core.languages`."""

from core.languages import language_from

__all__ = ["language_from"]
