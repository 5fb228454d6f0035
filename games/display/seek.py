from django.urls import reverse

from games.models import Seek
from games.queries.lobby import live_game_of


def page_after(wish: Seek | None, player_id: int) -> str | None:
    """Where a player goes once their seek is over, or None while it waits."""
    if wish:
        return reverse("game", args=[wish.game_id]) if wish.game_id else None
    # Sitting down to any other live game ends a seek too.
    running = live_game_of(player_id)
    return running.get_absolute_url() if running else reverse("home")
