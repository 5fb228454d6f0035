"""Turns what was mined into the rows of a set."""

import json
from collections.abc import Sequence

from games.rules import replay
from puzzles.sets import DAILY_CYCLE, Row
from puzzles.solution import Solution
from scripts.mine_puzzles.labelling import themes_of
from scripts.mine_puzzles.mining import Find

# A daily puzzle is for everybody: no glance solves it, and it is over in a few minutes.
DAILY_KINDS = ("win 2", "win 3", "win 4")


def rows(finds: Sequence[Find], *, with_days: bool) -> list[Row]:
    ordered = sorted(finds, key=lambda find: find.id)
    dailies = [find.id for find in ordered if find.kind in DAILY_KINDS and not find.is_obvious]
    days = dict(zip(dailies, range(DAILY_CYCLE), strict=False)) if with_days else {}
    return [_row(find, days.get(find.id)) for find in ordered]


def _row(find: Find, day: int | None) -> Row:
    line = Solution(find.steps).main_line()
    return Row(
        id=find.id,
        rules=find.rules,
        goal=find.goal,
        length=len(line) // 2 + 1,
        rating=find.rating,
        day=day,
        themes=" ".join(themes_of(replay(find.rules, find.moves), find.goal, line)),
        moves=" ".join(find.moves),
        steps=json.dumps(find.steps, separators=(",", ":")),
    )
