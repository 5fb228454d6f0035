"""Release 1.0.0, taken from git, as a yardstick for today's code."""

import subprocess
from pathlib import Path

COMMIT = "c0b3577"
ROOT = Path(__file__).parent.parent


def export(folder: Path, *paths: str) -> None:
    """Put these paths of the release, or all of it, into the folder."""
    archive = folder / "release.tar"
    subprocess.run(["git", "archive", "--output", archive, COMMIT, *paths], cwd=ROOT, check=True)
    subprocess.run(["tar", "-xf", archive], cwd=folder, check=True)
