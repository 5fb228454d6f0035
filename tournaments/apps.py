from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        from accounts.signals import guest_logged_in
        from core import cleanup, periodic
        from games import signals
        from games.models import register_origin
        from tournaments import personal_data, sockets
        from tournaments.display import other_pages, snapshot
        from tournaments.models import ORIGIN
        from tournaments.queries.lookup import on_checking_audience
        from tournaments.services import (
            codes,
            receivers,
            scheduling,
            seasons,
            seating,
            timers,
            transfers,
        )

        register_origin(ORIGIN, seating.POLICY)
        signals.checking_audience.connect(on_checking_audience)
        guest_logged_in.connect(transfers.on_guest_logged_in)
        personal_data.register()
        signals.finding_event_link.connect(other_pages.event_link_of)
        signals.rendering_banners.connect(other_pages.render_banner)
        signals.game_ended.connect(receivers.on_game_ended)
        signals.game_voided.connect(receivers.on_game_voided)
        signals.site_was_down.connect(timers.on_outage)
        periodic.sleep.wake_for(timers.due_times)
        periodic.register("run tournaments", timers.advance_all, every=1, executor=timers.executor)
        periodic.register(
            "schedule series", scheduling.schedule_all, every=30, executor=timers.executor
        )
        periodic.register("cancel unstarted tournaments", timers.cancel_unstarted, every=3600)
        periodic.register("score seasons", seasons.store_all_scores, every=5)
        cleanup.register("clear expired codes", codes.delete_expired)
        periodic.register_async("show tournaments", sockets.refresh, every=0.5)
        # A large event's snapshot takes megabytes. Those in use are read again.
        periodic.register("drop tournament snapshots", snapshot.shared_part.cache_clear, every=60)
