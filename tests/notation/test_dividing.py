"""Where one game ends and the next begins, and what becomes of the lines between them."""

import pytest

from games.notation import notes_on, read_records
from tests.notation.support import OPENING, SAMPLES, WON, refusal, transcripts

NEXT_GAME = '\n\n[O "b"]\n1. 5-5'


def notes(text):
    return [str(note) for note in notes_on(read_records(text, rules="closed"))]


@pytest.mark.parametrize(
    ("text", "move", "word"),
    [
        ('[X "a"]\n1. 5-9 9-5\n2. 5-3 3-5\n\n3. 5-l', 5, "5-l"),
        ("1. 5-9 9-5\n\n2. 5_3 3_5", 3, "5_3"),
        ("1. 5-9 9-5\n\n5-3 resigns", 4, "resigns"),
        ("5-9 9-5\n\n5_3", 3, "5_3"),
        ('[X "a"]\n[Result "1-0"]\n\n1. S-9', 1, "S-9"),
        ('[X "a"]\n\nS-9', 1, "S-9"),
    ],
)
@pytest.mark.parametrize("rest", ["", NEXT_GAME, NEXT_GAME[1:], ' [O "b"] 5-5'])
def test_end_of_a_game_is_not_the_title_of_the_next(text, move, word, rest):
    assert f"Game 1, move {move} " in str(refusal(text + rest))
    assert f"“{word}” is not a move" in str(refusal(text + rest))


def test_result_in_words_directly_under_the_moves_is_not_a_title():
    error = refusal(f'[X "a"]\n1. 5-9 9-5\nX выиграл 1-0{NEXT_GAME}')
    assert str(error) == "Game 1, move 3 (line 3): “X” is not a move."


@pytest.mark.parametrize("title", ["then 5-3", "7. 5_3", "X won 1-0", "maybe 5-l"])
@pytest.mark.parametrize("game", ["1. 5-9 9-5", "1. 5-9 9-5 *"])
def test_title_with_something_like_a_move_is_noted(game, title):
    text = f"{game}\n\n{title}{NEXT_GAME}"
    assert transcripts(text) == ["5-9 9-5", "5-5"]
    [note] = notes(text)
    assert f"Line 3, “{title}”, was taken for a title" in note


def test_plain_title_needs_no_note():
    assert notes(f"Anna vs Bob\n1. 5-9 9-5\n\n2-й тур{NEXT_GAME}") == []


def test_notes_on_lines_are_few_however_long_the_file():
    shown = notes('Class 5-3\n[X "a"]\n5-5 *\n' * 50)
    assert (len(shown), shown[-1]) == (21, "Notes like these that are not shown: 30.")


@pytest.mark.parametrize(
    "title",
    ["Group A1 vs B2", "Класс 5-9, стол 2-1", "Класс: 5-9, стол: 2-1", "A1 vs B2", "Пары 5-9, 2-1"],
)
def test_title_above_tags_may_look_like_moves(title):
    text = f'{title}\n[X "a"]\n{OPENING} *\n\n'
    assert transcripts(text * 2) == [OPENING, OPENING]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (f"Anna vs Bob\n{WON}\n\nBob vs Anna\n{WON}", ["", ""]),
        (f"1. Anna vs Bob\n{WON}\nX won\n2. Bob vs Anna\n{WON}\nX won 1-0", ["", ""]),
        (f'[X "a"]\n{WON}\n\n{WON}', ["a", ""]),
    ],
)
def test_game_that_is_over_on_the_board_needs_no_result(text, names):
    assert transcripts(text) == [WON, WON]
    assert [record.x for record in read_records(text)] == names


def test_moves_in_a_title_of_several_lines_are_not_lost():
    assert "after the end" in str(refusal(f"{WON}\n\nBob vs Anna\n9-2 oops\n5-5"))


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("-1 -1\n5 5\n7 7\n-1 -1\n4 4\n3 3", ["5-9 9-5", "5-5 5-1"]),
        ("x44o76x38\nx40o36", [OPENING, "5-5 5-1"]),
        ("x40o36\n\nx44o76x38", ["5-5 5-1", OPENING]),
    ],
)
def test_unfinished_games_are_parted_where_the_notation_starts_again(text, games):
    assert transcripts(text) == games


def test_parting_of_unfinished_strings_is_noted():
    assert "Line 2 cannot go on" in notes("x44o76x38\nx40o36")[0]


@pytest.mark.parametrize("text", ["x44o76\n\nx40o36", "5-9 9-5\n\n5-5 5-1"])
def test_lines_that_may_be_one_game_or_two_are_one_with_a_note(text):
    assert transcripts(text) == ["5-9 9-5 5-5 5-1"]
    assert notes(text) == [
        "Line 3 was read as more of the same game. If it begins another, put * before it."
    ]
    assert transcripts(text.replace("\n\n", "\n*\n")) == ["5-9 9-5", "5-5 5-1"]


@pytest.mark.parametrize("sample", ["clean.utn", "typed-no-tags.txt"])
@pytest.mark.parametrize("width", [1, 2, 3, 10])
def test_blank_lines_do_not_part_one_game(sample, width):
    [game] = read_records((SAMPLES / sample).read_bytes())
    marked = [f"{'xo'[ply % 2]}{b * 9 + c - 10}" for ply, (b, c) in enumerate(game.moves)]
    for moves, joint in ((marked, ""), (list(map(str, game.moves)), " ")):
        lines = [joint.join(moves[n : n + width]) for n in range(0, len(moves), width)]
        [record] = read_records("\n\n".join(lines))
        assert (record.moves, record.remarks) == (game.moves, ())


@pytest.mark.parametrize("title", ["5-7", "A1"])
def test_one_move_above_tags_is_a_title_and_is_noted(title):
    text = f'{title}\n[X "a"]\n{OPENING}'
    assert transcripts(text) == [OPENING]
    assert f"“{title}”, was taken for a title" in notes(text)[0]


def test_paragraph_that_cannot_go_on_is_a_new_game_with_a_note():
    assert "Line 3 cannot go on" in notes(f"{OPENING}\n\n5-5 5-1")[0]


@pytest.mark.parametrize("text", ["5-9 9-5\n\n1-1 1-2", "5-9 9-5\n\nBob vs Ann\n5-5 5-1"])
def test_error_after_a_gap_says_how_to_part_two_games(text):
    assert str(refusal(text)).endswith("If line 3 begins another game, put * before it.")
    assert len(transcripts(text.replace("\n\n", "\n*\n"))) == 2


@pytest.mark.parametrize("line", ["Rules: ultimate", "[Rules ultimate-both"])
def test_rules_that_are_not_a_tag_are_noted(line):
    assert "was taken for a title" in notes(f"{line}\n{OPENING}")[0]


def test_games_of_one_move_stay_apart():
    assert transcripts("1. 5-5\n1. 5-1\n1. 9-9") == ["5-5", "5-1", "9-9"]
