"""The number of this release, which is written only in pyproject.toml."""

import tomllib
from functools import cache
from importlib import metadata
from pathlib import Path

_PACKAGE_DIR = Path(__file__).resolve().parent


@cache
def version() -> str:
    # Only the wheel has this folder. A checkout may be newer than a copy that is installed too.
    if (_PACKAGE_DIR / "static").is_dir():
        return metadata.version("kletka")
    project = tomllib.loads((_PACKAGE_DIR.parent / "pyproject.toml").read_text("utf-8"))
    return str(project["project"]["version"])
