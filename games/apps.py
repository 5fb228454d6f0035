from django.apps import AppConfig
from django.db.models import OuterRef
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from accounts import concerns, notices, signals
        from games.display import personal_data
        from games.display.notices import KINDS
        from games.live import duties, game
        from games.models import Game, Seek, Status
        from games.queries import fairness
        from games.services import deletion, moderation

        duties.register()
        game.register_actions()
        personal_data.register()
        deletion.register()
        notices.register(*KINDS)
        reader, playing = OuterRef("pk"), Game.with_private.filter(status=Status.PLAYING)
        concerns.register("seek", Seek.objects.filter(player=reader))
        # Apart, so that each is read from its index.
        concerns.register("game", playing.filter(x=reader))
        concerns.register("game", playing.filter(o=reader))
        invitations = Game.with_private.filter(creator=reader, status=Status.WAITING)
        concerns.register("invitation", invitations, only_on="home")
        concerns.register("abort", fairness.recent_aborts(reader), only_on="home")
        signals.account_closed.connect(moderation.on_account_closed)
        signals.account_renamed.connect(moderation.on_account_renamed)
        signals.declaring_bot.connect(moderation.on_declaring_bot)
