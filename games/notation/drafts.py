"""Divide a file into games, before any move is understood."""

from dataclasses import dataclass, field

from games.notation import titles
from games.notation.errors import NotationError, TooLarge
from games.notation.messages import excerpt, gettext_noop
from games.notation.tags import read_tag
from games.notation.tokens import Kind, Token, lines_of_tokens

MOST_GAMES = 5000

_SHORTEST_GAME = 5


@dataclass(slots=True)
class Draft:
    """One game as written, or several that only the board can tell apart."""

    tags: list[Token] = field(default_factory=list)
    # Moves, move numbers, and whatever stood among them.
    body: list[Token] = field(default_factory=list)
    result: Token | None = None
    # Lines at which another game may begin, if the last one is over.
    breaks: set[int] = field(default_factory=set)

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
            gettext_noop("This is more than the limit of %(limit)s games. Split it into parts."),
            limit=MOST_GAMES,
        )


class _Divider:
    def __init__(self) -> None:
        self.drafts: list[Draft] = []
        self.draft = Draft()
        self.after_blank = True
        # What looked like a title stays in doubt until tags or a first move number follow it.
        # If moves of these kinds come instead, it was part of the game.
        self.doubts: dict[Kind, list[Token]] = {}
        self.is_footer = False

    def take_line(self, line: list[Token]) -> None:
        line = titles.without_label(line, after_moves=bool(self.draft.body))
        if titles.is_title(line):
            self._take_title(line)
        elif line:
            moves = sum(token.kind in titles.MOVES for token in line)
            if self.after_blank or moves >= _SHORTEST_GAME:
                self.draft.breaks.add(line[0].line)
            for token in line:
                self._take(token)
        self.after_blank = not line

    def finish(self) -> list[Draft]:
        if self.doubts and not self.is_footer:
            self._admit(next(iter(self.doubts.values())))
        self._close()
        return self.drafts

    def _take_title(self, title: list[Token]) -> None:
        if self.draft.result or (self.draft.body and titles.is_game_heading(title)):
            self._close()
        suspects = titles.suspects_in(title)
        is_plain_prose = not suspects and (self.is_footer or not self.doubts)
        self.is_footer = is_plain_prose and (self.after_blank or self.is_footer)
        is_ruler = not any(char.isalnum() for token in title for char in token.text)
        if self.draft.body and not is_ruler:
            suspects = titles.MOVES
        elif self.draft.body:
            self.draft.breaks.add(title[0].line + 1)
        elif self.draft.tags and not is_ruler and not title[-1].text.endswith(":"):
            suspects, self.is_footer = titles.MOVES, False
        for kind in sorted(suspects):
            self.doubts.setdefault(kind, title)

    def _take(self, token: Token) -> None:
        if self._opens_a_game(token):
            self._close()
        if token.kind in (Kind.TAG, Kind.LINK) or _is_first_number(token):
            self.doubts = {}
        elif self.doubts and (title := self.doubts.get(token.kind)):
            self._admit(title)
        elif token.kind in titles.MOVES:
            self.doubts = {}

        draft = self.draft
        if token.kind is Kind.TAG:
            draft.tags.append(token)
            self.after_blank = False
        elif token.kind is Kind.RESULT and not draft.result:
            draft.result = token
        elif token.kind is not Kind.LINK:
            if draft.result:
                # The game goes on, so that was no result but a mistyped move.
                draft.body.append(draft.result._replace(kind=Kind.WORD))
                draft.result = None
            if token.kind is Kind.NO_MOVE:
                draft.breaks.update((token.line, token.line + 1))
            draft.body.append(token)

    def _opens_a_game(self, token: Token) -> bool:
        draft = self.draft
        if token.kind is Kind.TAG:
            is_repeat = self.after_blank and bool(draft.tags) and draft.tags[0].text == token.text
            return bool(draft.body or draft.result) or is_repeat
        if token.kind is Kind.LINK or _is_first_number(token):
            return bool(draft.body or draft.result)
        return draft.result is not None and token.line > draft.result.line

    def _admit(self, title: list[Token]) -> None:
        """Put a line back among the moves, where its first word will be reported."""
        self.draft.body += title
        self.doubts = {}

    def _close(self) -> None:
        if self.draft.tags or self.draft.body or self.draft.result:
            self.drafts.append(self.draft)
            check_count(len(self.drafts))
        self.draft = Draft()


def _is_first_number(token: Token) -> bool:
    return token.kind is Kind.NUMBER and token.text in ("1.", "1)")
