"""Templates rendered once and kept.

Rendering a board's 81 cells would cost several times the rest of a move. So each small template
is rendered once for each combination of its arguments and language. What differs on every move
goes into slots, written `{{ slot.name }}`, and is filled in without the template engine.
"""

import re
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Any, TypeVar, cast

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString

Render = TypeVar("Render", bound=Callable[..., Any])

_SLOT = "\0"
_INDENT = re.compile(r"\s*\n\s*")


class _Slots:
    def __getitem__(self, name: str) -> str:
        return f"{_SLOT}{name}{_SLOT}"


def current_language() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def kept(most: int) -> Callable[[Render], Render]:
    """`lru_cache` for whatever holds rendered HTML. Off in debug mode, so that edits show."""
    return cast(Callable[[Render], Render], lru_cache(maxsize=0 if settings.DEBUG else most))


@kept(8192)
def fragment(template: str, language: str, **context: Hashable) -> SafeString:
    with translation.override(language):
        html = render_to_string(f"games/{template}.html", {**context, "slot": _Slots()})
    return SafeString(_INDENT.sub(" ", html).strip())


def fill(frame: SafeString, **slots: SafeString | int) -> SafeString:
    parts = frame.split(_SLOT)
    for index in range(1, len(parts), 2):
        parts[index] = str(slots[parts[index]])
    return SafeString("".join(parts))


def join(fragments: Iterable[SafeString]) -> SafeString:
    return SafeString("".join(fragments))
