"""Compiles with numba, and keeps the machine code out of the installed package."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from games.engine.cache import CACHE_FOLDER

Function = TypeVar("Function", bound=Callable[..., Any])

OPTIONS: dict[str, Any] = {"error_model": "numpy", "forceinline": True}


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
