from django.http import HttpRequest

from accounts import limits
from accounts.guests import current_player


def asker(request: HttpRequest) -> int | str:
    """Whose share of the engine a request uses up."""
    player = current_player(request)
    return player.id if player else limits.address_of(request)
