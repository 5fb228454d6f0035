from pathlib import Path

import pytest

from games.notation import NotationError, read_records
from games.rules import Position

SAMPLES = Path(__file__).with_name("samples")
OPENING = "5-9 9-5 5-3"
# A whole game under closed boards, which X wins.
WON = " ".join(map(str, read_records((SAMPLES / "clean.utn").read_bytes())[0].moves))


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
