"""The bots that could take a challenge now."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from accounts import online
from accounts.following import seen_online
from accounts.models import Player
from games.models import EventCursor, Rating
from games.rules import BOTS_LADDER

MOST_LISTED = 100
# A bot's socket saves its `EventCursor` this often.
CURSOR_SAVED_EVERY = timedelta(minutes=1)


class OnlineBot(NamedTuple):
    player: Player
    # None before its first rated game.
    rating: Rating | None


def online_bots() -> list[OnlineBot]:
    """The strongest first."""
    # Its owner's browser makes a bot online too, but only its socket keeps its cursor fresh.
    fresh = EventCursor.objects.filter(
        sent_until__gt=timezone.now() - CURSOR_SAVED_EVERY - online.LEASE
    )
    ids = seen_online(fresh.values_list("player", flat=True))
    played = Rating.objects.filter(ladder=BOTS_LADDER, player__in=ids).exclude(last_played_at=None)
    ratings = {rating.player_id: rating for rating in played}
    bots = [OnlineBot(bot, ratings.get(bot.id)) for bot in Player.objects.filter(pk__in=ids)]
    bots.sort(key=lambda bot: (-bot.rating.value if bot.rating else 0, bot.player.name_key))
    return bots[:MOST_LISTED]
