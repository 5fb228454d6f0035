"""Starts and wakes the periodic tasks under any ASGI server, or no game would time out."""

import os
import sys
from contextlib import nullcontext

from django.core.management import CommandError

from config.asgi_middleware.asgi_types import Application, Receive, Scope, Send
from config.sqlite.lock import lock_database
from core import periodic
from games.play.timing import heartbeat

# Monitoring asks for these around the clock.
PATHS_THAT_DO_NOT_WAKE = {"/healthz", "/metrics"}


def start_or_exit() -> None:
    try:
        lock_database()
    except CommandError as error:
        print(error, file=sys.stderr, flush=True)
        os._exit(1)  # An ASGI server would log an exception, and go on serving.
    periodic.start()


async def stop() -> None:
    periodic.stop()
    await heartbeat.record_stop()


def start_periodic_tasks(application: Application) -> Application:
    """Starts them at the lifespan event or, if the server sends none, at the first request."""

    async def middleware(scope: Scope, receive: Receive, send: Send) -> None:
        start_or_exit()
        is_visit = scope["type"] != "lifespan" and scope["path"] not in PATHS_THAT_DO_NOT_WAKE
        with periodic.sleep.visit() if is_visit else nullcontext():
            await application(scope, receive, send)

    return middleware


async def answer_lifespan(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await stop()
    await send({"type": "lifespan.shutdown.complete"})
