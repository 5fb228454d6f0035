"""Mails the errors that were logged, gathered into few mails."""

import socket
from datetime import timedelta

from django.conf import settings

from config.alerts import collecting, sending, turns
from config.alerts.collecting import Error

LOOK_EVERY = 10
BETWEEN_MAILS = timedelta(minutes=10)
SAME_ERROR_AGAIN_AFTER = timedelta(hours=6)


def send_due() -> None:
    collecting.drop([key for key in collecting.unsent() if turns.is_taken(key)])
    errors = collecting.unsent()
    if errors and turns.take("errors", BETWEEN_MAILS) and sending.send("Errors", _body(errors)):
        for key in errors:
            turns.take(key, SAME_ERROR_AGAIN_AFTER)
        collecting.drop(errors)


def _body(errors: dict[str, Error]) -> str:
    parts = [
        f"Seen {error.times}× since {error.first_at:%Y-%m-%d %H:%M:%S} UTC. {error.description}"
        for error in errors.values()
    ]
    hours = SAME_ERROR_AGAIN_AFTER // timedelta(hours=1)
    ending = (
        f"The log on {socket.gethostname()} has the details. None of these is mailed again for "
        f"{hours} hours.\n{settings.SITE_URL}/status/\n"
    )
    return "\n\n".join([*parts, ending])
