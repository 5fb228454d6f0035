import pytest

from accounts.models import Report
from tests.moderation.support import flagged, page_of, quick_win
from tests.support.browsers import LAPTOP, PHONE, axe_violations, scrolls_sideways
from tests.support.players import make_player


@pytest.fixture
def root(live_site):
    return make_player("root", is_staff=True, is_superuser=True)


@pytest.fixture
def report(live_site, alice, bob):
    text = f"They gave up at once here too: /games/{quick_win(bob, alice).id}/"
    return Report.objects.create(reporter=alice, reported=bob, reason="boosting", text=text)


@pytest.mark.parametrize(
    "screen",
    [LAPTOP, {**PHONE, "color_scheme": "dark", "locale": "ru"}],
    ids=["laptop", "dark-russian-phone"],
)
def test_pages_fit_the_screen_and_are_accessible(visit, root, report, bob, screen):
    rows = [report, flagged(bob), bob, bob.rating_changes.first().game]
    asking = [page_of(report).replace("change", f"do/{slug}") for slug in ("void", "rename")]
    page = visit(root, "/admin/", **screen)
    for path in ["/admin/", *map(page_of, rows), *asking]:
        page.goto(path)
        assert not scrolls_sideways(page), path
        # Preloading would copy the admin's `@import` into a style tag, against the policy.
        assert axe_violations(page, preload=False) == [], path
