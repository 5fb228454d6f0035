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
    if not isinstance(expected, dict):
        return answer == expected
    return all(holds(answer[key], expected[key]) for key in expected.keys() - VARYING)


def test_there_is_a_release_to_test():
    assert RELEASES


@each_release
def test_database_migrates_passes_the_audit_and_plays_on(release):
    expected = json.loads((release / "expected.json").read_text())
    site = Kletka()
    (site.folder / "data").mkdir()
    stored = gzip.decompress((release / "kletka.sqlite3.gz").read_bytes())
    (site.folder / "data" / "kletka.sqlite3").write_bytes(stored)
    with closing(sqlite3.connect(site.folder / "data" / "kletka.sqlite3")) as database:
        reviewed = database.execute("SELECT game_id FROM games_review").fetchall()
    assert reviewed

    with site:
        audit = site.manage("audit")
        assert audit.stdout == "Checked 7 games and 6 ratings: no difference.\n", audit.stderr
        one, other = players = Visitor(site), Visitor(site)
        for player, name in zip(players, NAMES, strict=True):
            player.post("/accounts/login/", login=name, password=PASSWORD)
        for path, answer in expected["answers"].items():
            assert holds(json.loads(one.get(path).text), answer), path
        assert "Бабушка" in one.get("/imports/").text
        for (game_id,) in reviewed:
            assert "accuracy" in one.get(f"/games/{game_id}/review/").text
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
