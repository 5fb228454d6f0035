"""The folder that holds whatever a site writes."""

import contextlib
import os
import secrets
import sys
import tempfile
from pathlib import Path


def prepare(text: str) -> Path:
    try:
        folder = Path(text).expanduser().absolute()
    except RuntimeError:
        raise ValueError("its ~ names no home folder") from None
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        sys.exit(f"KLETKA_DATA_DIR cannot be made at {folder}: {error.strerror}.")
    return folder


def stored_secret_key(folder: Path) -> str:
    """The site's key, generated on first use and readable by its owner alone."""
    path = folder / "secret_key"
    try:
        if not path.exists():
            _generate_key(path)
        key = path.read_text().strip()
    except OSError as error:
        sys.exit(f"KLETKA_DATA_DIR cannot hold the secret key {path}: {error.strerror}.")
    return key or sys.exit(f"The secret key {path} is empty. Delete it to get a new one.")


def _generate_key(path: Path) -> None:
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(secrets.token_urlsafe(50))
        draft.flush()
        os.fsync(draft.fileno())
        # Two processes may start at once: a link appears whole, and only the first one does.
        with contextlib.suppress(FileExistsError):
            os.link(draft.name, path)
