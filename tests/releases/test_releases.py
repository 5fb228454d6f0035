"""What each release stored still opens, whole."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from games.notation import read_records
from tests.releases.record import NAMES
from tests.support.servers import Kletka
from tests.support.visitor import PASSWORD, Visitor, play

pytestmark = pytest.mark.slow

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))
# What the passing of time changes.
VARYING = {"version", "clocks", "may_claim"}

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def holds(answer, expected):
    """An answer may have gained keys since."""
    if isinstance(expected, list):
        return len(answer) == len(expected) and all(map(holds, answer, expected))
    if not isinstance(expected, dict):
        return answer == expected
    return all(holds(answer[key], expected[key]) for key in expected.keys() - VARYING)


def test_there_is_a_release_to_test():
    assert RELEASES


@each_release
@pytest.mark.parametrize("way", ["in place", "restored", "restored to PostgreSQL"])
def test_database_migrates_passes_the_audit_and_plays_on(release, way, request):
    """A restore fills the release's own tables and then migrates them, as an upgrade does."""
    expected = json.loads((release / "expected.json").read_text())
    on_postgres = "PostgreSQL" in way
    site = Kletka(on_postgres and {"DATABASE_URL": request.getfixturevalue("empty_postgres")})
    (site.folder / "data").mkdir()
    stored = site.folder / ("data/kletka.sqlite3" if way == "in place" else "backup.sqlite3")
    stored.write_bytes(gzip.decompress((release / "kletka.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(stored)) as database:
        reviewed = database.execute("SELECT game_id FROM games_review").fetchall()
        [(games, ratings)] = database.execute(
            "SELECT (SELECT count(*) FROM games_game), (SELECT count(*) FROM games_rating)"
        )
    assert reviewed
    if way != "in place":
        restored = site.manage("restore", stored)
        assert restored.returncode == 0, restored.stderr

    with site:
        audit = site.manage("audit")
        assert audit.returncode == 0, audit.stdout + audit.stderr
        assert f"Checked {games} games and {ratings} ratings" in audit.stdout
        one, other = players = Visitor(site), Visitor(site)
        for player, name in zip(players, NAMES, strict=True):
            player.post("/accounts/login/", login=name, password=PASSWORD)
        for path, answer in expected["answers"].items():
            assert holds(json.loads(one.get(path).text), answer), path
        for path, text in expected.get("pages", {}).items():
            assert text in one.get(path).text, path
        assert "Бабушка" in one.get("/imports/").text
        for (game_id,) in reviewed:
            assert 'class="story"' in one.get(f"/games/{game_id}/review/").text
        for game_id in expected["running"]:
            play(game_id, one, other, "7-1")


@each_release
def test_exported_records_read_as_the_games_that_were_played(release):
    answers = json.loads((release / "expected.json").read_text())["answers"].values()
    played = [(game.get("rules"), game.get("moves"), game.get("result")) for game in answers]
    records = read_records((release / "games.utn").read_bytes())
    assert len(records) >= 2
    for record in records:
        assert (record.rules.key, list(map(str, record.moves)), record.result) in played
