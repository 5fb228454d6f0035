"""A game as it is written, before any move is understood."""

from dataclasses import dataclass, field

from games.notation.errors import NotationError, TooLarge
from games.notation.messages import Message, excerpt, gettext_noop
from games.notation.tags import read_tag
from games.notation.tokens import Kind, Token

# The refusal spells this number out, so that each language can group its digits.
MOST_GAMES = 5000

# A number and two moves, each of which may be two digits.
_LONGEST_TURN = 5


@dataclass(slots=True)
class Draft:
    """One game as written, or several that only the board can tell apart."""

    tags: list[Token] = field(default_factory=list)
    # Moves, move numbers, and whatever stood among them.
    body: list[Token] = field(default_factory=list)
    result: Token | None = None
    # Lines at which another game may begin, if the last one is over.
    breaks: set[int] = field(default_factory=set)
    # Those of them that look like a beginning even if it is not.
    gaps: set[int] = field(default_factory=set)
    # Lines of the body that are titles if they follow a finished game, and errors if not.
    titles: set[int] = field(default_factory=set)
    notes: list[Message] = field(default_factory=list)
    # If so, tags with no moves were probably meant for the game above.
    follows_untagged: bool = False
    is_whole: bool = False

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

    @property
    def is_numbered(self) -> bool:
        return any(
            token.kind is Kind.NUMBER and token.line not in self.titles for token in self.body
        )

    @property
    def has_a_doubtful_column(self) -> bool:
        """Whether its move numbers are bare digits among moves that are bare digits too."""
        opening = [(token.kind, token.text.isdigit()) for token in self.body[:2]]
        return opening == [(Kind.NUMBER, True), (Kind.DIGITS, True)]

    @property
    def has_early_result(self) -> bool:
        """Whether a result stands between the tags and the first move. `*` is an aborted game."""
        if self.body or not (self.tags and self.result) or self.result.text == "*":
            return False
        return all(tag.text.lower() != "result" for tag in self.tags)

    def take_early_result_as_tag(self) -> None:
        if self.result and self.has_early_result:
            self.tags.append(Token(Kind.TAG, "Result", self.result.line, self.result.text))
            self.result = None

    def expects_number(self, token: Token) -> bool:
        if token.kind is not Kind.NUMBER:
            return False
        numbers = [last.number for last in self.body[-_LONGEST_TURN:] if last.kind is Kind.NUMBER]
        if not numbers:
            return not self.body and token.number == 1
        return token.number == numbers[-1] + 1

    def add_gap(self, line: int) -> None:
        self.breaks.add(line)
        self.gaps.add(line)

    def read_tags(self) -> dict[str, str]:
        tags: dict[str, str] = {}
        for token in self.tags:
            name, value = read_tag(token.text, token.value)
            if tags.setdefault(name, value) != value:
                raise NotationError(
                    gettext_noop("There are two different %(tag)s tags."), tag=excerpt(name)
                )
        return tags


def check_count(games: int) -> None:
    if games > MOST_GAMES:
        raise TooLarge(
            gettext_noop("This is more than the limit of 5,000 games. Split it into parts.")
        )
