import subprocess
import sys
from pathlib import Path

import psutil

from tests.support.servers import MANAGE, clean_env

PUPPET = Path(__file__).with_name("puppet.py")


def puppet(habit, from_turn=1, log=None):
    """Its command."""
    return [sys.executable, "-S", str(PUPPET), habit, str(from_turn), *([str(log)] if log else [])]


def logged(log, start=""):
    lines = log.read_text().splitlines() if log.exists() else []
    return [line.removeprefix(start) for line in lines if line.startswith(start)]


def still_running(log):
    """The processes that a puppet has logged: itself, and its children."""
    pids = [int(line) for line in logged(log) + logged(log, "start ") if line.isdigit()]
    assert pids
    return [pid for pid in pids if _is_running(pid)]


def _is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def kletka(*arguments, env=None, **options):
    """Starts the command, with all that it prints in `stdout`."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    command = [*MANAGE, *map(str, arguments)]
    return subprocess.Popen(command, env=clean_env(env), text=True, **streams | options)
