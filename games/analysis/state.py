"""What is on an analysis board. All of it is in the page's address, so any link is a share link."""

from dataclasses import dataclass, field
from enum import StrEnum
from itertools import accumulate, count
from typing import NamedTuple, Self

from django.http import QueryDict
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.refusals import BadRequest, Refusal
from games.analysis.variations import BadBrackets, Node, read_tree, write_tree
from games.board.grid import render_board
from games.board.labels import why_illegal
from games.engine.levels import LEVELS
from games.models import Game
from games.notation import NotationError, read_position, write_position
from games.play.queries.finding import find_game
from games.play.starting.eligibility import read_rules
from games.rules import IllegalMove, Mark, Move, Position, RuleSet

DEFAULT_RULES = "ultimate"
# So that the address stays within what proxies accept.
MOST_MOVES = 400
LONGEST_TEXT = 6 * MOST_MOVES


class Tab(StrEnum):
    """What the panel beside the board shows. Each value is the name of a route."""

    REVIEW = "review"
    ANALYSIS = "analysis"
    EXPLORER = "explorer"
    PLAY = "play_out"


class Match(NamedTuple):
    """Who a position is played out against. `side` is the reader's."""

    level: int
    side: Mark


class Entry(NamedTuple):
    """A move in the written tree."""

    node: Node
    place: int


@dataclass
class Analysis:
    root: Node
    node: Node
    game: Game | None = None
    # The nodes of the game itself, by ply. They cannot be deleted.
    game_line: list[Node] = field(default_factory=list)
    match: Match | None = None

    @classmethod
    def of(cls, start: Position, moves: str = "", game: Game | None = None) -> Self:
        """An analysis of these moves, at the end of its main line."""
        if len(moves) > LONGEST_TEXT:
            raise _too_many_moves()
        try:
            root = read_tree(start, moves)
        except IllegalMove as illegal:
            raise BadRequest(
                "bad_moves",
                _("The moves in this link cannot be played. %(cause)s"),
                cause=why_illegal(illegal),
            ) from None
        except BadBrackets:
            raise BadRequest("bad_moves", _("The brackets in this link do not match.")) from None
        analysis = cls(root, root.end_of_line(), game)
        if analysis._has_too_many_moves():
            raise _too_many_moves()
        if game:
            analysis.game_line += accumulate(map(Move.parse, game.moves), Node.play, initial=root)
        return analysis

    @classmethod
    def read(cls, query: QueryDict, reader_id: int | None = None) -> Self:
        if game_id := query.get("game"):
            analysis = cls.of_game(_ended_game(game_id, reader_id), query)
        else:
            start = _start(read_rules(query.get("rules") or DEFAULT_RULES), query.get("start"))
            analysis = cls.of(start, query.get("moves", ""))
        if place := query.get("go") or query.get("at") or (game_id and query.get("ply")):
            analysis.go(place)
        analysis.match = _match(query)
        return analysis

    @classmethod
    def of_game(cls, game: Game, query: QueryDict) -> Self:
        return cls.of(Position.start(game.rules), query.get("moves", game.transcript), game)

    def go(self, place: str) -> None:
        """Go to the node with that number in reading order. Without variations, that is a ply."""
        nodes = {str(index): node for index, node in enumerate(self.nodes())}
        if place not in nodes:
            raise BadRequest("bad_place", _("This link points at a move that is not there."))
        self.node = nodes[place]

    def change(self, query: QueryDict) -> None:
        """Do what the pressed button asks."""
        if query.get("edit") == "promote":
            self.node.promote()
        elif query.get("edit") == "cut" and not self.is_in_game:
            self.node = self.node.cut()
        else:
            for move in query.get("move", "").split():
                self.play(move)

    def play(self, move: str) -> None:
        try:
            self.node = self.node.play(Move.parse(move))
        except IllegalMove as illegal:
            raise Refusal(illegal.reason.name.lower(), why_illegal(illegal)) from None
        if self._has_too_many_moves():
            self.node = self.node.cut()
            raise _too_many_moves()

    def _has_too_many_moves(self) -> bool:
        return len(self.nodes()) - 1 > MOST_MOVES

    @property
    def position(self) -> Position:
        return self.node.position

    @property
    def is_in_game(self) -> bool:
        return self.node in self.game_line

    @property
    def moves_played(self) -> list[str]:
        moves, node = list[str](), self.node
        while node.parent:
            moves.insert(0, str(node.move))
            node = node.parent
        return moves

    def board(self, *, playable: bool = True) -> SafeString:
        return render_board(self.position, moves=self.moves_played, playable=playable)

    def nodes(self) -> list[Node]:
        return [self.root, *(each for each in self.root.as_written() if isinstance(each, Node))]

    def entries(self) -> list[Entry | str]:
        places = count(1)
        return [
            Entry(each, next(places)) if isinstance(each, Node) else each
            for each in self.root.as_written()
        ]

    def places(self) -> dict[str, int]:
        """The numbers of this node, and of those that the arrows lead to."""
        node, index = self.node, self.nodes().index
        return {
            "here": index(node),
            "first": 0,
            "back": index(node.parent or node),
            "forward": index(node.children[0] if node.children else node),
            "last": index(node.end_of_line()),
        }

    def fields(self) -> dict[str, str]:
        start = self.root.position
        fields = {
            "game": self.game.id if self.game else "",
            "rules": start.rules.key,
            "start": "" if start == Position.start(start.rules) else write_position(start),
            "level": str(self.match.level) if self.match else "",
            "side": self.match.side if self.match else "",
        }
        return {name: value for name, value in fields.items() if value} | {
            "moves": write_tree(self.root),
            "at": str(self.nodes().index(self.node)),
        }

    def variations(self) -> dict[str, str]:
        """What a review's address needs to keep the moves that were added to its game."""
        moves = write_tree(self.root)
        return {"moves": moves} if self.game and moves != self.game.transcript else {}

    def url(self, tab: Tab = Tab.ANALYSIS) -> str:
        if not (self.game and tab is Tab.REVIEW):
            return reverse(tab, query=self.fields())
        # A review knows only the game, so from a variation it goes back to where that began.
        node = self.node
        while node.parent and node not in self.game_line:
            node = node.parent
        query = {"ply": str(node.position.ply), **self.variations()}
        return reverse(tab, args=[self.game.id], query=query)


def _start(rules: RuleSet, position: str | None) -> Position:
    try:
        return read_position(position, rules) if position else Position.start(rules)
    except NotationError as error:
        raise BadRequest("bad_position", error.render(gettext)) from None


def _match(query: QueryDict) -> Match | None:
    level, side = query.get("level"), query.get("side")
    if not level:
        return None
    if level not in map(str, LEVELS) or side not in tuple(Mark):
        raise BadRequest("bad_match", _("Choose one of the computer’s levels, and a side."))
    return Match(int(level), Mark(side))


def _ended_game(game_id: str, reader_id: int | None) -> Game:
    game = find_game(game_id, reader_id)
    if not game.is_over:
        raise Refusal("not_over", _("A game can be analysed once it is over."))
    return game


def _too_many_moves() -> Refusal:
    return BadRequest(
        "too_many_moves",
        _("The board holds up to %(most)d moves. Delete a variation to make room."),
        most=MOST_MOVES,
    )
