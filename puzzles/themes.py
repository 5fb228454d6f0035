"""The kinds of puzzle. `scripts/mine_puzzles/labelling.py` decides which a puzzle has."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Theme(NamedTuple):
    # No key is part of another, so a search for one in a puzzle's themes finds no other.
    key: str
    name: StrOrPromise
    description: StrOrPromise = ""


GOALS = (
    Theme("win-1", _("Win in one")),
    Theme("win-2", _("Win in two")),
    Theme("win-3", _("Win in three")),
    Theme("win-4", _("Win in four")),
    Theme("win-5", _("Win in five")),
    Theme("win-6", _("Win in six")),
    Theme("save", _("Save the game")),
)
IDEAS = (
    Theme("sacrifice", _("Giving up a board"), _("Let your opponent take a small board.")),
    Theme("free-move", _("Granting a free move"), _("Let your opponent play anywhere.")),
    Theme("earned-move", _("Earning a free move"), _("Make your opponent let you play anywhere.")),
    Theme("won-board", _("Through a won board"), _("Send your opponent to a board that is won.")),
    Theme("double-threat", _("Double threat"), _("Threaten to win the game in two boards.")),
    Theme("only-reply", _("Forced reply"), _("Leave your opponent a single move.")),
    Theme("restraint", _("Holding back"), _("You could take a small board, and must not.")),
)
THEMES = {theme.key: theme for theme in (*GOALS, *IDEAS)}
