from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from puzzles.models import Solver
from tests.puzzles.support import daily_for, load_all, puzzle_where, wrong_move
from tests.support.browsers import PHONE, axe_violations, button, cell, expect_ply, scrolls_sideways


def expect_outcome(page, outcome):
    expect(page.locator("#task")).to_have_attribute("data-outcome", outcome)


def play_line(page, puzzle):
    line = puzzle.solution.main_line()
    for index in range(0, len(line), 2):
        expect_ply(page, puzzle.start.ply + index)
        cell(page, line[index]).click()
    expect_ply(page, puzzle.start.ply + len(line))


@pytest.mark.parametrize("has_script", [True, False])
def test_visitor_errs_tries_again_and_goes_on_by_phone(visit, has_script):
    load_all()
    puzzle = puzzle_where()
    page = visit(path=puzzle.get_absolute_url(), java_script_enabled=has_script, **PHONE)
    move = wrong_move(puzzle)
    cell(page, move).tap()
    expect_ply(page, puzzle.start.ply + 1 + len(puzzle.solution.answer([], move).line))
    for part in (page.locator("#board"), button(page, "Try again")):
        expect(part).to_be_in_viewport(ratio=0.99)
    button(page, "Try again").tap()
    play_line(page, puzzle)
    expect_outcome(page, "failed")
    page.get_by_role("link", name="Start").click()
    expect_ply(page, puzzle.start.ply)
    page.get_by_role("link", name="Next puzzle").click()
    expect(page.locator("#task")).to_have_attribute("data-state", "start")
    assert puzzle.id not in page.url


def test_going_offline_or_back_wins_no_second_chance(visit, alice):
    puzzle = puzzle_where()
    page = visit(alice, puzzle.get_absolute_url())
    page.context.set_offline(True)
    cell(page, wrong_move(puzzle)).click()
    expect(page.locator('#notice [data-code="no_answer"]')).to_be_visible()
    expect(page.locator("#task")).to_have_attribute("data-state", "start")
    expect(page.locator("[data-pending]")).to_have_count(0)
    page.context.set_offline(False)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/move/", lose_the_answer, times=1)
    with page.expect_event("requestfailed", lambda request: "/move/" in request.url):
        cell(page, wrong_move(puzzle)).click()
    page.goto("/rules/")
    page.go_back()
    expect_outcome(page, "failed")
    button(page, "Try again").click()
    play_line(page, puzzle)
    expect(page.locator("#next")).to_be_focused()
    assert axe_violations(page) == []
    assert Solver.objects.values_list("attempts", "solved").get() == (1, 0)


def test_first_visit_gets_the_daily_puzzle_of_the_readers_own_date(visit):
    load_all()
    # These are 25 hours apart, so at least one differs from the server's date.
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):
        page = visit(path="/puzzles/daily/", timezone_id=zone)
        page.wait_for_url(f"**{daily_for(datetime.now(ZoneInfo(zone)).date()).get_absolute_url()}")


def test_header_keeps_every_section_in_reach_on_a_small_laptop(visit):
    for width in (900, 1200):
        page = visit(path="/puzzles/run/", locale="ru", viewport={"width": width, "height": 600})
        assert not scrolls_sideways(page)
        last = page.locator(".site-sections a:visible").last.bounding_box()
        assert (
            last["x"] + last["width"] <= page.locator(".site-account a").first.bounding_box()["x"]
        )
        button(page, "Меню").click()
        expect(page.get_by_role("link", name="Анализ")).to_be_visible()
