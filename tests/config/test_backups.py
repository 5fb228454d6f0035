"""Backup, restore and the move to PostgreSQL, through the real commands."""

import contextlib
import json
import os
import shutil
import sqlite3
import stat
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg
import pytest

from config.backups import saving, secret_key
from games.rules import replay
from tests.support.servers import ROOT, Kletka, wait_until
from tests.support.visitor import Visitor, play, start_game

pytestmark = pytest.mark.slow

X_WINS = "1 4 2 5 3"
PRINT_PUSH_KEY = "from accounts.notices.push_services import public_key; print(public_key())"


def succeed(site, *arguments):
    result = site.manage(*arguments)
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


def plain(value):
    """PostgreSQL keeps no order among the keys of a JSON object."""
    return json.loads(value) if isinstance(value, str) and value.startswith('{"') else value


def contents(path):
    """Every row of every table, and the last id that each has handed out."""
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.row_factory = lambda cursor, row: json.dumps(
            dict(zip((c[0] for c in cursor.description), map(plain, row), strict=True)),
            sort_keys=True,
            default=str,
        )
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        names = {json.loads(table)["name"] for table in tables}
        names -= {"django_migrations", secret_key.TABLE}
        rows = {name: set(database.execute(f'SELECT * FROM "{name}"')) for name in names}
    rows["sqlite_sequence"] = {
        row for row in rows["sqlite_sequence"] if '"seq": 0' not in row and "migrations" not in row
    }
    return rows


def schema(url):
    """Columns, constraints and indexes, without the names that Django makes up for the last two."""
    query = """
        SELECT table_name::text, concat_ws(' ', column_name, udt_name, character_maximum_length,
            is_nullable, column_default, is_identity, generation_expression)
        FROM information_schema.columns WHERE table_schema = 'public'
        UNION SELECT conrelid::regclass::text, pg_get_constraintdef(oid) FROM pg_constraint
        UNION SELECT tablename, regexp_replace(indexdef, 'INDEX [^ ]+', '') FROM pg_indexes
    """
    with psycopg.connect(url) as database:
        return set(database.execute(query))


@pytest.fixture(scope="module")
def old_site():
    """A stopped site on SQLite with accounts, guests, a rated result and games under way."""
    with Kletka({"KLETKA_RATE_LIMITS": "off"}) as site:
        site.x, site.o = Visitor(site).sign_up("Крестик"), Visitor(site).sign_up("nought")
        site.finished = start_game(site.x, site.o, rules="classic", rated="on")
        if site.x.game(site.finished)["x"] != "Крестик":  # A rated game draws its sides.
            site.x, site.o = site.o, site.x
        play(site.finished, site.x, site.o, X_WINS)
        site.running = start_game(site.x, site.o, rules="ultimate")
        play(site.running, site.x, site.o, "5-5 5-1")
        site.guests = Visitor(site), Visitor(site)
        site.between_guests = start_game(*site.guests, rules="classic")
        site.stop()
        site.backup = Path(succeed(site, "backup"))
        yield site


@contextlib.contextmanager
def other_site(**env):
    """Not started, and with a data folder of its own, as on a new machine."""
    site = Kletka({"KLETKA_RATE_LIMITS": "off"} | env)
    with contextlib.ExitStack() as stack:
        stack.push(site)
        yield site


def install(backup, site):
    """Makes a copy of the backup the site's database, which is quicker than restoring it."""
    (site.folder / "data").mkdir()
    live = shutil.copy(backup, site.folder / "data/kletka.sqlite3")
    with contextlib.closing(sqlite3.connect(live)) as database:
        database.execute("PRAGMA journal_mode=WAL")
    return live


def assert_play_goes_on(site, old_site):
    site.start()
    x, o = old_site.x, old_site.o
    for visitor in x, o, *old_site.guests:
        visitor.site = site
    play(old_site.between_guests, *old_site.guests, "5 1")
    assert x.game(old_site.finished)["result"] == "x"
    play(old_site.running, x, o, "1-1")
    assert x.game(old_site.running)["moves"] == ["5-5", "5-1", "1-1"]
    assert Visitor(site).sign_up("newcomer").is_logged_in()


def test_move_to_postgresql_keeps_every_value(old_site, postgres, empty_postgres, tmp_path):
    data_dir = old_site.folder / "data"
    with other_site(DATABASE_URL=empty_postgres, KLETKA_DATA_DIR=data_dir) as site:
        succeed(site, "move_to_postgresql")
        assert schema(empty_postgres) == schema(postgres.create_site())
        succeed(site, "backup", tmp_path / "round-trip")
        assert contents(tmp_path / "round-trip") == contents(data_dir / "kletka.sqlite3")
        assert_play_goes_on(site, old_site)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_backup_taken_during_play_restores_to_whole_games(old_site, database, request):
    url = request.getfixturevalue("empty_postgres") if database == "postgresql" else ""
    with other_site(DATABASE_URL=url) as site:
        succeed(site, "restore", old_site.backup)
        assert_play_goes_on(site, old_site)
        game_ids, done = [], threading.Event()
        with ThreadPoolExecutor() as pool:
            playing = pool.submit(keep_playing, old_site.x, old_site.o, game_ids, done)
            try:
                backup = succeed(site, "backup")
            finally:
                done.set()
            playing.result()
        assert "Stop it first" in site.manage("restore", "--replace", backup).stderr
        site.stop()

        assert "--replace" in site.manage("restore", backup).stderr
        succeed(site, "restore", "--replace", backup)
        site.start()
        assert old_site.x.game(old_site.running)["moves"] == ["5-5", "5-1", "1-1"]
        kept = [id_ for id_ in game_ids if old_site.x.get(f"/api/games/{id_}/").status == 200]
        assert kept
        for game in map(old_site.x.game, kept):
            assert replay("classic", game["moves"]).result == game["result"]


def keep_playing(x, o, game_ids, done):
    while not done.is_set():
        game_ids.append(start_game(x, o, rules="classic"))
        play(game_ids[-1], x, o, X_WINS)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_earlier_releases_backup_replaces_a_site_whole_or_not_at_all(
    old_site, tmp_path, database, request
):
    url = request.getfixturevalue("empty_postgres") if database == "postgresql" else ""
    with other_site(DATABASE_URL=url) as site:
        succeed(site, "restore", old_site.backup)
        succeed(site, "migrate", "mfa", "0001")
        succeed(site, "backup", tmp_path / "earlier")
        succeed(site, "migrate")

        orphans = shutil.copy(tmp_path / "earlier", tmp_path / "orphans")
        with contextlib.closing(sqlite3.connect(orphans)) as file, file:
            file.execute("DELETE FROM accounts_player WHERE username = 'nought'")
        assert "Could not copy" in site.manage("restore", "--replace", orphans).stderr
        assert succeed(site, "audit").startswith("Checked 3 games")

        succeed(site, "restore", "--replace", tmp_path / "earlier")
        succeed(site, "migrate", "--check")
        assert succeed(site, "audit").startswith("Checked 3 games")


def test_backup_is_one_private_file_that_is_never_overwritten(old_site):
    assert list(old_site.backup.parent.iterdir()) == [old_site.backup]
    assert stat.S_IMODE(old_site.backup.stat().st_mode) == 0o600
    assert "exists already" in old_site.manage("backup", old_site.backup).stderr


def cut_short(path):
    path.write_bytes(path.read_bytes()[:20_000])


def from_the_future(path):
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (NULL, 'games', '9999', '2100-01-01')"
        )


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [(cut_short, "damaged"), (from_the_future, "later release"), (Path.unlink, "no file")],
)
def test_unusable_backup_is_refused_and_the_site_is_kept(old_site, tmp_path, spoil, reason):
    database = old_site.folder / "data/kletka.sqlite3"
    before = contents(database)
    spoil(shutil.copy(old_site.backup, tmp_path / "backup"))
    result = old_site.manage("restore", "--replace", tmp_path / "backup")
    assert result.returncode == 1
    assert reason in result.stderr
    assert contents(database) == before


def overwrite_a_page(path):
    with contextlib.closing(sqlite3.connect(path)) as database:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'games_move'"
        (page,) = database.execute(query).fetchone()
    with path.open("rb+") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


@pytest.mark.parametrize("spoil", [cut_short, overwrite_a_page])
def test_damaged_site_gives_no_backup_and_can_be_restored(old_site, tmp_path, spoil):
    with other_site() as site:
        live = install(old_site.backup, site)
        spoil(live)
        damaged = live.read_bytes()
        refused = site.manage("backup", tmp_path)
        assert (refused.returncode, list(tmp_path.iterdir())) == (1, [])
        assert "Traceback" not in refused.stderr

        assert "--replace" in site.manage("restore", old_site.backup).stderr
        assert "is kept as" in succeed(site, "restore", "--replace", old_site.backup)
        kept = live.parent.glob(f"{live.name}.replaced-*[0-9]")
        assert [file.read_bytes() for file in kept] == [damaged]
        assert contents(live) == contents(old_site.backup)


def test_path_that_ends_in_a_slash_is_a_folder(old_site, tmp_path):
    assert Path(succeed(old_site, "backup", f"{tmp_path}/new/")).parent == tmp_path / "new"


@pytest.mark.parametrize("command", ["audit", "backup"])
def test_command_names_the_setting_that_leads_to_no_site(tmp_path, command):
    (tmp_path / "letter").write_text("Dear diary, " * 100)
    for file, cause in [("letter", "of DATABASE_URL: file is not"), ("new", "holds no site")]:
        with other_site(DATABASE_URL=f"sqlite:///{tmp_path / file}") as site:
            assert cause in site.manage(command).stderr.splitlines()[0]


def test_failed_first_restore_leaves_the_way_clear_for_the_next(old_site, tmp_path):
    partial = shutil.copy(old_site.backup, tmp_path / "partial")
    with contextlib.closing(sqlite3.connect(partial)) as file:
        file.execute("DROP TABLE games_seek")
    with other_site() as site:
        assert "Could not copy" in site.manage("restore", partial).stderr
        assert "kept" not in succeed(site, "restore", old_site.backup)


def key_of(site):
    return (site.folder / "data/secret_key").read_text()


def test_restore_brings_the_secret_key_and_keeps_that_of_the_site_it_replaces(old_site):
    push_key = ["shell", "-v0", "-c", PRINT_PUSH_KEY]
    with other_site() as site:
        install(old_site.backup, site)
        assert succeed(site, *push_key) != (old_push_key := succeed(old_site, *push_key))
        replaced = key_of(site)
        assert "secret key" not in succeed(site, "restore", "--replace", old_site.backup)
        assert key_of(site) == key_of(old_site) != replaced
        assert succeed(site, *push_key) == old_push_key
        files = sorted((site.folder / "data").glob("secret_key*"))
        assert [file.read_text() for file in files] == [key_of(old_site), replaced]
        assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}


def test_key_from_the_environment_stays_out_of_backups_and_restore_says_so(old_site, tmp_path):
    key = "kept in a vault " * 4
    with other_site(KLETKA_SECRET_KEY=key) as site:
        assert "KLETKA_SECRET_KEY differs" in succeed(site, "restore", old_site.backup)
        backup = Path(succeed(site, "backup", tmp_path))
    assert key.strip().encode() not in backup.read_bytes()
    with other_site() as site:
        assert "holds no secret key" in succeed(site, "restore", backup)


def test_backup_that_is_killed_leaves_nothing(tmp_path):
    script = f"""
import django, os, pathlib
django.setup()
from config.backups.saving import draft_of
with draft_of(pathlib.Path({str(tmp_path)!r}, "backup")) as draft:
    draft.write_text("half")
    os.killpg(0, 9)
"""
    env = os.environ | {"DJANGO_SETTINGS_MODULE": "config.settings"}
    killed = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, env=env, start_new_session=True
    )
    assert killed.returncode == -9
    wait_until(lambda: not any(tmp_path.iterdir()))


def test_draft_left_by_a_power_cut_goes_with_the_next_backup(old_site, tmp_path):
    (tmp_path / f"{saving.DRAFT_PREFIX}abc").mkdir()
    (tmp_path / f"{saving.DRAFT_PREFIX}abc/backup").write_text("half")
    backup = Path(succeed(old_site, "backup", tmp_path))
    assert list(tmp_path.iterdir()) == [backup]
