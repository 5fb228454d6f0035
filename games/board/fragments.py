"""The cache of HTML for the board and the game's push.

Rendering a board's 81 cells would cost several times the rest of a move. So each partial is
rendered once for each combination of its arguments and language. What differs on every move goes
into slots, written `{{ slot.name }}`, which `fill` replaces without the template engine.
"""

import html
import sys
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString

Render = TypeVar("Render", bound=Callable[..., Any])

# Roughly what a key and its place in the cache take.
_KEY_BYTES = 500
_SLOT = "\0"
_SAFE = (SafeString, int)


class _Slots:
    def __getitem__(self, name: str) -> str:
        return f"{_SLOT}{name}{_SLOT}"


def current_language() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def cache_html(*, megabytes: float = 1) -> Callable[[Render], Render]:
    """Caches a function that renders HTML. Off in debug mode, so that edits show.

    The bound is a size, since one result may be a hundred times another. A full cache is emptied,
    which leaves a hit as cheap as `lru_cache` makes it.
    """

    def decorate(render: Render) -> Render:
        size = 0

        # Typed, because safe markup equals the same text that still needs escaping.
        @lru_cache(maxsize=0 if settings.DEBUG else None, typed=True)
        @wraps(render)
        def cached(*args: Any, **kwargs: Any) -> Any:
            nonlocal size
            result = render(*args, **kwargs)
            size += sys.getsizeof(result) + _KEY_BYTES
            if size > megabytes * 2**20:
                cached.cache_clear()
                size = sys.getsizeof(result) + _KEY_BYTES
            return result

        return cast(Render, cached)

    return decorate


@cache_html(megabytes=6)
def fragment(template: str, language: str, **context: Hashable) -> SafeString:
    with translation.override(language):
        text = render_to_string(template, {**context, "slot": _Slots()})
    return SafeString(" ".join(filter(None, map(str.strip, text.split("\n")))))


def fill(frame: SafeString, **slots: object) -> SafeString:
    """Put the values in the frame's slots, escaped as a template would escape them."""
    parts = frame.split(_SLOT)
    for index in range(1, len(parts), 2):
        value = slots[parts[index]]
        parts[index] = str(value) if isinstance(value, _SAFE) else html.escape(str(value))
    return SafeString("".join(parts))


def join(fragments: Iterable[SafeString]) -> SafeString:
    """Concatenate HTML that is already rendered."""
    return SafeString("".join(fragments))
