from functools import partial

from django.apps import AppConfig
from django.core.management import call_command


class CoreConfig(AppConfig):
    name = "core"

    def ready(self) -> None:
        from core import duties, lanes
        from core.quotas import census

        duties.register("count sockets", census.carry_over, every=1, lane=lanes.visits)
        clear_sessions = partial(call_command, "clearsessions")
        duties.register("clear old sessions", clear_sessions, every=24 * 3600, lane=lanes.slow)
