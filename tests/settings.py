"""The site's own settings, on a database that no other test run shares."""

import os
import tempfile

_data_dir = tempfile.TemporaryDirectory(prefix="kletka-tests-")
os.environ["KLETKA_DATA_DIR"] = _data_dir.name

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

# A file, not memory: threads and a real daphne must see the same rows.
DATABASES["default"]["TEST"] = {
    "NAME": str(DATA_DIR / "test.sqlite3")
    if "sqlite" in DATABASES["default"]["ENGINE"]
    else f"test_kletka_{os.getpid()}"
}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
