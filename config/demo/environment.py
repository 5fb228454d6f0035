"""Keeps the demo apart from the real site. It runs before the settings are read."""

import os
import sys
from pathlib import Path

from config import data_dir
from config.environment import setting

MARKER = "this-is-a-demo"
PUBLIC = ("KLETKA_URL", "KLETKA_PROXIES")
# Every other variable of the site is dropped, so that a new one cannot lead to the real data.
KEPT = ("KLETKA_DEBUG", "KLETKA_LOG_LEVEL", "KLETKA_ENGINE_WORKERS")


def isolate() -> None:
    for name in PUBLIC:
        if setting(name, str):
            sys.exit(f"The demo is not for a public address. Unset {name}, or leave out --demo.")
    folder = _own_folder()
    for name in list(os.environ):
        if name.startswith(("KLETKA_", "DATABASE_URL", "REDIS_URL")) and name not in KEPT:
            del os.environ[name]
    os.environ["KLETKA_DATA_DIR"] = str(folder)
    # A line for each request would push the passwords off the screen.
    os.environ.setdefault("KLETKA_LOG_LEVEL", "error")
    for name in ("COMPILE_AHEAD", "IDLE_REVIEWS", "RATE_LIMITS"):
        os.environ[f"KLETKA_{name}"] = "off"


def _own_folder() -> Path:
    """Beside the real site's folder, and never one that holds anything but a demo."""
    real = setting("KLETKA_DATA_DIR", data_dir.locate, data_dir.DEFAULT)
    folder = Path(f"{os.path.normpath(real)}-demo")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if any(folder.iterdir()) and not (folder / MARKER).exists():
            sys.exit(f"{folder} holds files that are not the demo's. Set another KLETKA_DATA_DIR.")
        (folder / MARKER).touch()
    except OSError as error:
        sys.exit(f"The demo cannot use {folder}: {error.strerror}. Set another KLETKA_DATA_DIR.")
    return folder
