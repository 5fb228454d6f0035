import json

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.core import serializers

from accounts import tokens
from accounts.deletion import anonymise
from accounts.export import personal_data
from accounts.models import ApiToken, Block, Player
from tests.accounts.helpers import new_account, player_of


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
    data = personal_data(busy_player)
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
