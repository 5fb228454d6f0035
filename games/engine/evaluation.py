"""What a search finds. Chances are always X's expected score: 1 a win, ½ a draw, 0 a loss."""

from dataclasses import dataclass
from typing import Any, Self

from games.rules import Mark, Move, Result

SCORES = {Result.X: 1.0, Result.DRAW: 0.5, Result.O: 0.0}


def chances_for(mark: Mark, chances: float) -> float:
    """Turn X's chances into those of `mark`, or back."""
    return chances if mark is Mark.X else 1 - chances


@dataclass(frozen=True, slots=True)
class Candidate:
    """A move, and how the game stands after it."""

    move: Move
    chances: float
    proved: Result | None = None
    # Whether the position after it had a search of its own. Without one, it may hide a trap.
    is_checked: bool = False
    # The play that its own search expects after it.
    replies: tuple[Move, ...] = ()

    @classmethod
    def leading_to(cls, move: Move, after: "Evaluation") -> Self:
        return cls(move, after.chances, after.proved, is_checked=True, replies=after.line)

    @property
    def is_settled(self) -> bool:
        return self.is_checked or self.proved is not None


@dataclass(frozen=True, slots=True)
class Evaluation:
    chances: float
    # The result with best play by both sides, where that is certain.
    proved: Result | None = None
    # Best first for the side to move. Empty once the game is over.
    candidates: tuple[Candidate, ...] = ()
    # The play that the engine expects, from the best move on.
    line: tuple[Move, ...] = ()
    iterations: int = 0

    @property
    def move(self) -> Move:
        if not self.candidates:
            raise ValueError("the game is over, so there is no move to play")
        return self.candidates[0].move

    def to_json(self) -> dict[str, Any]:
        return {
            "chances": self.chances,
            "proved": self.proved,
            "candidates": [
                {"move": str(each.move), "chances": each.chances, "proved": each.proved}
                | ({"checked": True} if each.is_checked else {})
                | ({"replies": " ".join(map(str, each.replies))} if each.replies else {})
                for each in self.candidates
            ],
            "line": [str(move) for move in self.line],
            "iterations": self.iterations,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(
            chances=data["chances"],
            proved=_result(data["proved"]),
            candidates=tuple(
                Candidate(
                    Move.parse(each["move"]),
                    each["chances"],
                    _result(each["proved"]),
                    each.get("checked", False),
                    tuple(map(Move.parse, each.get("replies", "").split())),
                )
                for each in data["candidates"]
            ),
            line=tuple(map(Move.parse, data["line"])),
            iterations=data["iterations"],
        )


def _result(text: str | None) -> Result | None:
    return Result(text) if text else None
