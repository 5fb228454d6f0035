"""Divide a file into games, before any move is understood."""

from dataclasses import dataclass, field

from games.notation import titles
from games.notation.errors import NotationError, TooLarge
from games.notation.messages import excerpt, gettext_noop
from games.notation.tags import read_tag
from games.notation.tokens import Kind, Token, lines_of_tokens

# The refusal spells this number out, so that each language can group its digits.
MOST_GAMES = 5000

_SHORTEST_GAME = 5
_FIRST_NUMBERS = ("1.", "1)")
_MOVES_AND_NUMBERS = titles.MOVES | {Kind.NUMBER}
_PROOFS_OF_A_TITLE = titles.MOVES | {Kind.TAG, Kind.LINK}


@dataclass(slots=True)
class Draft:
    """One game as written, or several that only the board can tell apart."""

    tags: list[Token] = field(default_factory=list)
    # Moves, move numbers, and whatever stood among them.
    body: list[Token] = field(default_factory=list)
    result: Token | None = None
    # Lines at which another game may begin, if the last one is over.
    breaks: set[int] = field(default_factory=set)

    @property
    def is_empty(self) -> bool:
        return not (self.tags or self.result) and all(
            token.kind is Kind.NO_MOVE for token in self.body
        )

    @property
    def is_a_lone_number(self) -> bool:
        """Such as `#3` above a game, which is its title and no classic game of one move."""
        is_alone = len(self.body) == 1 and not (self.tags or self.result)
        return is_alone and self.body[0].kind in (Kind.DIGITS, Kind.NUMBER)

    def read_tags(self) -> dict[str, str]:
        tags: dict[str, str] = {}
        for token in self.tags:
            name, value = read_tag(token.text, token.value)
            if tags.setdefault(name, value) != value:
                raise NotationError(
                    gettext_noop("There are two different %(tag)s tags."), tag=excerpt(name)
                )
        return tags


def divide(text: str) -> list[Draft]:
    divider = _Divider()
    for line in lines_of_tokens(text):
        divider.take_line(line)
    return divider.finish()


def check_count(games: int) -> None:
    if games > MOST_GAMES:
        raise TooLarge(
            gettext_noop("This is more than the limit of 5,000 games. Split it into parts.")
        )


class _Divider:
    def __init__(self) -> None:
        self.drafts: list[Draft] = []
        self.draft = Draft()
        self.after_blank = True
        # What looked like a title stays in doubt until tags or a first move number follow it.
        # If a move of one of these kinds comes instead, it was part of the game.
        self.doubts: dict[Kind, list[Token]] = {}
        # Whether the lines in doubt are mere prose, should the file end with them.
        self.is_footer = False

    def take_line(self, line: list[Token]) -> None:
        label, line = titles.split_label(line, after_moves=bool(self.draft.body))
        if self.draft.body and titles.is_game_heading(label):
            self._close()
        line = titles.without_afterword(line)
        if titles.is_title(line):
            self._take_title(line)
        elif line:
            moves = sum(token.kind in titles.MOVES for token in line)
            if self.after_blank or moves >= _SHORTEST_GAME:
                self.draft.breaks.add(line[0].line)
            for token in line:
                self._take(token)
        self.after_blank = not line or (titles.is_title(line) and titles.is_ruler(line))

    def finish(self) -> list[Draft]:
        if self.doubts and not self.is_footer:
            self._admit(next(iter(self.doubts.values())))
        self._close()
        return self.drafts

    def _take_title(self, title: list[Token]) -> None:
        if self.draft.result or (self.draft.body and titles.is_game_heading(title)):
            self._close()
        suspects, draft = titles.suspects_in(title), self.draft
        if titles.is_ruler(title) or (
            not draft.body and not suspects and title[-1].text[-1] == ":"
        ):
            return
        if draft.body and suspects and not (self.after_blank or self.doubts):
            self._admit(title)
            return
        is_prose = not suspects and all(token.kind is not Kind.RESULT for token in title)
        may_be_footer = self.is_footer if self.doubts else self.after_blank and bool(draft.body)
        self.is_footer = is_prose and may_be_footer
        for kind in titles.MOVES if draft.body or draft.tags else suspects:
            self.doubts.setdefault(kind, title)

    def _take(self, token: Token) -> None:
        if self._is_routine(token):
            self.draft.body.append(token)
            return
        if self._opens_a_game(token):
            if self.draft.is_a_lone_number:
                self.draft = Draft()
            self._close()
        if title := self.doubts.get(token.kind):
            self._admit(title)
        elif token.kind in _PROOFS_OF_A_TITLE or _is_first_number(token):
            self.doubts = {}

        draft = self.draft
        if token.kind is Kind.TAG:
            draft.tags.append(token)
            self.after_blank = False
        elif token.kind is Kind.RESULT and not draft.result:
            if self.doubts and (draft.body or draft.tags):
                self._admit(next(iter(self.doubts.values())))
            draft.result = token
        elif token.kind is not Kind.LINK:
            if draft.result:
                # The game goes on, so that was no result but a mistyped move.
                draft.body.append(draft.result._replace(kind=Kind.WORD))
                draft.result = None
            if token.kind is Kind.NO_MOVE:
                draft.breaks.update((token.line, token.line + 1))
            draft.body.append(token)

    def _is_routine(self, token: Token) -> bool:
        """Most of a large file is moves and their numbers, with nothing to decide."""
        is_settled = not (self.doubts or self.draft.result)
        return is_settled and token.kind in _MOVES_AND_NUMBERS and token.text not in _FIRST_NUMBERS

    def _opens_a_game(self, token: Token) -> bool:
        draft = self.draft
        if token.kind is Kind.TAG:
            is_repeat = self.after_blank and bool(draft.tags) and draft.tags[0].text == token.text
            return bool(draft.body or draft.result) or is_repeat
        if token.kind is Kind.LINK or _is_first_number(token):
            return bool(draft.body or draft.result)
        if draft.result:
            return token.line > draft.result.line
        if token.kind is Kind.NO_MOVE and self.after_blank and draft.body:
            return draft.body[0].kind is Kind.NO_MOVE
        return False

    def _admit(self, title: list[Token]) -> None:
        """Put a line back among the moves, where its first word will be reported."""
        self.draft.body += title
        self.doubts = {}

    def _close(self) -> None:
        if not self.draft.is_empty:
            self.drafts.append(self.draft)
            check_count(len(self.drafts))
        self.draft = Draft()


def _is_first_number(token: Token) -> bool:
    return token.kind is Kind.NUMBER and token.text in _FIRST_NUMBERS
