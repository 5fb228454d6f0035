from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from accounts import signals
        from games import carry_over, periodic, personal_data
        from games.analysis import idle_reviewer
        from games.computer import services as computer
        from games.computer.levels import options_in
        from games.moderation import account_changes
        from games.signals import finding_computer_options, game_ended, rematch_requested

        periodic.register()
        personal_data.register()
        finding_computer_options.connect(options_in)
        game_ended.connect(idle_reviewer.on_game_ended)
        rematch_requested.connect(computer.on_rematch_requested)
        signals.account_closed.connect(account_changes.withdraw_from_play)
        signals.account_renamed.connect(account_changes.refresh_pages)
        signals.guest_logged_in.connect(carry_over.on_guest_logged_in)
        signals.declaring_bot.connect(account_changes.on_declaring_bot)
