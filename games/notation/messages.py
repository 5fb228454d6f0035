"""Sentences for people, kept as templates until the reader's language is known."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

LONGEST_EXCERPT = 30


def gettext_noop(template: str) -> str:
    """Mark a template for `makemessages`, which looks for this name."""
    return template


@dataclass(frozen=True, slots=True)
class Message:
    template: str
    params: Mapping[str, object] = field(default_factory=dict)

    def __hash__(self) -> int:
        return hash((self.template, frozenset(self.params.items())))

    def render(self, gettext: Callable[[str], str] = str) -> str:
        """Plain text, which may quote the user's own: escape it like any other."""
        return gettext(self.template) % {
            name: value.render(gettext) if isinstance(value, Message) else value
            for name, value in self.params.items()
        }

    def __str__(self) -> str:
        return self.render()


def excerpt(text: str) -> str:
    """The user's text, made short and printable enough to quote back."""
    shown = "".join(char if char.isprintable() else "\ufffd" for char in text[:LONGEST_EXCERPT])
    return shown + "…" if len(text) > LONGEST_EXCERPT else shown
