from html import unescape

import pytest

from tests.analysis.support import words
from tests.analysis.test_board import ply, state
from tests.notation.support import ONLY_BOTH

pytestmark = pytest.mark.django_db

FREE = "....o..../....o..../....o..../........./xxx....../" + "/".join(["." * 9] * 4) + " x -"
SENT = FREE.replace("x -", "x 5")
CELLS = "000020000" * 3 + "0" * 9 + "111000000" + "0" * 36
LINK = f"https://www.uttt.ai/init?state={CELLS}000010000190"


def paste(client, text, rules="ultimate", **fields):
    return client.post("/analysis/", {"text": text, "rules": rules, **fields}, follow=True)


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("1. 5-5 5-1 (1... 5-9 2. 9-5) 2. 1-5", "5-5 5-1 (5-9 9-5) 1-5"),
        ("5-5 5-1 (5-9 9-5) 1-5", "5-5 5-1 (5-9 9-5) 1-5"),
        ("5-5 (1-1) 5-1 (5-9 9-5 (9-1)) (5-2)", "5-5 (1-1) 5-1 (5-9 9-5 (9-1)) (5-2)"),
        ('Club (5-5)\n[X "A (1. b)"]\n1. 5-5 5-1 {:)}\n(1... 5-9! {(}) *', "5-5 5-1 (5-9)"),
        ("1. E5 D6 (1... F4 2. H2) 2. B8", "5-5 5-1 (5-9 9-5) 1-5"),
        ("1. 5-5 5-1 (1... 5-9) *\n1. 1-1 (1. 2-2) *", "5-5 5-1 (5-9)"),
        ("5 1 (9 3) 2", "5 1 (9 3) 2"),
        ("1. 5 1 (1... 9 2. 3) 2. 2", "5 1 (9 3) 2"),
    ],
)
def test_board_keeps_the_variations(client, text, moves):
    assert state(paste(client, text))["moves"] == moves


def test_variation_is_kept_up_to_its_first_bad_move(client):
    page = paste(client, "1. 5-5 5-1 (1... 5-9 2. 1-1 (2. 9-1) 1-2) (1... 5-2) 2. 1-5")
    assert state(page)["moves"] == "5-5 5-1 (5-9) (5-2) 1-5"
    assert "cut short at “1-1”" in words(page)


@pytest.mark.parametrize(
    ("text", "chosen", "taken", "note"),
    [
        (FREE, "ultimate", "closed", "cannot arise under the notebook rules"),
        (FREE, "ultimate-both", "closed-both", "cannot arise under the notebook rules"),
        (FREE, "classic", "closed", "cannot arise under the notebook rules"),
        (SENT, "closed", "ultimate", "send a player to a board that is won"),
        (LINK, "ultimate", "closed", "as on uttt.ai"),
        (ONLY_BOTH, "closed", "closed-both", "count for both"),
    ],
    ids=["free", "free, both", "free, classic", "sent", "link", "result"],
)
def test_rules_give_way_to_those_that_fit_with_a_note(client, text, chosen, taken, note):
    page = paste(client, text, chosen)
    assert state(page)["rules"] == taken
    assert note in words(page)


@pytest.mark.parametrize(("text", "rules"), [(FREE, "closed"), (SENT, "ultimate")])
def test_position_that_fits_the_chosen_rules_needs_no_note(client, text, rules):
    page = paste(client, text, rules)
    assert (state(page)["rules"], state(page)["start"]) == (rules, text)
    assert not page.context["messages"]


@pytest.mark.parametrize(
    ("text", "rules", "moves"),
    [
        (f'[Position "{FREE}"]\n\n4. 1-1 1-2 (4... 1-3) 5. 2-1 *', "closed", "1-1 1-2 (1-3) 2-1"),
        (f'Study\n[X "a"]\n[position "{FREE}"] 1. A9 B9', "closed", "1-1 1-2"),
        (f'[Rules "closed-both"]\n[Position "{FREE}"]', "closed-both", ""),
    ],
)
def test_board_opens_from_a_position_tag(client, text, rules, moves):
    expected = {"rules": rules, "start": FREE, "moves": moves}
    assert state(paste(client, text)).items() >= expected.items()


def test_classic_board_opens_from_a_position_tag(client):
    page = paste(client, '[Position "x...o.... x -"] 2. 9 3')
    assert (state(page)["moves"], ply(page)) == ("9 3", 4)


@pytest.mark.parametrize(
    ("link", "start"),
    [
        (LINK, FREE),
        (f"Look! {LINK.replace('=', '%3D')}.", FREE),
        (f"uttt.ai/init?state=01{'0' * 88}210", ".x......./" + "/".join(["." * 9] * 8) + " o 2"),
    ],
)
def test_uttt_ai_link_opens_its_position(client, link, start):
    assert state(paste(client, link))["start"] == start


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LINK[:-1], "93 digits"),
        (LINK + "0", "93 digits"),
        (LINK.replace("000010000190", "000020000190"), "93 digits"),
        (f'[Position "{FREE}"] 1-1 2-2', "“2-2” cannot be played"),
        (f'[Position "{FREE}"] 1-1 oops', "“oops” cannot be played"),
        ('[Position ""] 1-1', "nine boards"),
        ("5-5 5-1 (5-9", "never closed"),
        ("1,2,3,4\n" * 2000, "Game 1, move"),
    ],
    ids=["short", "long", "owner", "illegal", "word", "empty", "bracket", "junk"],
)
def test_bad_paste_is_refused_with_its_cause(client, text, cause):
    page = paste(client, text)
    assert page.status_code == 400
    assert cause in unescape(page.text)


@pytest.mark.parametrize("rules", ["ultimate", "classic"])
@pytest.mark.parametrize(("notation", "move"), [("utn", "4-4"), ("codingame", "5-5")])
def test_form_offers_the_choice_that_its_error_asks_for(client, rules, notation, move):
    assert f'name="notation" value="{notation}"' in paste(client, "44", rules).text
    assert state(paste(client, "44", rules, notation=notation))["moves"] == move
