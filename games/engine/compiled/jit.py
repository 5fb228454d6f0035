"""Compiles with numba, and keeps the machine code out of the installed package."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from games.engine.cache import CACHE_FOLDER

Function = TypeVar("Function", bound=Callable[..., Any])


def clear_cache() -> None:
    for path in CACHE_FOLDER.rglob("*.nb[ci]"):
        path.unlink(missing_ok=True)


def compiled_apart(function: Function) -> Function:
    """For long or seldom used code, which is not worth copying into each caller."""
    return compiled(function, inline=False)


def compiled(function: Function, *, inline: bool = True) -> Function:
    """Compile a function that allocates nothing, and so needs no reference counts."""
    options: dict[str, Any] = {
        "_nrt": False,
        "error_model": "numpy",
        "forceinline": inline,
        "no_cfunc_wrapper": True,
    }
    config: Any = numba.config
    usual = config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES
    # With its other locators, numba would fall back on writing beside the source.
    config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = str(CACHE_FOLDER), "UserProvidedCacheLocator"
    try:
        return cast(Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # The folder cannot be written.
        return cast(Function, numba.njit(**options)(function))
    finally:
        config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = usual
