"""What the lesson teaches. The learner is X, under the notebook rules."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.learn import examples
from games.rules import Position, Result, position_after


@dataclass(frozen=True, kw_only=True)
class Step:
    """`praise` and `miss` may name the `%(square)s` of the cell that was clicked."""

    title: StrOrPromise
    task: StrOrPromise
    transcript: str
    # Whether the position after a legal move is the one asked for.
    goal: Callable[[Position], bool] = lambda _after: True
    example: str
    praise: StrOrPromise
    miss: StrOrPromise = ""

    @property
    def position(self) -> Position:
        return position_after("ultimate", self.transcript)


STEPS = (
    Step(
        title=_("Start anywhere"),
        task=_("You are X. There are nine small boards in one big one. Pick any cell."),
        transcript="",
        example="4-3",
        praise=_("You took a %(square)s cell, so O must play in the %(square)s board."),
    ),
    Step(
        title=_("Go where you are sent"),
        task=_("It works both ways. O has just taken a bottom left cell. Make your move."),
        transcript=examples.SENT_BOTTOM_LEFT,
        example="7-2",
        praise=_("Yes. And your %(square)s cell sends O on to the %(square)s board."),
    ),
    Step(
        title=_("Take aim"),
        task=_("You decide where your opponent plays. Send O to the bottom board."),
        transcript=examples.SENT_RIGHT,
        goal=lambda after: after.target == 8,
        example="6-8",
        praise=_("Bottom cell, bottom board. Every small board is a map of the big one."),
        miss=_("That would send O to the %(square)s board. Try the bottom cell."),
    ),
    Step(
        title=_("Win a board"),
        task=_("Three in a row win a small board. You have two in this one."),
        transcript=examples.BOARD_TO_WIN,
        goal=lambda after: Result.X in after.outcomes,
        example="7-9",
        praise=_("That board is yours for good, and gets your big mark."),
        miss=_("That makes no line. Look down the right column."),
    ),
    Step(
        title=_("Back to a won board"),
        task=_("O sends you to the board you won. Under the notebook rules you still play there."),
        transcript=examples.SENT_TO_WON_BOARD,
        example="7-1",
        praise=_("It stays yours. With closed boards, you would have had a free move instead."),
    ),
    Step(
        title=_("A free move"),
        task=_("O sends you to a full board, so you may play anywhere. Use that to win a board."),
        transcript=examples.SENT_TO_FULL_BOARD,
        goal=lambda after: after.outcomes.count(Result.X) == 2,
        example="6-2",
        praise=_("Well spotted. A free move is a gift: think twice before you give one."),
        miss=_("That is allowed, but wins no board. Look at the board on the right."),
    ),
    Step(
        title=_("The mega-win"),
        task=_("Three boards in a row win the game. You hold two. Finish it!"),
        transcript=examples.MEGA_WIN_IN_ONE,
        goal=lambda after: after.result is Result.X,
        example=examples.MEGA_WIN.split()[-1],
        praise=_("A mega-win! Now you know the game. Who will you play first?"),
        miss=_("That does not win this board. Find the cell that makes three in a row."),
    ),
)
