"""Tell the words around a game from its moves.

A title is passed over, so a line of moves with a typo in it must never be taken for one.
"""

import re
from itertools import pairwise

from games.notation.tokens import Kind, Token

# Prose is full of bare digits, but seldom holds these.
PLAIN_MOVES = frozenset({Kind.DASHED, Kind.LETTERED, Kind.MARKED})
MOVES = PLAIN_MOVES | {Kind.DIGITS}

_NEVER_IN_A_TITLE = {
    Kind.TAG,
    Kind.LINK,
    Kind.NO_MOVE,
    Kind.BROKEN_TAG,
    Kind.UNCLOSED,
    Kind.POSITION_LINK,
}
_WORD_OR_YEAR = re.compile(r"[^\W\d_]{2}|(?<![0-9])(?:19|20)[0-9]{2}(?![0-9])")
_GAME_HEADING = re.compile(r"\W*+(?:game|round|партия|игра|тур) \W*+[0-9]", re.IGNORECASE)


def without_label(line: list[Token], *, after_moves: bool) -> list[Token]:
    """Drop the words that introduce a game, as in `Game 1: 5-5 5-1` or `Look! https://…`."""
    kinds = [token.kind for token in line]
    if Kind.WORD not in kinds:
        return line
    for opener in (Kind.TAG, Kind.LINK):
        if opener in kinds and is_title(line[: kinds.index(opener)]):
            return line[kinds.index(opener) :]
    colon = next((n for n, token in enumerate(line) if token.text.endswith(":")), None)
    if colon is not None and is_title(label := line[: colon + 1]) and not suspects_in(label):
        rest = line[colon + 1 :]
        if _reads_as_moves(rest) or (after_moves and kinds[colon + 1 :] == [Kind.RESULT]):
            return rest
    return line


def is_title(line: list[Token]) -> bool:
    kinds = {token.kind for token in line}
    return Kind.WORD in kinds and not kinds & _NEVER_IN_A_TITLE and not _reads_as_moves(line)


def is_game_heading(title: list[Token]) -> bool:
    return bool(_GAME_HEADING.match(_text(title)))


def suspects_in(title: list[Token]) -> frozenset[Kind]:
    """The kinds of move that this line may hold after all."""
    text = _text(title)
    if not _WORD_OR_YEAR.search(text):
        return MOVES if any(map(str.isdigit, text)) else frozenset()
    kinds = [token.kind for token in title]
    if kinds[0] is Kind.DIGITS or (Kind.DIGITS, Kind.DIGITS) in pairwise(kinds):
        return MOVES.intersection(kinds)
    return PLAIN_MOVES.intersection(kinds)


def _reads_as_moves(line: list[Token]) -> bool:
    kinds = [token.kind for token in line]
    return (
        sum(kind in PLAIN_MOVES for kind in kinds) > 1
        or any(one is Kind.NUMBER and other in PLAIN_MOVES for one, other in pairwise(kinds))
        or (kinds[:2] == [Kind.NUMBER, Kind.DIGITS] and line[0].text == "1." and _is_cell(line[1]))
    )


def _is_cell(token: Token) -> bool:
    return len(token.text) == 1


def _text(line: list[Token]) -> str:
    return " ".join(token.text for token in line)
