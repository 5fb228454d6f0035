"""Plays a whole game on the lowest versions that requirements.txt allows, on both databases."""

import subprocess
import sys
import tempfile
from pathlib import Path

from prove_install import check_styles_and_russian, play_the_computer

from tests.support.servers import ROOT, Kletka, Postgres, Redis
from tests.support.visitor import Visitor


def main():
    with tempfile.TemporaryDirectory(prefix="kletka-lowest-") as venv:
        uv = [sys.executable, "-m", "uv", "--quiet"]
        subprocess.run([*uv, "venv", "--python", sys.executable, venv], check=True)
        lowest = ["--resolution", "lowest-direct", "--requirements", ROOT / "requirements.txt"]
        subprocess.run([*uv, "pip", "install", "--python", venv, *lowest], check=True)
        command = [Path(venv, "bin/python"), ROOT / "manage.py"]
        prove(command, {})
        with Postgres() as postgres, Redis() as redis:
            prove(command, {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url})
    print("The lowest allowed versions play a whole game, on SQLite and on PostgreSQL.")


def prove(command, env):
    with Kletka(env, command=command) as site:
        player = Visitor(site).sign_up("newcomer")
        check_styles_and_russian(player)
        for path in ("/healthz", "/api/openapi.json"):
            assert player.get(path).status == 200, site.log
        with player.socket("/ws/lobby/") as lobby:
            assert lobby.recv(timeout=60)
        play_the_computer(player)
        assert site.stop() == 0
        assert "Traceback" not in site.log, site.log


if __name__ == "__main__":
    main()
