from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.notation import (
    AmbiguousNotation,
    NotationError,
    Record,
    read_position,
    read_records,
    write_record,
    write_records,
)
from games.rules import RULE_SETS, Result, replay
from tests.notation.support import OPENING, SAMPLES, random_game

pytestmark = pytest.mark.slow

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

PIECES = [
    *' []{}()"“”\\;,.:-–*#%\n\r\t\xa0½²٣ſİıK\ud800',
    *("5-5", "5-1", "1.", "2.", "1...", "1-0", "0-1", "4", "44", "-1 -1", "(4, 4)", "E5", "x40"),
    *("o36", "actions=", "Game ", "[X ", '[Rules "closed"]', '[Result "', '"]', "\n\n"),
    "\nStandard Output Stream:\n",
]
noise = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
tag_text = st.text(st.characters(codec="utf-8", min_codepoint=1)) | noise.filter(
    lambda text: "\ud800" not in text
)


@st.composite
def records(draw, rule_sets=tuple(RULE_SETS), shortest=0):
    rules = draw(st.sampled_from(rule_sets))
    dice = draw(st.randoms(use_true_random=True))
    moves, position = random_game(rules, dice, draw(st.integers(shortest, 120)))
    result = position.result or draw(st.sampled_from([None, *Result]))
    tags = draw(st.dictionaries(st.sampled_from(["X", "O", "Date", "Мой_тег"]), tag_text))
    return Record(position.rules, moves, result, tags)


@st.composite
def damaged_samples(draw):
    data = draw(st.sampled_from(sorted(SAMPLES.iterdir()))).read_bytes()
    start = draw(st.integers(0, len(data)))
    patch = draw(st.binary(max_size=3) | noise.map(lambda text: text.encode(errors="replace")))
    return data[:start] + patch + data[start + draw(st.integers(0, 9)) :]


def test_record_is_written_as_utn():
    moves = read_records(OPENING)[0].moves
    record = Record(RULE_SETS["ultimate"], moves, Result.DRAW, {"O": 'a "b"\n', "X": "Аня"})
    assert write_record(record) == (
        '[X "Аня"]\n[O "a \\"b\\"\\u000a"]\n[Rules "ultimate"]\n[Result "½-½"]\n\n'
        "1. 5-9 9-5 2. 5-3 ½-½\n"
    )


@seeded
@given(st.lists(records(), min_size=1, max_size=3))
def test_exported_games_import_to_the_same_games(games):
    assert read_records("".join(write_records(games)).encode()) == games


@seeded
@given(records(["closed", "ultimate"], shortest=1))
def test_other_notations_give_the_same_moves_or_ask(record):
    squares = [
        ((board - 1) // 3 * 3 + (cell - 1) // 3, (board - 1) % 3 * 3 + (cell - 1) % 3)
        for board, cell in record.moves
    ]
    texts = {
        "upgn": " ".join(f"{'ABCDEFGHI'[column]}{9 - row}" for row, column in squares),
        "codingame": "\n".join(f"{row} {column}" for row, column in squares),
        "utttai": "".join(
            f"{'xo'[ply % 2]}{board * 9 + cell - 10}"
            for ply, (board, cell) in enumerate(record.moves)
        ),
    }
    for notation, text in texts.items():
        assert [game.moves for game in read_records(text, notation=notation)] == [record.moves]
        with suppress(AmbiguousNotation):
            assert [game.moves for game in read_records(text)] == [record.moves]


@settings(seeded, max_examples=600)
@given(st.binary() | st.text() | noise | damaged_samples())
def test_any_input_gives_legal_games_or_our_own_error(source):
    try:
        games = read_records(source)
    except NotationError as error:
        message = str(error)
    else:
        assert all(replay(game.rules, game.moves).result in (None, game.result) for game in games)
        assert read_records("".join(write_records(games)).encode()) == games
        return
    assert message.encode()


@seeded
@given(st.text() | st.from_regex(r"[xo.]{9}((/[xo.]{9}){8})? [xo] [0-9-]", fullmatch=True))
def test_any_text_gives_a_playable_position_or_our_own_error(text):
    for rules in RULE_SETS:
        with suppress(NotationError):
            position = read_position(text, rules)
            assert bool(position.legal_moves()) != bool(position.result)
