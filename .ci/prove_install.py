"""Installs the wheel, then the git commit, and plays a whole game on each from an empty folder."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from games.rules import replay
from tests.support.servers import ROOT, Kletka, clean_env, wait_until
from tests.support.visitor import Visitor


def main():
    with tempfile.TemporaryDirectory(prefix="kletka-install-") as name:
        scratch = Path(name)
        venv = scratch / "venv"
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
        pip(venv, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT)
        (wheel,) = scratch.glob("kletka-*.whl")
        for label, source in [("wheel", wheel), ("git", f"git+{ROOT.as_uri()}")]:
            pip(venv, "install", source)
            prove(venv, home=scratch / label)
            pip(venv, "uninstall", "--yes", "kletka")
            print(f"The {label} install plays a whole game, with styles, Russian and the computer.")


def pip(venv, *arguments):
    command = [venv / "bin/pip", "--quiet", "--disable-pip-version-check", *arguments]
    subprocess.run(command, check=True, env=clean_env({"PYTHONPATH": ""}))


def prove(venv, home):
    home.mkdir()
    installed = files_in(venv)
    # An empty variable counts as absent: the site must find the user's folder by itself.
    unset = ["KLETKA_DATA_DIR", "PYTHONPATH", "XDG_DATA_HOME", "XDG_CACHE_HOME"]
    env = dict.fromkeys(unset, "") | {"HOME": home}
    with Kletka(env, command=[venv / "bin/kletka"]) as site:
        player = Visitor(site).sign_up("newcomer")
        check_styles_and_russian(player)
        play_the_computer(player)
        assert site.manage("backup").returncode == 0
        assert site.stop() == 0
        assert "Traceback" not in site.log, site.log
        assert [path.name for path in site.folder.iterdir()] == ["log"]
    assert list(home.rglob("kletka.sqlite3")), "The database is not in the user's data folder."
    written = files_in(venv) ^ installed
    assert not written, f"Serving changed the installed files: {sorted(written)}"


def files_in(folder):
    return {(path, path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()}


def check_styles_and_russian(player):
    page = player.get("/", {"Accept-Language": "ru"}).text
    files = re.findall(r'"(/static/[^"#]+)', page)
    assert any(path.endswith(".css") for path in files), "The home page names no styles."
    for path in files:
        assert player.get(path).status == 200, f"{path} is missing."
    # Django and allauth bring Russian of their own, but not for this page.
    rules = player.get("/rules/", {"Accept-Language": "ru"}).text
    assert len(re.findall("[а-яё]+", rules)) > 100, "The rules are not in Russian."


def play_the_computer(player):
    # The top level under these rules searches, and so needs the compiled engine and its weights.
    game_id = player.new_game(rules="closed", opponent="computer", level=8, side="x")

    def our_turn_or_the_end():
        game = player.game(game_id)
        return game if game["status"] != "playing" or len(game["moves"]) % 2 == 0 else None

    while (game := wait_until(our_turn_or_the_end, seconds=180))["status"] == "playing":
        move = next(iter(replay("closed", game["moves"]).legal_moves()))
        page = player.post(f"/games/{game_id}/move/", move=move, ply=len(game["moves"]))
        assert page.status == 200, page.text
    assert (game["status"], game["ending"]) == ("finished", "board"), game


if __name__ == "__main__":
    main()
