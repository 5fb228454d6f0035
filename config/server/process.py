"""Sets up a long-running process: its memory allocator, garbage collector and file limit."""

import contextlib
import ctypes
import gc
import platform
import resource

M_ARENA_MAX = -8
# macOS refuses "unlimited", and anything above its OPEN_MAX.
OPEN_FILE_LIMITS = (10_240, 1_048_576)


def share_one_arena() -> None:
    """glibc gives each thread a heap, and what is freed in one is of no use to the others.

    Python runs one thread at a time, so sharing costs nothing. Call it before threads start.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def freeze_loaded_objects() -> None:
    """What is loaded by now stays; a full collection that walked it would pause every game."""
    gc.freeze()


def raise_open_file_limit() -> None:
    """Every player online holds a socket, and the usual limit is 1,024 or less."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in OPEN_FILE_LIMITS:
        if hard != resource.RLIM_INFINITY:
            wanted = min(wanted, hard)
        if wanted > soft:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
