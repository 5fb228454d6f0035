"""One test to a server: it caches the log's content types, which each test makes anew."""

from django.contrib.admin.models import LogEntry
from playwright.sync_api import expect

from accounts.models import Report
from tests.moderation.support import quick_win
from tests.support.browsers import button
from tests.support.players import make_player


def test_moderator_goes_from_the_front_page_to_a_decision(visit, alice, bob, carol):
    root = make_player("root", is_staff=True, is_superuser=True)
    for player, scripts in (bob, True), (carol, False):
        quick_win(player, alice)
        Report.objects.create(reporter=alice, reported=player, reason="boosting")
        page = visit(root, "/admin/", java_script_enabled=scripts)
        page.get_by_role("link", name=f"{player.username}: Wins or loses on purpose").click()
        page.get_by_role("link", name="Void games…").click()
        button(page, "Void games").dblclick()
        expect(page.get_by_text("Voided games: 1")).to_be_visible()
    assert LogEntry.objects.filter(change_message="Handled.").count() == 2
