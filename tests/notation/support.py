from pathlib import Path

import pytest

from games.notation import NotationError, read_records
from games.rules import Position

SAMPLES = Path(__file__).with_name("samples")
OPENING = "5-9 9-5 5-3"
# A whole game under closed boards, which X wins.
WON = " ".join(map(str, read_records((SAMPLES / "clean.utn").read_bytes())[0].moves))
# A draw under closed boards, unless a drawn board counts for both.
ONLY_BOTH = (
    "2-6 6-2 2-4 4-6 6-3 3-2 2-3 3-3 3-4 4-2 2-9 9-2 1-1 1-8 8-4 4-1 1-4 4-7 7-1 1-7 7-8 8-6 "
    "6-6 6-9 9-1 1-9 9-3 3-6 6-8 8-5 5-8 8-2 5-9 9-6 6-7 7-5 5-5 5-1 6-5 5-7 7-3 3-8 8-8 8-7 "
    "7-9 9-9 9-5 5-4 4-9 9-8 8-3 3-9 9-7 7-7 7-6 4-4 8-9 8-1 "
    "1-0"
)


def transcripts(source, **choices):
    return [" ".join(map(str, record.moves)) for record in read_records(source, **choices)]


def refusal(source, **choices):
    with pytest.raises(NotationError) as caught:
        read_records(source, **choices)
    return caught.value


def random_game(rules, dice, length=81):
    position, moves = Position.start(rules), []
    while not position.result and len(moves) < length:
        moves.append(dice.choice(position.legal_moves()))
        position = position.play(moves[-1])
    return tuple(moves), position
