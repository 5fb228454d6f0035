import re

import pytest
from django.utils.html import strip_tags

from games.board.sending import sending_arrow
from games.learn import examples
from games.play.starting import pairing_limits
from games.rules import Move, Result, clock, elo, replay

pytestmark = pytest.mark.django_db


def words(client, path="/rules/site/"):
    return " ".join(strip_tags(client.get(path).text).split())


def test_numbers_follow_the_code_that_enforces_them(client, monkeypatch):
    monkeypatch.setattr(clock, "LONGEST_ABSENCE", 55 * clock.SECOND)
    monkeypatch.setattr(elo, "INITIAL_RATING", 1500)
    monkeypatch.setattr(pairing_limits, "DAILY_LIMIT_PER_PAIR", 1)
    text = words(client)
    assert "for 55 s, you may claim" in text
    assert "starts at 1500" in text
    assert "After 1 rated game between you" in text


def test_no_number_is_left_out(client, settings):
    options = {**settings.TEMPLATES[0]["OPTIONS"], "string_if_invalid": "MISSING"}
    settings.TEMPLATES = [{**settings.TEMPLATES[0], "OPTIONS": options}]
    text = words(client)
    assert (
        "MISSING"
        not in text[text.index("Between strong players") : text.index("for their first move")]
    )


def test_each_subject_has_an_anchor_on_the_rules_or_the_site_rules(client):
    game, site = client.get("/rules/").text, client.get("/rules/site/").text
    for anchor in [
        "classic",
        "sending",
        "winning",
        "full-boards",
        "questions",
        "most-boards",
        "proof",
        "notation",
    ]:
        assert f'<section id="{anchor}"' in game
    assert 'href="/rules/site/"' in game
    for anchor in ("lot", "clocks", "ratings", "fair-play", "tournaments"):
        assert f'<section id="{anchor}"' in site


def test_every_diagram_is_described_in_words(client):
    page = client.get("/rules/")
    described = re.findall(r'role="img" aria-label="[^"]{40,}"><svg class="picture', page.text)
    assert len(described) == len(page.context["diagrams"]) == 11


def test_proof_is_cited_and_outside_help_forbidden(client):
    assert "Outside help is forbidden" in words(client)
    text = words(client, "/rules/")
    assert "arXiv 2006.02353" in text
    assert "5-5" not in text
    assert "-both" not in text


@pytest.mark.parametrize(
    ("rules", "transcript", "open_boards"),
    [
        ("ultimate", examples.SENT_TOP_RIGHT, (3,)),
        ("ultimate", examples.SENT_BOTTOM_LEFT, (7,)),
        ("ultimate", examples.SENT_TO_FULL_BOARD, (1, 2, 3, 4, 6, 7, 8, 9)),
        ("ultimate", examples.SENT_TO_WON_BOARD, (7,)),
        ("closed", examples.SENT_TO_WON_BOARD, (1, 2, 3, 4, 5, 6, 8, 9)),
        ("ultimate", examples.LINE_THROUGH_DRAWN_BOARD, (2,)),
    ],
)
def test_diagrams_open_the_boards_that_their_captions_name(rules, transcript, open_boards):
    assert replay(rules, transcript.split()).open_boards() == open_boards


@pytest.mark.parametrize(
    ("rules", "transcript", "line"),
    [
        ("classic", examples.CLASSIC_WIN, (1, 4, 7)),
        ("ultimate", examples.MEGA_WIN, (3, 5, 7)),
        ("ultimate-both", examples.LINE_THROUGH_DRAWN_BOARD, (4, 5, 6)),
    ],
)
def test_diagrams_strike_the_lines_that_their_captions_name(rules, transcript, line):
    position = replay(rules, transcript.split())
    assert (position.result, position.winning_lines()) == (Result.X, (line,))


def test_arrow_runs_from_the_cell_to_the_board_it_names():
    assert sending_arrow(Move(4, 6)).startswith("M291 450L697 450")
    assert sending_arrow(Move(5, 5)) == ""
