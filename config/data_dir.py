"""The folder that holds whatever a site writes."""

import contextlib
import errno
import os
import secrets
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_data_dir

# The wheel carries templates/, static/ and locale/ inside this package.
PACKAGE_DIR = Path(__file__).resolve().parent
INSTALLED = (PACKAGE_DIR / "static").is_dir()
BASE_DIR = PACKAGE_DIR if INSTALLED else PACKAGE_DIR.parent
DEFAULT = user_data_dir("kletka") if INSTALLED else str(BASE_DIR / "data")
KEY_FILE = "secret_key"


def locate(text: str) -> Path:
    try:
        return Path(text).expanduser().absolute()
    except RuntimeError:
        raise ValueError("its ~ names no home folder") from None


def prepare(text: str) -> Path:
    folder = locate(text)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        sys.exit(f"KLETKA_DATA_DIR cannot be made at {folder}: {error.strerror}.")
    return folder


def stored_secret_key(folder: Path) -> str:
    """The site's key, generated on first use and readable by its owner alone."""
    path = folder / KEY_FILE
    try:
        if not path.exists():
            # Two processes may start at once: a link appears whole, and only the first one does.
            with contextlib.suppress(FileExistsError):
                write_key(path, secrets.token_urlsafe(50), place=os.link)
        key = path.read_text().strip()
    except OSError as error:
        sys.exit(f"KLETKA_DATA_DIR cannot hold the secret key {path}: {error.strerror}.")
    return key or sys.exit(f"The secret key {path} is empty. Delete it to get a new one.")


def write_key(path: Path, key: str, place: Callable[[Path, Path], None] = os.replace) -> None:
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, KEY_FILE)
        draft.touch(mode=0o600)
        draft.write_text(key)
        sync(draft)
        place(draft, path)
    sync(path.parent)


def sync(path: Path) -> None:
    """Puts a file's contents, or a folder's list of names, on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno != errno.EINVAL:  # Some shared folders cannot be synced.
            raise
    finally:
        os.close(descriptor)
