"""Compiles with numba, and keeps the machine code out of the installed package."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

OPTIONS: dict[str, Any] = {
    "_nrt": False,
    "error_model": "numpy",
    "forceinline": True,
    "no_cfunc_wrapper": True,
}


def _cache_folder() -> Path | None:
    """A folder that takes files, or None. Left to itself, numba would write beside the source."""
    # numba notices a change to a function's own file, but not to the files of those it calls.
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    try:
        root = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("kletka"))
        folder = root / f"engine-{hashlib.sha256(sources).hexdigest()[:12]}"
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, RuntimeError):
        return None
    return folder


CACHE_FOLDER = _cache_folder()


def clear_cache() -> None:
    for path in CACHE_FOLDER.rglob("*.nb[ci]") if CACHE_FOLDER else ():
        path.unlink(missing_ok=True)


def compiled(function: Function) -> Function:
    """Compile a function that allocates nothing, and so needs no reference counts."""
    config: Any = numba.config
    usual_folder, config.CACHE_DIR = config.CACHE_DIR, str(CACHE_FOLDER or "")
    try:
        return cast(Function, numba.njit(cache=bool(CACHE_FOLDER), **OPTIONS)(function))
    finally:
        config.CACHE_DIR = usual_folder
