"""The eight ways to turn and flip the board, none of which changes the game."""

from operator import itemgetter
from typing import NamedTuple

from games.rules.marks import SQUARES
from games.rules.move import Move
from games.rules.position import Position


class Symmetry(NamedTuple):
    # sources[n] is the square that lands on square n + 1.
    sources: tuple[int, ...]

    def inverse(self) -> "Symmetry":
        return Symmetry(tuple(map(self.square, SQUARES)))

    def square(self, square: int) -> int:
        return self.sources.index(square) + 1

    def move(self, move: Move) -> Move:
        return Move(move.board and self.square(move.board), self.square(move.cell))

    def position(self, position: Position) -> Position:
        order = [source - 1 for source in self.sources]
        boards = [0] if position.rules.is_classic else order
        rearrange = itemgetter(*order)
        return position._replace(
            boards=tuple("".join(rearrange(position.boards[b])) for b in boards),
            outcomes=tuple(position.outcomes[b] for b in boards),
            target=position.target and self.square(position.target),
        )


SYMMETRIES = tuple(
    Symmetry(tuple(map(int, sources)))
    for sources in (
        "123456789",
        "741852963",
        "987654321",
        "369258147",
        "321654987",
        "789456123",
        "147258369",
        "963852741",
    )
)


def canonical(position: Position) -> tuple[Position, list[Symmetry]]:
    """The image that represents all eight symmetric ones, and every symmetry that gives it."""
    images = {symmetry: symmetry.position(position) for symmetry in SYMMETRIES}
    chosen = min(
        images.values(),
        key=lambda image: (image.boards, image.target or 0, [o or "" for o in image.outcomes]),
    )
    return chosen, [symmetry for symmetry, image in images.items() if image == chosen]
