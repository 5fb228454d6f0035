"""A double click does one thing, even when the first click has been answered before the second."""

from playwright.sync_api import expect

from games.models import Game
from tests.browser.test_failures import challenge
from tests.support.browsers import button, cell, expect_connected, expect_ply
from tests.support.players import start_game


def double_click(target, *, between):
    """`between` waits for the first click to have its effect."""
    page, box = target.page, target.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.up()
    between()
    page.evaluate("window.submits = 0; addEventListener('submit', () => (submits += 1), true)")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert page.evaluate("submits") == 0


def test_one_challenge_is_declined(visit, alice, bob, carol):
    for challenger in (alice, carol):
        challenge(visit, challenger, "bob")
    page = visit(bob, "/rules/")
    card = page.locator(".challenge")
    double_click(button(page, "Decline"), between=lambda: expect(card).to_contain_text("alice"))
    assert Game.objects.filter(status="waiting").count() == 1


def test_lesson_keeps_its_explanation(visit):
    page = visit(path="/lesson/")
    praise = page.locator("#coach .good")
    # Wherever the explanation has pushed the button to, the second click finds it.
    double_click(button(page, "Show me"), between=lambda: page.locator("#onward.primary").hover())
    expect(praise).to_be_visible()


def test_one_move_is_deleted_in_analysis_but_steps_may_be_quick(visit):
    page = visit(path="/analysis/?rules=closed&moves=5-5+5-1+1-5+5-2")
    double_click(button(page, "Delete from this move on"), between=lambda: expect_ply(page, 3))
    button(page, "One move back").dblclick()
    expect_ply(page, 1)
    expect(page.locator("#tree button")).to_have_count(3)


def test_one_move_is_made_or_undone_on_one_device(visit):
    page = visit(path="/local/?moves=5-5+5-1")
    double_click(cell(page, "1-5"), between=lambda: expect_ply(page, 3))
    double_click(button(page, "Undo"), between=lambda: expect_ply(page, 2))


def test_held_key_undoes_one_move(visit):
    page = visit(path="/local/?moves=5-5+5-1")
    button(page, "Undo").focus()
    page.keyboard.down("Enter")
    expect_ply(page, 1)
    page.evaluate("window.submits = 0; addEventListener('submit', () => (submits += 1), true)")
    page.keyboard.down("Enter")
    assert page.evaluate("submits") == 0


def test_closing_the_resign_question_plays_no_move_under_it(visit, alice, bob):
    page = visit(alice, start_game(alice, bob, "classic", played="1 2").get_absolute_url())
    expect_connected(page)
    button(page, "Resign").click()
    double_click(button(page, "Play on"), between=cell(page, "5").hover)
