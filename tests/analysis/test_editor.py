import re
from html import unescape

import pytest
from django.http import QueryDict

from games.analysis.draft import Draft
from games.notation import read_position, write_position
from games.rules import RULE_SETS
from tests.analysis.support import PARTIAL, words
from tests.engine.support import random_game

pytestmark = pytest.mark.django_db


def written(grids, tail):
    return "/".join(grids.get(number, "." * 9) for number in range(1, 10)) + f" {tail}"


def draft_of(page):
    return unescape(re.search('name="start" value="(.+?)"', page.text)[1])


def problems(page):
    return page.context["problems"]


def test_marks_go_in_in_any_order_and_the_position_opens_for_analysis(client):
    page = client.get("/editor/", {"rules": "closed"})
    for pen, move in [("o", "5-1"), ("x", "1-9"), ("x", "5-5")]:
        form = {"rules": "closed", "start": draft_of(page), "turn": "x", "target": "any"}
        page = client.get("/editor/", {**form, "pen": pen, "move": move})
    form = {"rules": "closed", "start": draft_of(page), "target": "9", "open": "analysis"}
    path, _, query = client.get("/editor/", form).url.partition("?")
    assert path == "/analysis/"
    assert QueryDict(query)["start"] == written({1: "........x", 5: "o...x...."}, "o 9")


@pytest.mark.parametrize(("pen", "grid"), [("x", "."), ("o", "o"), ("eraser", ".")])
def test_tap_on_a_mark_replaces_it_or_takes_it_out(client, pen, grid):
    query = {"rules": "classic", "start": "x........ o -", "pen": pen, "move": "1"}
    page = client.get("/editor/", query, headers=PARTIAL)
    assert draft_of(page)[0] == grid
    assert not re.search("data-move=[^>]+aria-disabled", page.text)


@pytest.mark.parametrize(
    ("rules", "start", "cause"),
    [
        ("classic", "xx....... o -", "X 2, O 0. X must have as many as O, or one more."),
        ("classic", "xo....... o -", "So it is X’s turn."),
        ("classic", "xxxooo... x -", "the first line ends the game"),
        ("classic", "xxxoo.o.. x -", "X has already won, so O cannot have made the last move."),
        ("closed", written({1: "xxxooo..."}, "x -"), "top left board, but a won board closes"),
        ("ultimate", written({1: "xxxooo..."}, "x -"), "Say who won it."),
        ("closed", written({1: "xxxoo...."}, "o 1"), "top left board takes no more marks"),
    ],
)
def test_impossible_position_is_explained_and_does_not_open(client, rules, start, cause):
    page = client.get("/editor/", {"rules": rules, "start": start, "open": "play_out"})
    assert (page.status_code, draft_of(page)) == (200, start)
    assert cause in words(page)


@pytest.mark.parametrize(
    ("start", "doubt"),
    [
        (written({5: "....x...."}, "o 1"), "X has no mark in a top left cell"),
        (written({5: "....x...."}, "o -"), "No move by X gives O a free move."),
        (written({5: "x........", 9: "o..x....."}, "o 4"), "sent X to the top left board more"),
    ],
)
def test_position_that_no_game_reaches_is_doubted_but_opens(client, start, doubt):
    assert doubt in words(client.get("/editor/", {"start": start}))
    assert client.get("/editor/", {"start": start, "open": "analysis"}).status_code == 302


def test_reader_says_who_won_a_board_that_holds_two_lines(client):
    page = client.get("/editor/", {"start": written({1: "xxxooo..."}, "x -"), "owner-1": "o"})
    assert problems(page) == []
    assert read_position(draft_of(page), "ultimate").outcomes[0] == "o"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_no_position_of_a_real_game_is_refused_or_doubted(rules):
    for seed in range(5):
        for position in random_game(rules, seed)[1]:
            draft = Draft.read(position.rules, write_position(position))
            assert (draft.position, draft.problems(), draft.warning()) == (position, [], "")


def test_only_an_empty_board_changes_between_classic_and_ultimate(client):
    page = client.get("/editor/", {"rules": "classic", "start": written({}, "x -")})
    assert draft_of(page) == "......... x -"
    page = client.get("/editor/", {"start": written({5: "....x...."}, "o 5")})
    assert '<option value="closed"' in page.text
    assert '<option value="classic"' not in page.text


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"rules": "chess"}, "no such rule set"),
        ({"start": "<b>\0"}, "nine boards"),
        ({"move": "0-0"}, "not a move"),
        ({"move": "5"}, "board-cell in Ultimate"),
    ],
)
def test_bad_link_names_its_cause(client, query, cause):
    for headers in ({}, PARTIAL):
        page = client.get("/editor/", query, headers=headers)
        assert page.status_code == 400
        assert cause in words(page)
