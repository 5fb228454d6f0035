from collections.abc import Callable
from typing import Self

from games.notation.messages import Message, gettext_noop
from games.notation.record import Notation

_IN_GAME = gettext_noop("Game %(game)s: %(cause)s")
_AT_MOVE = gettext_noop("Game %(game)s, move %(move)s (line %(line)s): %(cause)s")


class NotationError(ValueError):
    """Text that gives no games, or no position. `move` counts the moves of both sides."""

    def __init__(self, template: str, /, **params: object) -> None:
        super().__init__(template)
        self.cause = Message(template, params)
        self.game: int | None = None
        self.move: int | None = None
        self.line: int | None = None

    def at(self, game: int, move: int | None = None, line: int | None = None) -> Self:
        self.game, self.move, self.line = game, move, line
        return self

    @property
    def message(self) -> Message:
        if self.game is None:
            return self.cause
        params = {"game": self.game, "move": self.move, "line": self.line, "cause": self.cause}
        return Message(_AT_MOVE if self.move else _IN_GAME, params)

    def render(self, gettext: Callable[[str], str] = str) -> str:
        return self.message.render(gettext)

    def __str__(self) -> str:
        return self.render()


class TooLarge(NotationError):
    """The input is past a limit, which the message states."""


def no_moves_before(line: int) -> NotationError:
    return NotationError(
        gettext_noop("Up to line %(line)s there is too much text with no moves in it."), line=line
    )


class AmbiguousNotation(NotationError):
    """The moves make different legal games. Ask, and read again with one of `candidates`."""

    candidates: tuple[Notation, ...] = ()
