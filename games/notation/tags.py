"""Tags such as `[X "name"]`: their names, and values escaped to hold any text."""

import re

from games.notation.errors import NotationError
from games.notation.messages import excerpt, gettext_noop

NAME = r"[^\W\d_][\w-]*+"

_KNOWN_NAMES = "X O Rules Result TimeControl Date Time Event Site Round Termination Annotator"
_SPELLINGS = {name.lower(): name for name in _KNOWN_NAMES.split()} | {"х": "X", "о": "O"}
# Moves that follow one of these do not start from the empty board.
_SET_UP_NAMES = {"fen", "ufen"}

_UNSAFE = re.compile(r'["\\\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]')
_ESCAPE = re.compile(r'\\(["\\]|u[0-9a-fA-F]{4})')
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def write_tag(name: str, value: str) -> str:
    if not re.fullmatch(NAME, name):
        raise ValueError(f"{name!r} cannot be the name of a tag")
    return f'[{name} "{_UNSAFE.sub(_escape, value)}"]'


def read_tag(name: str, escaped: str) -> tuple[str, str]:
    value = _ESCAPE.sub(_unescape, escaped)
    if name.lower() == "position":
        raise NotationError(
            gettext_noop(
                "This game sets up a position first. Paste it by itself on the analysis board."
            )
        )
    if name.lower() in _SET_UP_NAMES:
        raise NotationError(
            gettext_noop("The %(tag)s tag sets up a position. Only whole games can be read."),
            tag=name,
        )
    if _UNSTORABLE.search(value):
        raise NotationError(
            gettext_noop("The %(tag)s tag holds a character that is not text."), tag=excerpt(name)
        )
    return _SPELLINGS.get(name.lower(), name), value


def _escape(match: re.Match[str]) -> str:
    char = match[0]
    return "\\" + char if char in '"\\' else f"\\u{ord(char):04x}"


def _unescape(match: re.Match[str]) -> str:
    code = match[1]
    return code if len(code) == 1 else chr(int(code[1:], 16))
