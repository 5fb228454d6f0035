import json

import pytest

from games.notation import AmbiguousNotation, read_records
from tests.notation.support import SAMPLES, refusal

EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
ERRORS = {
    "wrong-board.utn": "Game 1, move 3 (line 1): 2-9 had to be in board 1.",
    "wrong-result.utn": "Game 1: The record says that O won, but X has a mega-win.",
    "ambiguous.txt": "may be board 4, cell 4 (UTN), or row 4, column 4 (CodinGame)",
}


@pytest.mark.parametrize("name", [name for name in EXPECTED if "games" in EXPECTED[name]])
def test_sample_gives_its_games(name):
    assert [
        {
            "rules": record.rules.key,
            "moves": " ".join(map(str, record.moves)),
            "result": record.result,
            "x": record.x,
            "o": record.o,
        }
        for record in read_records((SAMPLES / name).read_bytes())
    ] == [{"x": "", "o": "", **game} for game in EXPECTED[name]["games"]]


@pytest.mark.parametrize("name", [name for name in EXPECTED if "error" in EXPECTED[name]])
def test_bad_sample_is_refused_with_its_cause(name):
    error = refusal((SAMPLES / name).read_bytes())
    assert ERRORS[name] in str(error)
    assert isinstance(error, AmbiguousNotation) == (name == "ambiguous.txt")
