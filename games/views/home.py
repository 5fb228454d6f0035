from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from games.queries import lobby
from games.rules import LADDERS
from games.rules.clock import PRESETS
from games.views.refusals import is_partial


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    me = current_player(request)
    own_games = lobby.games_of(me.id) if me else []
    if is_partial(request):
        return render(request, "games/home/own_games.html", {"own_games": own_games})
    context = {
        "own_games": own_games,
        "open_games": lobby.open_games(),
        "live_games": lobby.live_games(),
        "ladders": LADDERS,
        "presets": PRESETS,
    }
    return render(request, "games/home.html", context)
