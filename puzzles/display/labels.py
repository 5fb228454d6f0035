from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from puzzles.models import Puzzle
from puzzles.solution import Goal


def task(puzzle: Puzzle) -> str:
    values = {"mark": puzzle.start.turn.upper(), "count": puzzle.length}
    if puzzle.goal == Goal.SAVE:
        return _("Save the game for %(mark)s") % values
    words = ngettext(
        "Win in %(count)d move as %(mark)s", "Win in %(count)d moves as %(mark)s", puzzle.length
    )
    return words % values
