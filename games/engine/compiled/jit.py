"""Compiles with numba, and keeps the machine code out of the installed package."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

OPTIONS: dict[str, Any] = {"error_model": "numpy", "forceinline": True}

# numba notices a change to a function's own file, but not to the files of those it calls.
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_ROOT = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("kletka"))
CACHE_FOLDER = _ROOT / f"engine-{hashlib.sha256(_SOURCES).hexdigest()[:12]}"


def clear_cache() -> None:
    for path in CACHE_FOLDER.rglob("*.nb[ci]"):
        path.unlink(missing_ok=True)


def compiled(function: Function) -> Function:
    config: Any = numba.config
    usual = config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES
    # With its other locators, numba would fall back on writing beside the source.
    config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = str(CACHE_FOLDER), "UserProvidedCacheLocator"
    try:
        return cast(Function, numba.njit(cache=True, **OPTIONS)(function))
    except RuntimeError:  # The folder cannot be written.
        return cast(Function, numba.njit(**OPTIONS)(function))
    finally:
        config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = usual
