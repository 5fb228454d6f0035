import pytest

from accounts.models import Block, Player, Report
from tests.accounts.helpers import new_guest, player_of

pytestmark = pytest.mark.django_db


def test_a_block_is_stored_once_and_can_be_lifted(as_alice, as_bob):
    as_alice.post("/players/bob/block/")
    assert as_alice.post("/players/BOB/block/", {"next": "/rules/"}).url == "/rules/"
    assert Block.objects.get().blocked == player_of(as_bob)
    assert "/players/bob/unblock/" in as_alice.get("/settings/").text
    as_bob.post("/players/alice/unblock/")
    assert Block.objects.exists()
    as_alice.post("/players/bob/unblock/")
    assert not Block.objects.exists()


def test_a_guest_may_block_but_a_visitor_may_not(as_bob, client):
    assert client.post("/players/bob/block/").status_code == 403
    assert new_guest().post("/players/bob/block/").status_code == 302
    assert Block.objects.get().blocker.kind == "guest"


@pytest.mark.parametrize("action", ["block", "report"])
@pytest.mark.parametrize(
    ("name", "status"), [("bob", 403), ("computer-3", 404), ("nobody", 404), ("%00", 404)]
)
def test_only_another_person_can_be_blocked_or_reported(as_bob, action, name, status):
    Player.objects.computer(3)
    assert as_bob.post(f"/players/{name}/{action}/", {"reason": "other"}).status_code == status


def test_a_report_is_stored_for_staff(as_alice, as_bob):
    as_alice.post("/players/bob/report/", {"reason": "cheating", "text": "Too good."})
    report = Report.objects.get()
    assert (report.reporter.username, report.reported.username) == ("alice", "bob")
    assert (report.reason, report.text, report.handled) == ("cheating", "Too good.", False)


@pytest.mark.parametrize(
    "form", [{}, {"reason": "other", "text": "\0"}, {"reason": "other", "text": "a" * 2001}]
)
def test_a_malformed_report_is_refused(as_alice, as_bob, form):
    assert as_alice.post("/players/bob/report/", form).status_code == 400
    assert not Report.objects.exists()


@pytest.mark.parametrize("target", ["javascript:alert(1)", "//example.com", "/a\nb"])
def test_the_way_back_stays_on_this_site(as_alice, as_bob, target):
    assert as_alice.get("/players/bob/report/", {"next": target}).context["next"] == "/"
