"""Write the lists of even openings that games draw from: `python -m scripts.choose_openings`.

It plays four moves at random, and keeps them if a short search and then a longer one both find
the chances even. The searches count iterations, so one engine and one seed give one list.
"""

import argparse
from collections.abc import Iterator
from itertools import islice
from random import Random

from games.engine.counted import counted_search
from games.rules import Move, Position
from games.rules.lot import DRAWN_MOVES, list_file
from games.rules.symmetry import canonical

CENTRE = Move(5, 5)
# In seconds of a usual core.
SHORT_SEARCH, LONG_SEARCH = 0.002, 0.025
# How far from ½ the long search may put X's chances. On closed boards, few openings are nearer.
MARGINS = {"ultimate": 0.015, "closed": 0.022}
# How much further the short one may.
SLACK = 0.003
# By then nearly every opening has come up.
MOST_TRIES = 30_000


def random_openings(rules: str, dice: Random) -> Iterator[tuple[list[Move], Position]]:
    """No two lead to the same position, however it is turned."""
    seen = set()
    for _try in range(MOST_TRIES):
        moves, position = [], Position.start(rules)
        for _ in range(DRAWN_MOVES):
            moves.append(dice.choice(position.legal_moves()))
            position = position.play(moves[-1])
        image, _symmetries = canonical(position)
        if not hints_at_the_proved_win(moves) and image not in seen:
            seen.add(image)
            yield moves, position


def hints_at_the_proved_win(moves: list[Move]) -> bool:
    """It starts in the very centre, and sends the opponent to one board again and again.

    The win is too long for a search to see, so neither side is given the start of such a plan.
    """
    sent_to = [(ply % 2, move.cell) for ply, move in enumerate(moves)]
    return moves[0] == CENTRE or len(set(sent_to)) < len(sent_to)


def is_even(position: Position) -> bool:
    margin = MARGINS[position.rules.key]
    return all(
        abs(counted_search(position, seconds).chances - 0.5) <= most
        for seconds, most in [(SHORT_SEARCH, margin + SLACK), (LONG_SEARCH, margin)]
    )


def choose(rules: str, count: int, seed: int) -> list[str]:
    candidates = random_openings(rules, Random(seed))
    even = (" ".join(map(str, moves)) for moves, position in candidates if is_even(position))
    return sorted(islice(even, count))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", nargs="+", choices=MARGINS, default=list(MARGINS))
    parser.add_argument("--count", type=int, default=600, help="openings in each list")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for rules in options.rules:
        openings = choose(rules, options.count, options.seed)
        if len(openings) < options.count:
            parser.exit(1, f"Only {len(openings)} openings are even under {rules}.\n")
        list_file(rules).write_text("\n".join(openings) + "\n", encoding="ascii")
        print(f"{len(openings)} openings in {list_file(rules)}", flush=True)


if __name__ == "__main__":
    main()
