"""Divide a file into games, before any move is understood.

A blank line or a title parts two games if the first is over. If it is not, a move that cannot
continue it begins a new game, with a note: after a blank line and a title, after a paragraph of
three moves or more, or at a uttt.ai line that opens with `x`.
"""

from collections.abc import Callable, Iterator
from itertools import chain, pairwise

from games.notation import titles
from games.notation.drafts import Draft, check_count
from games.notation.errors import no_moves_before
from games.notation.messages import Message, gettext_noop
from games.notation.tables import with_row_numbers
from games.notation.tokens import (
    MOST_TOKENS_BETWEEN_MOVES,
    Kind,
    Token,
    fewest_games,
    lines_of_tokens,
)

_SHORTEST_GAME = 5
# More tokens than one game has.
_OVERLONG = 400
_FIRST_NUMBERS = ("1.", "1)", "1:", "1")
_MOVES_AND_NUMBERS = titles.MOVES | {Kind.NUMBER}
_KINDS_THAT_RESOLVE_TITLES = titles.MOVES | {Kind.TAG, Kind.LINK}
_SKIPPED_TITLE = gettext_noop(
    "Line %(line)s, “%(text)s”, was taken for a title. No move or result was read from it."
)
_FIRST_COLUMN = gettext_noop("The first column was read as move numbers.")


def drafts_so_far(
    text: str, on_progress: Callable[[float], object] | None = None
) -> Iterator[Draft]:
    """Each draft when it is whole, and an overlong one also whenever it has doubled."""
    check_count(fewest_games(text))
    divider, since_move, overlong = _Divider(), 0, _OVERLONG
    lines = with_row_numbers(lines_of_tokens(text, on_progress=on_progress))
    for line, following in pairwise(chain(lines, [[]])):
        draft, size, closed = divider.draft, len(divider.draft.body), len(divider.drafts)
        divider.take_line(line, following)
        if len(divider.drafts) > closed:
            since_move, overlong = 0, _OVERLONG
        since_move = 0 if len(draft.body) > size else since_move + len(line)
        if since_move > MOST_TOKENS_BETWEEN_MOVES:
            raise no_moves_before(line[0].line)
        # The last one may still get the notes on what follows it.
        while len(divider.drafts) > (1 if divider.draft.is_empty else 0):
            yield divider.drafts.pop(0)
        if len(divider.draft.body) > overlong:
            overlong = 2 * len(divider.draft.body)
            yield divider.draft
    yield from divider.finish()


class _Divider:
    def __init__(self) -> None:
        self.drafts: list[Draft] = []
        self.draft = Draft()
        self.after_blank = True
        # What looks like a title stays undecided until tags or a first move number follow it.
        # If a move of one of its kinds comes instead, it was part of the game.
        self.maybe_titles: list[tuple[list[Token], frozenset[Kind]]] = []
        # Whether the undecided lines are mere prose, should the file end with them.
        self.is_footer = False
        # For the next game to be closed.
        self.notes: list[Message] = []

    def take_line(self, line: list[Token], following: list[Token]) -> None:
        above_tags = bool(following) and following[0].kind is Kind.TAG
        label, line = titles.split_label(line, after_moves=bool(self.draft.body))
        if label:
            self._take_label(label)
        line = titles.without_trailing_words(line)
        is_title = titles.is_title(line) or (above_tags and titles.is_title_above_tags(line))
        if above_tags and self.draft.is_empty and titles.is_lone_move(line):
            self._skip_title(line)
        elif is_title:
            self._take_title(line)
        elif line:
            self._take_moves(line, following)
        self.after_blank = not line or (is_title and titles.is_ruler(line))

    def finish(self) -> list[Draft]:
        if not self.is_footer:
            self._resolve_maybe_titles(seen=titles.MOVES)
        self._close()
        if self.drafts:
            self.drafts[-1].notes += self.notes
        return self.drafts

    def _take_label(self, label: list[Token]) -> None:
        if self.draft.body and titles.is_game_heading(label):
            self._close()
        if titles.is_like_a_move(label[0]) or self.draft.expects_number(label[0]):
            self._take_title(label)
        else:
            self._skip_title(label)

    def _take_title(self, title: list[Token]) -> None:
        if self.draft.result or (self.draft.body and titles.is_game_heading(title)):
            self._close()
        draft, is_prose = self.draft, titles.is_prose(title)
        if titles.is_ruler(title) or (is_prose and not draft.body and title[-1].text[-1] == ":"):
            return
        if self._continues_the_game(title):
            self._resolve_maybe_titles(seen=titles.MOVES)
            self._treat_as_moves(title)
        elif kinds := titles.MOVES if draft.body or draft.tags else titles.possible_moves_in(title):
            may_be_footer = (
                self.is_footer if self.maybe_titles else self.after_blank and bool(draft.body)
            )
            self.is_footer = is_prose and may_be_footer
            self.maybe_titles.append((title, kinds))
        else:
            self._skip_title(title)

    def _continues_the_game(self, title: list[Token]) -> bool:
        draft = self.draft
        if draft.body and not (self.after_blank or self.maybe_titles or titles.is_prose(title)):
            return True
        is_open = bool(draft.body or draft.tags)
        return is_open and (titles.is_like_a_move(title[0]) or draft.expects_number(title[0]))

    def _take_moves(self, line: list[Token], following: list[Token]) -> None:
        is_gap = self.after_blank or bool(self.maybe_titles) or _is_uttt_ai_string(line)
        second_one = self._number_of_the_reply([*line[:5], *following[:1]])
        for token in line:
            if token is second_one:
                self.draft.body.append(token)
            else:
                self._take(token)
        if is_gap:
            self.draft.add_gap(line[0].line)
        elif sum(token.kind in titles.MOVES for token in line) >= _SHORTEST_GAME:
            self.draft.breaks.add(line[0].line)

    def _number_of_the_reply(self, ahead: list[Token]) -> Token | None:
        """The second `1.` of `1. 5-5 1. 5-1 2. 1-9 2. 9-5`, which opens no game."""
        draft = self.draft
        if len(draft.body) > 2 or draft.result or self.maybe_titles:
            return None
        match [*draft.body, *ahead]:
            case [one, move, again, reply, two, *_] if two.kind is Kind.NUMBER and two.number == 2:
                is_numbered = _is_first_number(one) and _is_first_number(again)
                are_moves = {move.kind, reply.kind} <= titles.MOVES
                return again if is_numbered and are_moves and again.line <= move.line + 1 else None
        return None

    def _take(self, token: Token) -> None:
        if self._is_plain_move(token):
            self.draft.body.append(token)
            return
        if _is_first_number(token):
            self.draft.take_early_result_as_tag()
        if self._opens_a_game(token):
            if self.draft.is_a_lone_number:
                self.draft = Draft()
            self._close()
        if token.kind in _KINDS_THAT_RESOLVE_TITLES or _is_first_number(token):
            self._resolve_maybe_titles(seen=frozenset({token.kind}))

        draft = self.draft
        if token.kind is Kind.TAG:
            draft.tags.append(token)
            self.after_blank = False
        elif token.kind is Kind.RESULT and not draft.result:
            if draft.body or draft.tags:
                self._resolve_maybe_titles(seen=titles.MOVES)
            draft.result = token
        elif token.kind is not Kind.LINK:
            if draft.result:
                # The game goes on, so that was no result but a mistyped move.
                draft.body.append(draft.result._replace(kind=Kind.WORD))
                draft.result = None
            if token.kind is Kind.NO_MOVE:
                draft.add_gap(token.line)
                draft.add_gap(token.line + 1)
            draft.body.append(token)

    def _is_plain_move(self, token: Token) -> bool:
        """Most of a large file is moves and their numbers, with nothing to decide."""
        is_settled = not (self.maybe_titles or self.draft.result)
        return is_settled and token.kind in _MOVES_AND_NUMBERS and token.text not in _FIRST_NUMBERS

    def _opens_a_game(self, token: Token) -> bool:
        draft = self.draft
        if token.kind is Kind.TAG:
            is_repeat = self.after_blank and bool(draft.tags) and draft.tags[0].text == token.text
            return bool(draft.body or draft.result) or is_repeat
        if token.kind is Kind.LINK or _is_first_number(token):
            return bool(draft.body or draft.result)
        if draft.result:
            return token.line > draft.result.line and not draft.has_early_result
        if token.kind is Kind.NO_MOVE and draft.body:
            return draft.body[0].kind is Kind.NO_MOVE and draft.body[-1].kind is not Kind.NO_MOVE
        return False

    def _resolve_maybe_titles(self, *, seen: frozenset[Kind]) -> None:
        for title, kinds in self.maybe_titles:
            if kinds & seen:
                self._treat_as_moves(title)
            else:
                self._skip_title(title)
        self.maybe_titles = []

    def _treat_as_moves(self, title: list[Token]) -> None:
        """Put a line back among the moves, where its first word will be reported."""
        self.draft.body += title
        if not (titles.possible_moves_in(title) or any(map(titles.is_like_a_move, title))):
            self.draft.titles.add(title[0].line)
            self._skip_title(title)

    def _skip_title(self, title: list[Token]) -> None:
        if not titles.is_prose(title) or titles.names_rules(title):
            params = {"line": title[0].line, "text": titles.quoted(title)}
            self.notes.append(Message(_SKIPPED_TITLE, params))

    def _close(self) -> None:
        is_untagged = bool(self.draft.body) and not self.draft.tags
        if self.draft.has_a_doubtful_column:
            self.notes.append(Message(_FIRST_COLUMN))
        if not self.draft.is_empty:
            self.draft.notes, self.notes = self.notes, []
            self.draft.is_whole = True
            self.drafts.append(self.draft)
        self.draft = Draft(follows_untagged=is_untagged)


def _is_first_number(token: Token) -> bool:
    return token.kind is Kind.NUMBER and token.text in _FIRST_NUMBERS


def _is_uttt_ai_string(line: list[Token]) -> bool:
    return len(line) > 1 and all(token.kind is Kind.MARKED for token in line)
