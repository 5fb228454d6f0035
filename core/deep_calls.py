"""Room on the interpreter's stack for work that goes deep, as templates within templates do.

CPython keeps its frames in chunks of 16 KB. It maps a chunk when a call crosses into it, and unmaps
it when that call returns. A loop that happens to straddle a border pays for that on every turn: a
leaderboard took 1,100 page faults, and twice its CPU. A large frame gets a chunk of the next power
of two, and the frames above it use the rest.
"""

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")

# In pointers. The memory is only reserved, until frames reach it.
_ROOM = 2**15


def with_room(work: Callable[..., T], *args: Any) -> T:
    return work(*args)


with_room.__code__ = with_room.__code__.replace(co_stacksize=_ROOM)
