from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        from accounts.notices import register as register_notices
        from core import duties
        from games import signals
        from games.models import register_origin
        from tournaments import notices, personal_data
        from tournaments.models import ORIGIN
        from tournaments.services import results, seating, timers

        register_origin(ORIGIN, seating.POLICY)
        register_notices(notices.BEGUN, notices.OVER)
        personal_data.register()
        signals.game_ended.connect(results.on_game_ended)
        signals.game_voided.connect(results.on_game_voided)
        signals.site_was_down.connect(timers.on_outage)
        duties.register("run tournaments", timers.advance_all, every=1, lane=timers.lane)
