from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from accounts import notices, signals
        from games.display import personal_data
        from games.display.notices import KINDS
        from games.live import duties, game
        from games.services import deletion, moderation

        duties.register()
        game.register_actions()
        personal_data.register()
        deletion.register()
        notices.register(*KINDS)
        signals.account_closed.connect(moderation.on_account_closed)
        signals.declaring_bot.connect(moderation.on_declaring_bot)
