from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from accounts import signals
        from games.live import duties, game
        from games.services import moderation

        duties.register()
        game.register_actions()
        signals.account_closed.connect(moderation.on_account_closed)
        signals.declaring_bot.connect(moderation.on_declaring_bot)
