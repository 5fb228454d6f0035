"""What an event does to pages that are already open."""

from playwright.sync_api import expect

from games.computer import services as computer_games
from games.models import Terms
from games.rules import Mark
from tests.support.browsers import PHONE, expect_connected
from tests.support.players import PASSWORD
from tests.support.visitor import Visitor
from tests.tournaments.support import make_event, running_games
from tournaments.services import entries, organising

# WebKit's rule: a lock is granted only during a gesture. Every browser ends it on a hidden page.
WEBKIT = """
const locks = [];
let inGesture = false;
for (const type of ["pointerup", "click", "keydown"]) {
  addEventListener(type, () => { inGesture = true; setTimeout(() => inGesture = false); }, true);
}
Object.defineProperty(navigator, "userActivation", { value: { hasBeenActive: false } });
const showLocks = () =>
  document.documentElement.dataset.locks = locks.filter((lock) => !lock.released).length;
navigator.wakeLock.request = async () => {
  const lock = { released: !inGesture, async release() { this.released = true; showLocks(); } };
  locks.push(lock);
  showLocks();
  if (!inGesture) throw new DOMException("No gesture", "NotAllowedError");
  return lock;
};
window.hideAndShow = () => {
  inGesture = false; // The timer that ends the last tap's may not have run yet.
  for (const lock of locks) lock.release();
  const asked = locks.length;
  document.dispatchEvent(new Event("visibilitychange"));
  return locks.length - asked;
};
"""


def post(live_site, player, path):
    """Through the server, since only its own changes are pushed to its sockets."""
    visitor = Visitor(live_site)
    visitor.post("/accounts/login/", login=player.username, password=PASSWORD)
    visitor.post(path)


def expect_locks(page, count):
    expect(page.locator("html")).to_have_attribute("data-locks", str(count))


def test_screen_stays_on_after_a_tap_wherever_a_player_waits_or_plays(visit, live_site, alice, bob):
    event = make_event(players=[alice, bob], private=True)
    page = visit(alice, "/healthz", **PHONE)
    page.add_init_script(WEBKIT)

    def wakes_at_a_tap(selector):
        expect_connected(page)
        expect_locks(page, 0)
        page.locator(selector).first.tap()
        expect_locks(page, 1)

    page.goto(event.get_absolute_url())
    expect(page.get_by_text("Tap the screen")).to_be_visible()
    wakes_at_a_tap("h1")
    expect(page.get_by_text("Tap the screen")).to_be_hidden()
    assert page.evaluate("hideAndShow()") == 1
    wakes_at_a_tap("h1")
    page.goto("/rules/")
    wakes_at_a_tap("h1")
    post(live_site, event.organiser, f"/tournaments/{event.id}/start/")
    expect(page).to_have_url(running_games(event)[0].get_absolute_url())
    wakes_at_a_tap("#status")


def test_screen_may_lock_once_the_event_is_over(visit):
    event = make_event(private=True)
    projector = visit(event.organiser, "/healthz")
    projector.add_init_script(WEBKIT)
    projector.goto(f"{event.get_absolute_url()}projector/")
    expect_connected(projector)
    projector.locator("h1").click()
    expect_locks(projector, 1)
    entries.set_closed(event.id, closed=True, by=event.organiser)
    expect(projector.get_by_text(event.code[:4]).filter(visible=True)).to_have_count(0)
    organising.cancel(event.id, by=event.organiser)
    expect_locks(projector, 0)


def test_player_is_taken_from_the_computer_and_told_of_the_end_and_the_forfeit(
    visit, live_site, alice, bob
):
    event = make_event("arena", [alice, bob])
    practice = computer_games.start(Terms("classic", "10+0"), 1, by=alice, side=Mark.X)
    page = visit(alice, practice.get_absolute_url())
    expect_connected(page)
    post(live_site, event.organiser, f"/tournaments/{event.id}/start/")
    expect(page.locator(".event-line")).to_be_visible()
    expect_connected(page)
    post(live_site, event.organiser, f"/tournaments/{event.id}/cancel/")
    expect(page.locator("#event-over")).to_contain_text("The tournament is cancelled")
    post(live_site, bob, f"/games/{running_games(event)[0].id}/resign/")
    expect(page.locator("#status")).to_contain_text("You won by forfeit")
    expect(page.locator("#event-over")).to_be_hidden()
