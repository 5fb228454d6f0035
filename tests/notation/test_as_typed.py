"""Text as people and other programs write it gives the same games as clean text."""

import pytest

from games.notation import read_records
from tests.notation.support import OPENING, WON, transcripts

CODINGAME_LOG = """Standard Error Stream:
rollouts 4 4
Standard Output Stream:
5 5 good luck
01
57
Standard Output Stream:
7 7
Game information:
Alice played 0 0
Standard Output Stream:
> 3 5
"""


@pytest.mark.parametrize(
    ("notation", "text"),
    [
        ("utn", "1. 5-9 9-5 2. 5-3"),
        ("utn", "1.5-9 9-5 2.5-3*"),
        ("utn", "1) 5-9\r2) 9-5\r3) 5-3\r"),
        ("utn", "1. 5-9! {a plan: 5-1,\nthen 1-5} 1... 9-5?! $2 2. 5-3!? 2… *"),
        ("utn", "1. 5-9 (1. 5-5 {:)} (1. 1-1) 5-1) 1. ... 9-5 2. 5-3"),
        ("utn", "1. 5-9 9-5 ; better was 9-1\n; 9-2 too\n% 9-3\n// 9-4\n2. 5-3"),
        ("utn", "5-9; 9-5;5-3;"),
        ("utn", ";5-9;9-5\n;5-3;"),
        ("utn", "5-9,9-5,\t5-3."),
        ("utn", "5 – 9\xa09—5\u202f5\u22123\u200b\x1a"),
        ("utn", "5-9\n\n9-5\n\n\n5-3\n\n"),
        ("utn", '["5-9", "9-5", "5-3"]'),
        ("utn", "No\tX\tO\n1\t5-9\t9-5\n2\t5-3\t"),
        ("utn", "| # | X | O |\n|---|---|---|\n| 1 | 5-9 | 9-5 |\n| 2 | 5-3 | |"),
        ("utn", "```\n> 1. 5-9 9-5\n> 2. 5-3\n```"),
        ("utn", "Game 1: 5-9 9-5\n5-3"),
        ("utn", "5 класс, партия 3\n12.05.2024\n\n5-9 9-5 5-3\n\nSent from my phone"),
        ("utn", 'Class 5-3 final\n№7\n[X "a"]\nMoves:\n5-9 9-5 5-3'),
        ("utn", '1. Первая партия\nScores 2-1 and 3-2 so far\n\n[X "a"]\n\n5-9 9-5 5-3'),
        ("utn", '12.05.24\nRound 1. 5-5 openings\n[X "a"]\n5-9 9-5 5-3'),
        ("utn", '#3\n[X "a"]\n5-9 9-5 5-3'),
        ("utn", "59 95 53"),
        ("utn", "1\t59\t95\n2\t53"),
        ("utn", "1. 5-9 – 9-5\n2. 5-3"),
        ("utn", "• 5-9\n• 9-5\n- 5-3"),
        ("utn", "1. 5-9\n1. 9-5\n2. 5-3"),
        ("utn", "1. 5-9 1. 9-5 2. 5-3"),
        ("upgn", "1. F4 - H2\n2. F6"),
        ("codingame", "1,5,5\n2,7,7\n3,3,5"),
        ("utn", "5 9\n9 5\n5 3"),
        ("utn", "1:5-9 9-5 2:5-3"),
        ("utn", "1: 5-9 9-5\n2: 5-3"),
        ("upgn", "1. F4 H2 2. F6"),
        ("upgn", "1F4 H2 2F6"),
        ("upgn", "1:F4 2:H2 3:F6"),
        ("codingame", "1: 5 5\n2: 7 7\n3: 3 5"),
        ("upgn", "1.f4 h2 2.f6#"),
        ("upgn", "F4 Н2 F6"),
        ("upgn", "[F4 H2 F6]"),
        ("codingame", "5 5\n7 7\n3 5"),
        ("codingame", "Round 2\n-1 -1\n5\t5\n\n7,7\n3;5\n–1 –1"),
        ("codingame", "(5, 5), (7, 7), (3, 5)"),
        ("codingame", "1. 5 5\n2. 7 7\n3. 3 5"),
        ("codingame", '"row","column"\n"-1","-1"\n"5","5"\n"7","7"\n"3","5"'),
        ("codingame", "55 77 35"),
        ("codingame", CODINGAME_LOG),
        ("utttai", "x44o76x38"),
        ("utttai", "X44 O76, X38"),
        ("utttai", "х44о76Х38"),
        ("utttai", "Look: (https://www.uttt.ai/init?from=chat&actions=x44o76x38#top) what now?"),
        ("utttai", "[my game](https://uttt.ai/init?actions=x44o76x38)."),
        ("utttai", "HTTPS://UTTT.AI/INIT?ACTIONS=X44O76X38"),
        ("utttai", "uttt.ai/init?actions=%7844o76%20x38&lang=en"),
        ("utttai", "https://example.org/?to=https%3A%2F%2Futtt.ai%2Finit%3Factions%3Dx44o76x38"),
        ("utttai", "https://uttt.ai/init?actions=x44o76\nx38"),
    ],
)
def test_every_way_of_writing_gives_the_same_moves(notation, text):
    assert transcripts(text) == [OPENING]
    assert read_records(text)[0].notation == notation


@pytest.mark.parametrize(
    ("ending", "result"),
    [
        (" 1–0", "x"),
        (" 2... 0 - 1", "o"),
        (" 0:1", "o"),
        ("\nResult: 1-0", "x"),
        ("\n\n1-0\nX won on time", "x"),
        (" 1-0 (on time)", "x"),
        (" ½-½", "draw"),
        (" 1/2 — 1/2", "draw"),
        (" 0,5-0,5", "draw"),
        (" *", None),
    ],
)
def test_result_is_read_however_it_is_written(ending, result):
    [record] = read_records(OPENING + ending)
    assert (len(record.moves), record.result) == (3, result)


@pytest.mark.parametrize(
    ("tag", "name"),
    [
        ('[x "Ann"]', "Ann"),
        ('[X-O]\n[X "Ann"]', "Ann"),
        ("[Х «Аня»]", "Аня"),
        ("[ X  'O'Neil' ]", "O'Neil"),
        ('[X "Ann "Ace" Lee"]', 'Ann "Ace" Lee'),
        ('[X "“Ace” – {1-0}; 5-5"]', "“Ace” – {1-0}; 5-5"),
        ("[X Ann Lee]", "Ann Lee"),
        ("[X “[club] Ann”] [O “Bob”]", "[club] Ann"),
        ('[X: "Ann"]', "Ann"),
        ('[X,"Ann"]', "Ann"),
        ('[X = "Ann"]', "Ann"),
        ("[x=Ann]", "Ann"),
        ('"[X ""Ann""]",,', "Ann"),
    ],
)
def test_tag_keeps_its_text(tag, name):
    [record] = read_records(f'{tag}\n[RULES "Ultimate–Both"]\n{OPENING}')
    assert (record.x, record.rules.key) == (name, "ultimate-both")


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("5-5 5-1 1-0\n5-9 9-5 5-3", "5-5 5-1"),
        ("1. 5-5 5-1 * 1. F4 H2 2. F6", "5-5 5-1"),
        ("1. 5-5 5-1\nAnn against Bob\n1. 5-9 9-5 2. 5-3", "5-5 5-1"),
        ('5-5 5-1\n\nThe next one\n[X "a"]\n5-9 9-5 5-3', "5-5 5-1"),
        ("Game 1\n5-5 5-1\nGame 2\n5-9 9-5 5-3", "5-5 5-1"),
        ("Game 1: 5-5 5-1\nGame 2: 5-9 9-5 5-3", "5-5 5-1"),
        ("5-5 5-1 0-1\n\n* * *\n\n5-9 9-5 5-3", "5-5 5-1"),
        ("Ann 1-0 Bob actions=x40o36\nBob 0-1 Ann actions=x44o76x38", "5-5 5-1"),
        ("actions=x40o36\nactions=x44o76x38", "5-5 5-1"),
        ("-1 -1\n4 4\n3 3\n\n-1 -1\n5 5\n7 7\n3 5", "5-5 5-1"),
        ('[Rules "closed"]\n\n[Rules "closed"]\n5-9 9-5 5-3', ""),
        ("1\t5-5\t5-1\n2\t1-9\n\n1\t5-9\t9-5\n2\t5-3", "5-5 5-1 1-9"),
        ("1. 5-5\n1. 5-9 9-5 2. 5-3", "5-5"),
        ('[X "a"]\n[Result "1-0"]\n\n1-0\n\n1. 5-9 9-5 2. 5-3', ""),
        ("Rules: closed\nGame 1\n5-5 5-1\nGame 2\n5-9 9-5 5-3\n\nRules: closed", "5-5 5-1"),
        ("Ann vs Bob\n5-5 5-1\n\nBob vs Ann\n5-9 9-5 5-3", "5-5 5-1"),
        ("4 4\n3 3\n0 0\n\n5 5\n7 7\n3 5", "5-5 5-1 1-1"),
        (f"{WON}\n\n{OPENING}", WON),
        (f"{WON}\n-----\n{OPENING}", WON),
    ],
)
def test_games_in_one_file_are_told_apart(text, first):
    assert transcripts(text) == [first, OPENING]


def test_finished_games_may_stand_a_line_each():
    assert transcripts(f"{WON}\n{WON}\n") == [WON, WON]


def test_classic_cells_need_no_tag():
    [record] = read_records("1. 5 1 2. 9 3 3. 2")
    assert (record.rules.key, [move.cell for move in record.moves]) == ("classic", [5, 1, 9, 3, 2])


@pytest.mark.parametrize(
    "tag",
    [
        '[Rules,"ultimate-both"]',
        '[Rules : "ultimate-both"]',
        "[Rules=ultimate-both]",
        "[ Rules ultimate-both ]",
        '"[Rules ""ultimate-both""]"',
    ],
)
def test_rules_are_never_taken_for_a_title(tag):
    [record] = read_records(f"{tag}\n{OPENING}")
    assert (record.rules.key, record.notes) == ("ultimate-both", ())


def test_result_may_stand_between_the_tags_and_the_moves():
    [record] = read_records('[X "Ann"]\n\n1-0\n\n1. 5-9 9-5')
    assert (record.x, len(record.moves), record.result) == ("Ann", 2, "x")


def test_number_column_of_a_classic_table_is_not_read_as_moves():
    [record] = read_records('[Rules "classic"]\n1\t5\t3\n2\t9\t7')
    assert [move.cell for move in record.moves] == [5, 3, 9, 7]
    assert list(map(str, record.notes)) == ["The first column was read as move numbers."]
    assert transcripts('[Rules "classic"]\n1 5 3\n9 2') == ["1 5 3 9 2"]
    assert transcripts('[Rules "classic"]\n1 4 9\n2 7 8\n6 5') == ["1 4 9 2 7 8 6 5"]
