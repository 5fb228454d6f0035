"""What players do, in real browsers against a real daphne."""

import re

from playwright.sync_api import expect

from games.models import Game
from tests.support.browsers import (
    PHONE,
    button,
    cell,
    expect_connected,
    expect_ply,
    scrolls_sideways,
)
from tests.support.players import PASSWORD, client_of, make_player, start_game

SHORTEST_WIN = "3-6 6-1 1-5 5-3 3-4 4-2 2-9 9-1 1-4 4-3 3-5 5-1 1-6 6-2 2-7 7-2 2-8"


def sign_up(page, name):
    page.locator("[name=username]").fill(name)
    page.locator("[name=password1]").fill(PASSWORD)
    page.locator("[name=password2]").fill(PASSWORD)
    page.locator("[name=password2]").press("Enter")


def by_side(*pages):
    for page in pages:
        expect(page.locator("#game-state")).to_have_attribute("data-status", "playing")
    return sorted(pages, key=lambda p: p.get_attribute("#game-state", "data-side"), reverse=True)


def is_on_screen(page, selector):
    box, screen = page.locator(selector).first.bounding_box(), page.viewport_size
    return (
        box["y"] + box["height"] <= screen["height"] and box["x"] + box["width"] <= screen["width"]
    )


def test_two_newcomers_play_a_rated_game_and_replay_it(visit):
    host = visit(None, "/accounts/signup/", reduced_motion="reduce")
    sign_up(host, "Крестик")
    host.get_by_role("link", name="A friend").click()
    button(host, "Create the game").click()
    friend = visit(
        None, host.get_by_label("Invitation link").input_value(), reduced_motion="reduce"
    )
    friend.get_by_role("link", name="Sign up to play").click()
    sign_up(friend, "nolik")
    button(friend, "Join the game").click()

    x, o = sides = by_side(host, friend)
    assert is_on_screen(host, "#board")
    for ply, move in enumerate(SHORTEST_WIN.split()):
        cell(sides[ply % 2], move).click()
        expect_ply(sides[1 - ply % 2], ply + 1)
    for page in sides:
        expect(page.locator("#status")).to_contain_text("mega-win")
    expect(x.locator(".rating-change")).to_have_text(["−20", "+20"])

    o.get_by_role("link", name="Leaderboard").click()
    expect(o.locator("tbody tr")).to_contain_text(["1220", "1180"])
    o.get_by_role("link", name="Games", exact=True).click()
    o.locator(f'a[href="{Game.objects.get().get_absolute_url()}"]').first.click()
    expect_connected(o)
    o.get_by_role("link", name="To the start").click()
    expect_ply(o, 0)
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        o.keyboard.press(key)
    expect(o).to_have_url(re.compile(r"\?ply=2$"))
    o.get_by_role("link", name="5-1").click()
    expect_ply(o, 12)
    expect(o.locator("[data-mark]")).to_have_count(12)
    expect(o).to_have_url(re.compile(r"\?ply=12$"))
    o.reload()
    expect_connected(o)
    button(x, "Rematch").dblclick(delay=100)
    expect(button(o, "Accept")).to_be_visible()
    expect_ply(o, 12)


def test_guests_on_phones_pair_in_a_chosen_pool_then_draw_and_rematch(visit):
    phones = [visit(**PHONE), visit(**PHONE)]
    for phone in phones:
        phone.get_by_role("link", name="More ways to play").tap()
        phone.get_by_role("group", name="Ultimate, closed boards").get_by_text("3+2").tap()
    x, o = by_side(*phones)
    cell(x, "5-5").tap()
    expect(o).to_have_title(re.compile("Your turn"))
    cell(o, "5-1").tap()
    expect_ply(x, 2)
    expect(o).not_to_have_title(re.compile("Your turn"))

    button(x, "Offer a draw").tap()
    expect(button(o, "Accept")).to_be_visible()
    for part in ("#far-clock", "#board", "#near-clock", "#action-draw", "#ask-resign"):
        assert is_on_screen(o, part), part
    assert not scrolls_sideways(o)
    button(o, "Accept").tap()

    first = x.url
    # The new buttons stand where the old ones did, and the page ignores a double tap.
    x.wait_for_timeout(1000)
    button(x, "Rematch").tap()
    button(o, "Accept").tap()
    for phone in phones:
        expect(phone).not_to_have_url(first)
    assert by_side(*phones) == [o, x]
    expect(x.locator(".series")).to_contain_text(["½", "½"])


def test_second_tap_confirms_a_move(visit, bob):
    careful = make_player("careful", confirm_moves=True)
    game = start_game(careful, bob)
    page = visit(careful, game.get_absolute_url(), **PHONE)
    cell(page, "1-1").tap()
    cell(page, "5-3").tap()
    expect(page.locator("[data-chosen]")).to_have_attribute("data-move", "5-3")
    expect(page.locator('[data-board="3"]')).to_have_css("outline-style", "dashed")
    cell(page, "5-3").tap()
    expect_ply(page, 1)
    assert Game.objects.get().moves == ["5-3"]


def test_game_by_keyboard_keeps_its_focus_through_each_push(visit, alice, bob):
    url = start_game(alice, bob).get_absolute_url()
    x, o = visit(alice, url), visit(bob, url)
    for ply, (page, keys, move) in enumerate(
        [
            (x, ["5", "3"], "5-3"),
            (o, ["7"], "3-7"),
            (x, ["ArrowLeft"] * 3 + ["ArrowDown"] * 3, "7-3"),
        ]
    ):
        expect_ply(page, ply)
        for key in [*keys, "Enter"]:
            page.keyboard.press(key)
        expect(cell(page, move)).to_have_attribute("data-mark", "xo"[ply % 2])
        expect(cell(page, move)).to_be_focused()
    expect(o.get_by_role("status").filter(has_text="Your turn")).to_have_text(
        "X played: bottom left board, top right cell. Your turn In the top right board."
    )
    assert o.locator('#board [tabindex="0"]').count() == 1


def test_resigning_asks_first_and_the_question_outlasts_a_push(visit, alice, bob):
    url = start_game(alice, bob, played="5-5 5-1").get_absolute_url()
    x, o = visit(alice, url), visit(bob, url)
    button(o, "Resign").click()
    button(x, "Offer a draw").click()
    expect(button(o, "Accept")).to_be_visible()
    assert Game.objects.get().status == "playing"
    button(o, "Yes, resign").click()
    expect(x.locator("#status")).to_contain_text("O resigned.")


def test_focus_stays_by_the_buttons_when_the_pressed_one_goes(visit, alice, bob):
    page = visit(alice, start_game(alice, bob, played="5-5 5-1").get_absolute_url())
    button(page, "Offer a draw").press("Enter")
    expect(button(page, "Draw offered")).to_be_visible()
    page.keyboard.press("Tab")
    expect(button(page, "Take back")).to_be_focused()


def test_newcomers_double_click_makes_one_seek(visit):
    page, posts = visit(None, "/lobby/"), []
    page.route("**/seek/new/", lambda route: posts.append(route))
    # From inside the page, since Playwright would wait for the first click's answer.
    page.locator('[value="closed 3+2"]').evaluate(
        "pool => new Promise(done => { pool.click(); setTimeout(() => done(pool.click()), 150) })"
    )
    page.wait_for_timeout(500)
    assert len(posts) == 1
    posts[0].continue_()
    expect(page).to_have_url(re.compile("/seek/$"))


def test_computer_offered_during_a_search_leads_to_its_game(visit, alice):
    page = visit(alice, "/lobby/")
    page.locator('[value="classic 3+2"]').click()
    expect(page).to_have_url(re.compile("/seek/$"))
    expect_connected(page)
    button(page, "Play the computer").click()
    expect(page.locator("#game-state")).to_have_attribute("data-status", "playing")


def test_seek_goes_on_after_signing_up_in_another_tab(visit, bob):
    page = visit(None, "/lobby/")
    page.locator('[value="classic 3+2"]').click()
    expect(page).to_have_url(re.compile("/seek/$"))
    expect_connected(page)
    other_tab = page.context.new_page()
    other_tab.goto("/accounts/signup/")
    with other_tab.expect_navigation():
        sign_up(other_tab, "nolik")
    other_tab.close()
    client_of(bob).post("/seek/new/", {"pool": "any"})
    expect(page).to_have_url(re.compile("/games/"), timeout=30_000)
    expect(page.locator(".site-header")).to_contain_text("nolik")


def test_game_without_javascript(visit, alice, bob):
    url = start_game(alice, bob, "classic").get_absolute_url()
    sides = [visit(player, url, java_script_enabled=False) for player in (alice, bob)]
    for ply, move in enumerate("142"):
        cell(sides[ply % 2], move).click()
        expect_ply(sides[1 - ply % 2], ply + 1)
    button(sides[1], "Resign").click()
    button(sides[1], "Yes, resign").click()
    expect(sides[0].locator("#status")).to_contain_text("You won!")


def test_challenge_is_seen_on_another_page_and_can_be_declined_or_accepted(visit, alice, bob):
    reader, challenger = visit(bob, "/rules/"), visit(alice)
    for answer, status in [("Decline", "aborted"), ("Accept", "playing")]:
        challenger.goto("/games/new/?opponent=player&name=BOB")
        button(challenger, "Create the game").click()
        expect(reader).to_have_url(re.compile("/rules/"))
        button(reader, answer).click()
        expect(challenger.locator("#game-state")).to_have_attribute("data-status", status)
    expect(reader).to_have_url(challenger.url)
