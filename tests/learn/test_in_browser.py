import pytest
from playwright.sync_api import expect

from games.learn import examples
from games.learn.steps import STEPS
from tests.support.browsers import PHONE, axe_violations, cell, expect_ply, scrolls_sideways


def expect_on_screen(page):
    for part in ("#board", "#controls"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("scrollY") == 0


def test_whole_lesson_fits_a_phone(visit):
    page = visit(path="/lesson/", **PHONE)
    for number, step in enumerate(STEPS, 1):
        expect(page.locator("#coach")).to_contain_text(f"Step {number} of")
        if step.transcript:
            cell(page, step.transcript.split()[-1]).tap(force=True)
            expect(page.locator("#coach .danger")).to_be_visible()
            expect_on_screen(page)
        cell(page, step.example).tap()
        expect(page.locator("#coach .good")).to_be_visible()
        expect_on_screen(page)
        if number < len(STEPS):
            page.get_by_role("button", name="Next step").tap()
    page.get_by_role("button", name="Play the computer").tap()
    expect(page.locator("main")).to_contain_text("Kitten, level 0")
    cell(page, "5-5").tap()
    expect_ply(page, 2)


def test_two_play_by_keyboard_undo_and_reload(visit):
    page = visit(path="/local/")
    for ply, (digits, move) in enumerate([("53", "5-3"), ("7", "3-7")], 1):
        page.keyboard.type(digits)
        page.keyboard.press("Enter")
        expect_ply(page, ply)
        expect(cell(page, move)).to_be_focused()
    page.get_by_role("button", name="Undo").click()
    expect_ply(page, 1)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Dark").click()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator("#status")).to_contain_text("In the top right board.")

    page.context.set_offline(True)
    cell(page, "3-1").click()
    expect(page.locator("#notice")).to_contain_text("No connection")


def test_two_play_on_a_phone_without_javascript(visit):
    page = visit(path="/local/", java_script_enabled=False, reduced_motion="reduce", **PHONE)
    page.get_by_role("button", name="Change the rules").tap()
    page.get_by_label("Classic").check()
    page.get_by_role("button", name="Start").tap()
    for ply, move in enumerate(examples.CLASSIC_WIN.split(), 1):
        cell(page, move).tap()
        expect_ply(page, ply)
    expect(page.locator("#status")).to_contain_text("X won")
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator("#status")).to_contain_text("X to move")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_refusal_and_new_game_dialog_are_accessible_on_a_phone(visit, scheme):
    page = visit(path="/local/?moves=5-3&move=1-1", color_scheme=scheme, **PHONE)
    assert axe_violations(page) == []
    assert not scrolls_sideways(page)
    expect_on_screen(page)
    page.get_by_role("button", name="New game").tap()
    expect(page.get_by_role("button", name="Start")).to_be_in_viewport(ratio=0.99)
    assert axe_violations(page) == []
