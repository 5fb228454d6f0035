from django import template

from accounts.models import Player
from games.models import FarmingFlag

register = template.Library()


@register.inclusion_tag("games/browse/rating_check.html")
def rating_check_note(player: Player) -> dict[str, object]:
    """For the player's own eyes: everybody else sees only the “?”."""
    flags = FarmingFlag.objects.open().filter(rating__player=player)
    return {"ladders": flags.values_list("rating__ladder", flat=True)}
