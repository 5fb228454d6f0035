import json

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.core import serializers
from django.test import Client

from accounts import signals, tokens
from accounts.models import ApiToken, Block, Player
from accounts.personal_data import deletion, export
from accounts.personal_data.deletion import anonymise
from accounts.personal_data.export import account_data
from tests.accounts.helpers import (
    connected,
    models_pointing_at_players,
    models_queried_by,
    new_account,
    player_of,
    sign_up,
)
from tests.support.players import win_rated_game


@pytest.fixture
def busy_player(as_alice, as_bob):
    as_alice.post("/players/bob/block/")
    as_alice.post("/players/bob/report/", {"reason": "other", "text": "Mine."})
    as_bob.post("/players/alice/report/", {"reason": "other", "text": "Of alice."})
    player = player_of(as_alice)
    tokens.issue(player, "my bot")
    TOTP.activate(player, generate_totp_secret())
    return player


def test_the_export_holds_the_players_own_data_and_no_secret(busy_player):
    data = account_data(busy_player)
    assert (data["email"], data["blocked"]) == ("alice@example.com", ["bob"])
    assert [report["text"] for report in data["reports"]] == ["Mine."]
    text = json.dumps(data)
    assert "my bot" in text
    assert busy_player.password not in text
    assert ApiToken.objects.get().digest not in text


def test_deletion_leaves_a_nameless_row_that_nobody_can_use(busy_player, as_alice):
    anonymise(busy_player)
    row = Player.objects.get(pk=busy_player.pk)
    assert row.display_name == "Deleted player"
    assert "alice" not in serializers.serialize("json", [row])
    assert not row.has_usable_password()
    assert player_of(as_alice) is None
    for model in ApiToken, Authenticator, Block, EmailAddress:
        assert not model.objects.exists()


def test_deletion_keeps_the_reports_for_the_staff(busy_player):
    anonymise(busy_player)
    assert busy_player.reports_received.get().text == "Of alice."
    assert busy_player.reports_made.get().text == "Mine."


def test_deletion_frees_the_name_and_the_address(busy_player):
    anonymise(busy_player)
    assert player_of(new_account("alice", email="alice@example.com")) != busy_player


def test_every_model_that_points_at_a_player_is_downloaded_or_erased(alice, bob):
    win_rated_game(alice, bob)
    downloaded = models_queried_by(lambda: "".join(export.write(alice, "")))
    erased = models_queried_by(lambda: deletion.delete_account(alice))
    assert Block in downloaded & erased
    forgotten = models_pointing_at_players() - downloaded - erased
    assert not forgotten, "Export or erase it in its app's personal_data.py."


def test_another_app_adds_its_part_to_the_download(alice):
    def part(site, **signal):
        return {"club": {"url": site}, "medals": iter("ab"), "fines": iter([])}

    with connected(signals.exporting_data, part):
        data = json.loads("".join(export.write(alice, "https://example.org")))
    assert {"account", "ratings", "games", "imported_games"} < data.keys()
    assert data["club"] == {"url": "https://example.org"}
    assert (data["medals"], data["fines"]) == (["a", "b"], [])


def test_another_apps_part_of_a_deletion_runs_once_the_name_is_gone(alice):
    seen = []
    with connected(signals.account_deleted, lambda player, **_: seen.append(player.display_name)):
        deletion.delete_account(alice)
    assert seen == ["Deleted player"]


@pytest.mark.parametrize("address", ["erin@example.org", "petr@пример.рф"])
def test_deleting_an_account_deletes_its_filed_mail(transactional_db, settings, tmp_path, address):
    settings.DATA_DIR, settings.EMAIL_FILE_PATH = tmp_path, tmp_path / "mail"
    settings.EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    sign_up(Client(), "erin", email=address)
    (filed,) = settings.EMAIL_FILE_PATH.iterdir()
    kept = filed.with_name("other.log")
    kept.write_text("From: kletka@localhost\nTo: katherin@example.org\n")
    deletion.delete_account(Player.objects.get(username="erin"))
    assert list(settings.EMAIL_FILE_PATH.iterdir()) == [kept]
