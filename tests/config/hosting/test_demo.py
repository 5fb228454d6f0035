"""`serve --demo`: the command as a process, and what its samples do on the test's database."""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from django.core.management import call_command

from accounts import names, online
from accounts.guests import create_guest
from config.demo import events, history, live, players
from games.computer import workers
from games.lobby import seeks
from games.models import Game, Review, Status, Terms
from games.play.services import endings, moves
from games.play.starting import invitations, rematches
from tests.support.servers import MANAGE, ROOT, Kletka, clean_env, wait_until
from tests.support.visitor import Visitor
from tournaments.models import Series
from tournaments.services import entries, timers

# The real command, with fewer games to play first.
SMALL_DEMO = f"""
import os, sys, django
sys.path.insert(0, {str(ROOT)!r})
os.environ["DJANGO_SETTINGS_MODULE"] = "config.demo.settings"
django.setup()
from config import cli
from config.demo import history
history.CLASSIC_GAMES = history.GAMES_AT_OPENING = history.GAMES_IN_ALL = history.ARENA_ROUNDS = 0
history.CUP_EVENTS, history.CUP_PLAYERS, history.OWN_GAMES = 2, 2, 0
sys.argv.append("--demo")
cli.main()
"""


@pytest.mark.slow
def test_demo_serves_apart_from_the_real_site_and_starts_again(tmp_path, broken_numba):
    real, own = tmp_path / "site", tmp_path / "site-demo"
    (real / "static").mkdir(parents=True)
    (real / "kletka.sqlite3").write_text("the real site")
    own.mkdir()
    (own / "this-is-a-demo").touch()
    # As an interrupted start may leave it: a table whose migration is not recorded.
    with closing(sqlite3.connect(own / "kletka.sqlite3")) as database:
        database.execute("CREATE TABLE accounts_player (id)")
    env = {
        "KLETKA_DATA_DIR": real,
        "DATABASE_URL": f"sqlite:///{real}/kletka.sqlite3",
        "REDIS_URL": f"unix://{tmp_path}/no-redis",
        "KLETKA_MAIL_URL": "malformed",
        "KLETKA_LOG_LEVEL": "info",
        "KLETKA_DEBUG": "on",  # It saves compressing the static files.
        "PYTHONPATH": broken_numba,
    }
    with Kletka(env, command=[sys.executable, "-c", SMALL_DEMO]) as site:
        arena = re.search(r"/tournaments/\w+/", site.log)[0]
        staff = Visitor(site)
        assert f'<a href="{arena}">Join their arena</a>' in staff.get("/").text
        assert "in place of <code>--demo</code>" in staff.get("/analysis/").text
        assert "Demo Cup" in staff.get(re.search(r"/series/\w+/", site.log)[0]).text
        password = re.search(r"Demo_Staff, password (\w+)", site.log)[1]
        staff.post("/accounts/login/", login="Demo_Staff", password=password)
        assert "sessionid" not in staff.cookies
        # Or the status page would advise a backup, by a command that copies the real site.
        wait_until(lambda: list(own.glob("backups/daily-*.sqlite3")))

        site.restart()

        assert staff.get("/admin/").path == "/admin/"
        assert site.log.count(password) == 2
        ids = [game["id"] for game in json.loads(staff.get(f"/api{arena}").text)["games"]]
        before = [staff.game(each)["moves"] for each in ids]
        wait_until(lambda: [staff.game(each)["moves"] for each in ids] != before)
        assert site.stop() == 0
    assert list(tmp_path.glob("site-demo*")) == [own]
    assert {path.name for path in real.rglob("*")} == {"kletka.sqlite3", "static"}
    assert (real / "kletka.sqlite3").read_text() == "the real site"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("env", "options", "reason"),
    [
        ({"KLETKA_URL": "https://kletka.example.org"}, [], "Unset KLETKA_URL"),
        ({}, ["--host", "0.0.0.0"], "for this computer only"),
        ({"KLETKA_DATA_DIR": "taken"}, [], "holds files that are not the demo's"),
    ],
)
def test_demo_refuses_a_public_address_and_a_folder_in_other_use(tmp_path, env, options, reason):
    (tmp_path / "taken-demo").mkdir()
    (tmp_path / "taken-demo/kletka.sqlite3").touch()
    done = subprocess.run(
        [*MANAGE, "serve", "--demo", "--port", "0", *options],
        env=clean_env({"KLETKA_DATA_DIR": "site"} | env),
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.returncode == 1
    assert reason in done.stderr


def test_samples_have_names_that_an_account_may_have():
    for name in [*players.LEVEL_OF, players.STAFF]:
        names.validate_name(name)


@pytest.fixture
def samples(clock, settings, monkeypatch):
    settings.RATE_LIMITS = False
    monkeypatch.setattr(workers, "_HAS_NUMBA", False)
    monkeypatch.setattr(live, "_renewer", online.LeaseRenewer())
    return players.create


def test_filled_demo_passes_the_audit(samples, monkeypatch):
    sizes = {
        "CLASSIC_GAMES": 4,
        "CUP_EVENTS": 2,
        "CUP_PLAYERS": 2,
        "OWN_GAMES": 1,
        "ARENA_ROUNDS": 1,
    }
    for name, size in sizes.items():
        monkeypatch.setattr(history, name, size)
    history.fill(deadline=0)
    history.add_game()

    call_command("audit")
    assert Game.objects.filter(status=Status.FINISHED, rated=True).count() == 4 + 2 + 2 + 1
    assert Game.objects.filter(status=Status.FINISHED, rated=False).count() >= 5
    assert Game.objects.filter(status=Status.PLAYING).exists()
    assert Series.objects.get().ended_at
    classic = Game.objects.filter(rules="classic")
    own = classic.of(players.named({players.PLAYER: 0})[0].id)
    assert {review.game for review in Review.objects.all()} == set(own) != set()


def test_guest_who_joins_the_arena_is_paired_and_answered(samples, clock):
    samples()
    arena, guest = events.keep_arena_running(), create_guest()
    entries.join(arena.id, by=guest)
    clock.advance(seconds=2)
    live.attend()
    timers.advance_all()

    game = Game.objects.of(guest.id).get()
    while game.ply < 4:
        if game.seat_to_move.player_id == guest.id:
            moves.play(game.id, str(game.position.legal_moves()[0]), game.ply, by=guest)
        ply = Game.objects.get(pk=game.pk).ply
        clock.advance(seconds=3)
        live.move()
        game.refresh_from_db()
        assert game.ply == ply + 1


def test_arena_is_followed_by_another(samples, clock):
    samples()
    first = events.keep_arena_running()
    clock.advance(hours=1)
    endings.end_overdue()
    timers.advance_all()

    second = events.keep_arena_running()

    second.refresh_from_db()
    assert (second.status, second.number) == ("running", first.number + 1)
    assert second.pairings.count() == len(players.IN_ARENA) // 2


def test_samples_take_up_a_seek_a_rematch_and_a_challenge(samples, clock, alice):
    accounts, terms = samples(), Terms("classic", "3+2")
    seeks.seek(terms, by=alice)
    clock.advance(seconds=3)
    live.accept_offers()
    game = Game.objects.between(alice.id, accounts["Demo_Satchel"].id).get()

    endings.abort(game.id, by=alice)
    rematches.offer_or_accept(game.id, by=alice)
    invitations.challenge(Terms("classic", "3d"), accounts["Demo_Blot"], by=alice)
    live.accept_offers()

    assert Game.objects.of(alice.id).filter(status=Status.PLAYING).count() == 2
