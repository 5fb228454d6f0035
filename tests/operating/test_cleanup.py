import os
import time
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import idle_guests, mail, online
from accounts.guests import create_guest
from accounts.models import Block, OnlineLease, Player, Report
from core import cleanup
from games.models import Game, Terms
from games.notation import read_records
from games.play.services import endings
from games.play.starting import invitations
from games.records import imports
from puzzles.models import Solver
from tests.puzzles.support import daily_for, fail
from tests.support.players import client_of, start_game
from tests.support.servers import Kletka, database_env, wait_until
from tournaments.models import ReturnCode
from tournaments.services import codes, creating, entries


def old_guest():
    guest = create_guest()
    joined = timezone.now() - idle_guests.KEPT_FOR - timedelta(minutes=1)
    Player.objects.filter(pk=guest.pk).update(date_joined=joined)
    return guest


def survives(player):
    list(idle_guests.delete_idle())
    return Player.objects.filter(pk=player.pk).exists()


def in_a_class(guest, teacher):
    lesson = creating.create(by=teacher, name="Lesson", private=True)
    return entries.join(lesson.id, by=guest, nickname="Pupil")


def expired_sessions(count):
    past = timezone.now() - timedelta(seconds=1)
    Session.objects.bulk_create(Session(f"key{n}", "", past) for n in range(count))


def test_guest_who_never_played_goes_with_their_leftovers(alice):
    guest = old_guest()
    browser = client_of(guest)
    endings.abort(invitations.invite(Terms("classic"), by=guest).id, by=guest)
    Block.objects.create(blocker=guest, blocked=alice)
    Solver.objects.create(player=guest)
    assert not survives(guest)
    assert not Game.with_private.exists()
    # Their browser carries on, as a new guest.
    assert browser.post("/games/new/", {"rules": "classic"}).status_code == 302
    assert Game.objects.get().creator_id > guest.id


REASONS_TO_STAY = {
    "a game that they made": lambda guest, other: start_game(guest, other),
    "a game that they joined": lambda guest, other: start_game(other, guest),
    "a game called off": lambda guest, other: endings.abort(start_game(guest, other).id, by=guest),
    "an open invitation": lambda guest, _: invitations.invite(Terms("classic"), by=guest),
    "a puzzle": lambda guest, _: fail(daily_for(timezone.localdate()), guest),
    "an import": lambda guest, _: imports.store_new(read_records("5-5 5-1"), by=guest),
    "a class": in_a_class,
    "a report": lambda guest, other: Report.objects.create(reporter=other, reported=guest),
    "a visit": lambda guest, _: online.LeaseRenewer().renew({guest.id}),
}


@pytest.mark.parametrize("reason", REASONS_TO_STAY)
def test_guest_is_kept_by(reason, alice):
    guest, idle = old_guest(), old_guest()
    REASONS_TO_STAY[reason](guest, alice)
    assert survives(guest)
    assert not survives(idle)


def test_new_guest_and_idle_account_stay(alice):
    Player.objects.update(date_joined=timezone.now() - timedelta(days=999))
    assert survives(create_guest())
    assert survives(alice)


def test_each_step_deletes_one_batch(db):
    expired_sessions(2 * cleanup.BATCH + 1)
    client_of(create_guest())
    assert [Session.objects.count() for _ in cleanup.delete_expired_sessions()] == [
        cleanup.BATCH + 2,
        2,
        1,
    ]


def test_guest_who_comes_back_between_the_search_and_the_deletion_stays(db, monkeypatch):
    guest, atomic = old_guest(), cleanup.transaction.atomic

    def come_back_first(*args, **kwargs):
        monkeypatch.undo()
        OnlineLease.objects.create(player=guest, expires_at=timezone.now())
        return atomic(*args, **kwargs)

    monkeypatch.setattr(cleanup.transaction, "atomic", come_back_first)
    assert survives(guest)


def test_code_goes_once_it_has_expired(alice, clock):
    entry = in_a_class(create_guest(), alice)
    ReturnCode.objects.create(entry=entry, code="1", expires_at=clock.now + timedelta(minutes=1))
    assert list(codes.delete_expired()) == []
    clock.advance(minutes=2)
    list(codes.delete_expired())
    assert not ReturnCode.objects.exists()


def test_filed_mail_goes_when_it_is_old(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (folder := tmp_path / "mail").mkdir()
    long_ago = time.time() - mail.FILES_KEPT_FOR.total_seconds() - 1
    for name, at in {"old.log": long_ago, "new.log": time.time(), "notes": long_ago}.items():
        (folder / name).touch()
        os.utime(folder / name, (at, at))
    list(mail.delete_old_files())
    assert {file.name for file in folder.iterdir()} == {"new.log", "notes"}


@pytest.mark.slow
def test_server_clears_by_itself(transactional_db):
    expired_sessions(2 * cleanup.BATCH + 1)
    old_guest()
    with Kletka(database_env()) as site:
        wait_until(lambda: not Session.objects.exists() and not Player.objects.exists())
        assert "ERROR" not in site.log
