"""Every page, at its most cramped: in Russian, on a small phone.

`visit` fails the test on a script error or a breach of the security policy.
"""

from functools import cache
from itertools import islice

import pytest
from playwright.sync_api import expect

from games.learn.steps import STEPS
from games.models import Terms
from games.play.starting import invitations
from tests.support.browsers import AXE, PHONE, axe_violations, scrolls_sideways
from tests.support.tour import tour
from tests.tournaments.support import make_event
from tests.tournaments.tour import LONG_NAME

# The tour is split, so that several processes can share it.
PARTS = 3
RUSSIAN_PHONE = {**PHONE, "locale": "ru-RU", "reduced_motion": "reduce"}
AT_THE_BOARD = ("first move", "playing", "computer", "draw offered", "opponent left")
SUBMIT = """([action, fields]) => {
  const form = Object.assign(document.createElement("form"), { method: "post", action });
  fields.csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]").value;
  for (const [name, value] of Object.entries(fields)) {
    form.append(Object.assign(document.createElement("input"), { name, value }));
  }
  document.body.appendChild(form).submit();
}"""
# A theme changes nothing but colours.
POOR_CONTRAST = """axe.run({ runOnly: ["color-contrast", "link-in-text-block"] })
  .then(({ violations }) => violations.flatMap(({ nodes }) => nodes.map(({ html }) => html)))"""
OFF_SCREEN = """parts => parts.filter(part => part.getBoundingClientRect().bottom > innerHeight)
  .map(part => part.id || part.textContent)"""
CUT_NAMES = """[...document.querySelectorAll(".menu-name, .player, :has(> .player)")]
  .filter(part => part.scrollWidth > part.clientWidth)
  .filter(part => getComputedStyle(part).textOverflow === "ellipsis")
  .map(part => part.textContent)"""


def arrive(page, stop):
    if stop.form is None:
        return page.goto(stop.path)
    with page.expect_navigation() as navigation:
        page.evaluate(SUBMIT, [stop.path, stop.form])
    return navigation.value


def off_screen(page, selector):
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.99)
    return page.locator(selector).evaluate_all(OFF_SCREEN)


@pytest.mark.parametrize("part", range(PARTS))
def test_every_page_is_accessible_in_both_themes_and_fits_a_phone(visit, settings, subtests, part):
    # The server would replace a cheap hash when it checks a password, which ends the session.
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]

    @cache
    def phone_of(player):
        page = visit(player, "/accounts/inactive/", **RUSSIAN_PHONE)
        page.add_init_script(path=AXE)  # Sent to the browser once, and not with each page.
        return page

    for name, stop in islice(tour(), part, None, PARTS):
        with subtests.test(name):
            page = phone_of(stop.player)
            page.emulate_media(color_scheme="light")
            assert arrive(page, stop).status == stop.status
            assert "?next=" not in page.url
            expect(page.locator(".htmx-request")).to_have_count(0)
            assert not scrolls_sideways(page)
            assert page.evaluate(CUT_NAMES) == []
            if name in AT_THE_BOARD:
                assert off_screen(page, ".clock, :is(#controls, #offers) button") == []
            assert axe_violations(page) == []
            page.emulate_media(color_scheme="dark")
            assert page.evaluate(POOR_CONTRAST) == []


def test_each_step_of_the_lesson_fits_one_screen(visit):
    page = visit(path="/lesson/", **RUSSIAN_PHONE)
    for number, step in enumerate(STEPS, 1):
        for move in {"", *step.transcript.split()[-1:], step.example}:
            page.goto(f"/lesson/?step={number}" + (move and f"&move={move}"))
            assert off_screen(page, "#coach, #controls .button") == [], page.url


def test_invitations_leave_room_for_the_warning_about_the_address_on_a_laptop(visit, alice):
    link = invitations.invite(Terms("ultimate-both", "3d", rated=True), by=alice)
    lesson = make_event(players=0, by=alice, name=LONG_NAME, private=True)
    page = visit(alice, "/rules/", locale="ru-RU", viewport={"width": 1280, "height": 720})
    for path, box in (
        (link.get_absolute_url(), ".game"),
        (f"{lesson.get_absolute_url()}projector/", ".projector-main"),
    ):
        page.goto(path)
        page.evaluate("document.fonts.ready")
        expect(page.locator(f"{box} .local-address").first).to_be_visible()
        assert page.locator(box).evaluate("box => box.scrollHeight - box.clientHeight") <= 1, box
