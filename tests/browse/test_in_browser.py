import re

from playwright.sync_api import expect

from games.browse.explorer.queries import explore
from games.rules import Position
from tests.browse.helpers import finished, player
from tests.support.browsers import PHONE, axe_violations, cell, expect_ply, scrolls_sideways
from tests.support.players import win_rated_game
from tests.support.servers import wait_until


def wait_for_the_sweeper():
    wait_until(lambda: explore(Position.start("ultimate")).results.games)


def test_filters_update_the_list_and_the_address_in_place(visit, alice, bob, carol):
    finished(alice, bob)
    finished(bob, carol, result="draw")
    page = visit(path="/games/")
    page.evaluate("window.sameDocument = true")
    page.get_by_label("Result").select_option("draw")
    expect(page.locator(".game-list > li")).to_have_text([re.compile("carol")])
    expect(page).to_have_url("/games/?result=draw")
    page.get_by_label("Player", exact=True).fill("nobody")
    page.keyboard.press("Enter")
    expect(page.locator("#results")).to_contain_text("Nobody is called “nobody”.")
    assert page.evaluate("window.sameDocument")


def test_players_are_found_as_you_type(visit):
    player("Крестик")
    page = visit(path="/leaderboard/")
    page.get_by_role("searchbox").press_sequentially("кре")
    page.get_by_role("link", name="Крестик").click()
    expect(page.locator("h1")).to_have_text("Крестик")


def test_the_explorer_is_walked_by_board_table_and_keys(visit, alice, bob):
    game = finished(alice, bob, "5-5 5-1 1-9 9-5")
    wait_for_the_sweeper()
    page = visit(path="/explorer/")
    page.evaluate("window.sameDocument = true")
    page.select_option("#rules", "classic")
    expect(page.locator("#board [data-move]")).to_have_count(9)
    expect(page.locator(".estimates tbody tr")).to_have_count(3)
    page.select_option("#rules", "ultimate")
    page.locator("#pane").get_by_role("button", name="5-5").click()
    expect_ply(page, 1)
    cell(page, "5-3").click()
    expect(page).to_have_url("/explorer/?rules=ultimate&moves=5-5+5-3&at=2")
    page.locator("#pane").get_by_role("button", name="3-7").click()
    expect_ply(page, 3)
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    expect_ply(page, 1)
    assert page.evaluate("window.sameDocument")
    page.get_by_text("Example games").click()
    page.get_by_role("link", name="alice").click()
    expect(page).to_have_url(f"/games/{game.id}/?ply=1")


def test_filtered_archive_fits_a_phone_and_passes_axe(visit, alice):
    longest = player("Щ" * 20)
    win_rated_game(longest, alice)
    finished(longest, alice)
    page = visit(alice, f"/games/?player={longest}&result=win", **PHONE)
    assert not scrolls_sideways(page)
    assert axe_violations(page) == []


def test_a_replay_labels_a_bot_prints_its_score_and_leads_to_the_review(visit, alice):
    game = finished(alice, player("robot", kind="bot"), "5-5 5-1 1-9", "o")
    page = visit(alice, path=f"{game.get_absolute_url()}?ply=1")
    expect(page).to_have_title("alice – robot (BOT) · Kletka")
    page.emulate_media(media="print")
    expect(page.get_by_text("You lost")).to_be_hidden()
    expect(page.locator(".game-date time")).to_be_visible()
    score = "element => getComputedStyle(element, '::before').content"
    assert page.locator("[data-score]").evaluate(score) == '"0–1"'
    page.emulate_media(media="screen")
    expect(page.locator("#review")).to_have_attribute("href", re.compile(r"/review/\?ply=1$"))
