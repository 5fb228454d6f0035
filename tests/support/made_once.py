"""Files that are slow to make, such as a migrated database, and that many tests copy."""

import fcntl
import os
import shutil
import tempfile
from pathlib import Path

# The first process of a run owns the folder. pytest's workers and the benchmarks inherit it.
if "TESTS_MADE_ONCE" not in os.environ:
    _owned = tempfile.TemporaryDirectory(prefix="kletka-made-once-")
    os.environ["TESTS_MADE_ONCE"] = _owned.name
ROOT = Path(os.environ["TESTS_MADE_ONCE"])


def made_once(fill):
    """A folder filled by `fill(folder)`, in whichever of the run's processes asks first."""
    folder = ROOT / fill.__name__
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            draft = folder.with_suffix(".draft")
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            fill(draft)
            draft.rename(folder)
    return folder
