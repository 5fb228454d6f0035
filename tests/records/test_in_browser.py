import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.records.files import SAMPLES, many_games
from tests.support.browsers import PHONE, axe_violations, expect_ply, scrolls_sideways


def choose_file(page, content):
    file = {"name": "games.txt", "mimeType": "text/plain", "buffer": content}
    page.get_by_label("Or upload a file").set_input_files(file)


def test_upload_is_asked_about_and_then_replays(visit):
    page = visit(path="/imports/", **PHONE)
    choose_file(page, (SAMPLES / "ambiguous.txt").read_bytes())
    page.get_by_role("button", name="Import", exact=True).click()
    answer = page.get_by_role("button", name="Read as CodinGame")
    expect(answer).to_be_visible()
    assert axe_violations(page) == []

    answer.click()
    expect_ply(page, 1)
    page.wait_for_load_state()
    page.keyboard.press("ArrowLeft")
    expect_ply(page, 0)
    expect(page.locator("#analyse")).to_have_attribute("href", re.compile("&at=0$"))
    page.get_by_role("link", name="5-5").click()
    expect_ply(page, 1)
    assert axe_violations(page) == []

    page.goto("/imports/")
    expect(page.get_by_role("link", name="Game without names")).to_be_visible()
    assert axe_violations(page) == []
    assert not scrolls_sideways(page)


def answer_late(page, route):
    answer = route.fetch()
    page.wait_for_timeout(2500)
    route.fulfill(response=answer)


@pytest.mark.parametrize("scripts", [True, False], ids=["with scripts", "without"])
def test_large_file_shows_progress_and_then_its_games(visit, scripts):
    page = visit(path="/imports/", java_script_enabled=scripts)
    choose_file(page, many_games(400))
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    if scripts:
        page.route("**/imports/", partial(answer_late, page))
    expect(page.get_by_text("400 games were imported.")).to_be_visible(timeout=120_000)
    expect(page.get_by_text("Page 1 of 20")).to_be_visible()


def test_file_past_the_limit_is_refused_before_it_is_sent(visit):
    page = visit(path="/imports/")
    choose_file(page, b" " * (2 * 2**20 + 1))
    picker = page.get_by_label("Or upload a file")
    assert "limit of 2 MB" in picker.evaluate("input => input.validationMessage")
    choose_file(page, b"5-5")
    assert picker.evaluate("input => input.validationMessage") == ""
