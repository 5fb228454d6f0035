from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PuzzlesConfig(AppConfig):
    name = "puzzles"
    verbose_name = _("Puzzles")

    def ready(self) -> None:
        from games.display import lobby
        from puzzles import api, personal_data

        api.register()
        lobby.register_card("puzzles/daily_card.html")
        personal_data.register()
