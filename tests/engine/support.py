from functools import cache
from random import Random

from games.rules import RULE_SETS, Position, Result

ULTIMATE_RULES = [key for key, rules in RULE_SETS.items() if not rules.is_classic]
# So long that only the number of iterations, or a proof, ends a search.
NO_HURRY = 600
# A game under closed boards, on which timed and unchecked searches gave false verdicts.
MISJUDGED = (
    *("2-3", "3-3", "3-6", "6-2", "2-9", "9-2", "2-6", "6-1", "1-9", "9-8", "8-6"),
    *("6-4", "4-9", "9-5", "5-7", "7-7", "7-8", "8-4", "4-7", "7-4", "4-5", "5-4"),
    *("4-3", "3-2", "5-8", "8-7", "7-1", "1-6", "6-9", "6-7", "7-6", "3-1"),
)


def random_game(rules, seed):
    """The moves of a whole game, and its positions from the start to the end."""
    dice, moves, positions = Random(seed), [], [Position.start(rules)]
    while legal := positions[-1].legal_moves():
        moves.append(dice.choice(legal))
        positions.append(positions[-1].play(moves[-1]))
    return moves, positions


def play_game(rules, x, o):
    position = Position.start(rules)
    while not position.result:
        position = position.play((x if position.turn == "x" else o)(position))
    return position


@cache
def result_with_best_play(position):
    """Exhaustive search, on `games.rules` alone."""
    if position.result:
        return position.result
    best = Result(position.turn.other)
    for move in position.legal_moves():
        result = result_with_best_play(position.play(move))
        if result == position.turn:
            return result
        if result is Result.DRAW:
            best = result
    return best
