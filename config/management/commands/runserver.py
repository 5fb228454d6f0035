import os
from typing import Any

from channels.routing import get_default_application
from django.core.management import CommandError
from django.core.management.commands import runserver

from config.server.greeting import greet
from config.server.listener import listen
from config.server.site_server import SiteServer
from config.sqlite.lock import lock_database


class Command(runserver.Command):
    help = "Serves the site as `serve` does, and restarts when its code changes."

    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        self.check(display_num_errors=True)
        self.check_migrations()
        try:
            listener = listen(self.addr, int(self.port))
            lock_database()
        except CommandError as error:
            self.stderr.write(str(error))
            os._exit(1)  # The reloader runs this in a thread, which sys.exit would merely end.
        greet(self.stdout, listener)
        SiteServer(get_default_application(), listener).run()
