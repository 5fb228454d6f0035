"""What docs/api.md shows, typed into a shell."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from games.models import Game
from games.notation import read_records
from tests.api.programs import Program, make_bot
from tests.support.servers import ROOT, clean_env

pytestmark = pytest.mark.slow

MANUAL = (ROOT / "docs/api.md").read_text()


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


def shape(output):
    """Without what differs from run to run."""
    output = re.sub(r"/games/\w+/", "/games/ID/", output)
    output = re.sub(r"(Won|Lost|Drew) as [XO]", "RESULT", output)
    return re.sub(r"[-+]?(\d[\d.]*\d|\d|\binf\b)", "N", output)


@pytest.fixture
def shell(tmp_path):
    (tmp_path / "mybot.py").write_text(blocks("python")[0])
    (tmp_path / "kletka").symlink_to(ROOT / "manage.py")
    path = os.pathsep.join([str(tmp_path), str(Path(sys.executable).parent), os.environ["PATH"]])
    env = clean_env({"PATH": path, "no_proxy": "*", "KLETKA_DATA_DIR": tmp_path / "data"})

    def run(script):
        done = subprocess.run(
            ["sh", "-ec", script],
            cwd=tmp_path,
            env=env,
            capture_output=True,
            text=True,
            timeout=240,
        )
        assert (done.returncode, done.stderr) == (0, "")
        assert not (tmp_path / "data").exists()
        return done.stdout

    return run


def test_program_gets_a_rating(live_site, shell):
    account = Program(make_bot("my_bot"))
    script = blocks("sh")[0].replace("http://127.0.0.1:8000", live_site.url)
    output = shell(script.replace("kletka_...", account.token))

    assert shape(output) == shape(blocks("text")[0])
    game, standing = Game.objects.get(), account.get("me").json()["ratings"]["bots"]
    assert (game.rules, game.rated, game.ending, standing["games"]) == (
        "closed-most",
        True,
        "board",
        1,
    )
    assert f"Rating {standing['rating']}? ({standing['rating'] - 1200:+})." in output
    assert f"{live_site.url}/games/{game.id}/" in output


def test_match_is_scored_and_saved(shell, tmp_path):
    assert shape(shell(blocks("sh")[1])) == shape(blocks("text")[1])
    assert len(read_records((tmp_path / "games.utn").read_bytes())) == 10
