"""The periodic tasks of this app, which every server process runs."""

from django.conf import settings

from core import periodic
from core.concurrency import executors
from games.analysis.idle_reviewer import IdleReviewer
from games.analysis.reviewer import Reviewer
from games.browse.explorer import counting
from games.computer.player import Computer
from games.lobby import seeks
from games.lobby import sockets as lobby
from games.moderation import flags
from games.moderation.voiding import void_games
from games.play.services import endings
from games.play.sockets import subscriptions
from games.play.timing import due, first_moves, presence, reminders
from games.play.timing.heartbeat import Heartbeat, deadlines
from games.records import import_jobs
from games.records.import_jobs import import_games


def register() -> None:
    heartbeat = Heartbeat()
    periodic.sleep.wake_for(due.times)
    periodic.sleep.wake_for(heartbeat.due_times)
    periodic.register_async("keep time", heartbeat.tick, every=0.2)
    periodic.register("end overdue games", endings.end_overdue, every=0.2, executor=deadlines)
    periodic.register(
        "wait for first moves", first_moves.extend_under_load, every=1, executor=deadlines
    )
    periodic.register("see who has left", presence.expire, every=1, executor=deadlines)
    periodic.register_async("catch up on missed pushes", subscriptions.catch_up, every=1.5)
    periodic.register_async("renew presence", subscriptions.renew_presence, every=3)

    periodic.register("pair players", seeks.pair_waiting, every=1)
    periodic.register("forget lapsed seeks", seeks.delete_expired, every=10)
    periodic.register_async("list who is waiting", lobby.refresh_waiting, every=0.5)
    periodic.register_async("show live games", lobby.refresh_playing, every=2)

    periodic.register_async("move for the computer", Computer().play, every=1)
    periodic.register_async("chart games", Reviewer(charted=False).run, every=1)
    for number in range(1, settings.ENGINE_WORKERS + 1):
        periodic.register_async(f"review games ({number})", Reviewer(charted=True).run, every=1)
    if settings.IDLE_REVIEWS:
        periodic.register_async("review rated games", IdleReviewer().run, every=10)

    periodic.register_async("import games", import_games, every=0.5)
    periodic.register(
        "forget old imports", import_jobs.delete_old, every=3600, executor=executors.slow_executor
    )

    periodic.register_async("void games", void_games, every=1)
    periodic.register("count openings", counting.count_finished_games, every=1)
    periodic.register(
        "flag ratings", flags.check_ratings, every=5, executor=executors.slow_executor
    )
    periodic.register(
        "send reminders", reminders.send_due, every=60, executor=executors.slow_executor
    )
