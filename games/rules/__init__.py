"""The game itself, in plain Python: no database, no web, no clock of its own."""

from games.rules.marks import LINES, Mark, Result
from games.rules.move import IllegalMove, Move, Reason, UnreadableMove
from games.rules.position import ImpossiblePosition, Position, position_after, replay
from games.rules.rule_sets import (
    ALL_LADDERS,
    BOTS_LADDER,
    BOTS_RULES,
    LADDERS,
    RULE_SETS,
    SOLO_LADDER,
    RuleSet,
    rule_set,
)
