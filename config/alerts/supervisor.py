"""The parent of several workers runs no duties, yet it alone knows when one of them has died."""

import threading
import time
from contextlib import suppress

from django.db import connection

from config.alerts import errors
from config.status import recording
from core.refusals import DATABASE_DOWN


def report_its_errors() -> None:
    threading.Thread(target=_keep_reporting, name="alerts", daemon=True).start()


def _keep_reporting() -> None:
    while True:
        time.sleep(errors.LOOK_EVERY)
        errors.send_due()
        with suppress(*DATABASE_DOWN):
            recording.add_counts()
        # The database's connections are for the workers.
        connection.close()
        connection.close_pool()  # type: ignore[attr-defined]
