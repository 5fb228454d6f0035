"""Run on either version's code: makes each request that it reads, and prints its CPU seconds."""

import gc
import json
import sys
import time
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from django.apps import apps
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.test import Client, RequestFactory
from django.utils import timezone
from django.utils.crypto import get_random_string

site = get_wsgi_application()


@cache
def headers_of(player_id: int) -> dict[str, str]:
    """What the browser of somebody who is logged in sends."""
    client = Client()
    client.force_login(apps.get_model("accounts.Player").objects.get(pk=player_id))
    session, token = client.cookies["sessionid"].value, get_random_string(32)
    return {
        "host": "localhost",
        "accept-encoding": "gzip",
        "accept-language": "en-GB,en;q=0.9",
        "cookie": f"sessionid={session}; csrftoken={token}; timezone=Europe/London",
    }


def do_duties(*, lobby_is_watched: bool) -> None:
    """What a server does by the clock, whether or not anybody asks for a page."""
    # The release has no shared parts.
    if find_spec("games.display.lobby"):
        for part in import_module("games.display.lobby").PARTS:
            if lobby_is_watched and not part.is_watched:
                part.reread()
            part.is_watched = lobby_is_watched
    import_module("games.services.outages").stamp(timezone.now())


def cost(address: str, player_id: int) -> float:
    environ = RequestFactory().get(address, headers=headers_of(player_id)).environ
    start = time.process_time()
    response = site(environ, lambda *_status_and_headers: None)  # type: ignore[arg-type]
    response.close()
    seconds = time.process_time() - start
    if response.status_code != 200:
        sys.exit(f"{address} answered {response.status_code}")
    return seconds


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    # As `serve` does, in both versions.
    gc.freeze()
    for line in sys.stdin:
        address, player_id, lobby_is_watched = json.loads(line)
        headers_of(player_id)
        do_duties(lobby_is_watched=lobby_is_watched)
        print(cost(address, player_id), flush=True)
