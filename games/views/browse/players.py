from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from accounts import following
from accounts.guests import current_player
from accounts.models import Player
from games.display.rating_chart import RatingChart, rating_chart
from games.engine.levels import LEVELS
from games.queries import profiles
from games.queries.archive import Filters, finished_games
from games.queries.players import player_named, players_starting_with
from games.views.refusals import is_partial

RECENT_GAMES = 8


@require_safe
@vary_on_headers("HX-Request")
def find(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("name", "").strip()
    context = {"typed": typed, "found": players_starting_with(typed)}
    template = "found_players" if is_partial(request) else "players"
    return render(request, f"games/browse/{template}.html", context)


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    if not (player := player_named(name)):
        raise Http404
    if name != player.username:
        return redirect("player", player.username)
    context = {
        "player": player,
        "ladders": [(record, _chart(player, record)) for record in profiles.ladder_records(player)],
        "is_online": bool(following.seen_online([player.id])),
        "levels": LEVELS,
        "beaten": profiles.levels_beaten(player.id),
        "running": profiles.running_games(player.id),
        "recent": finished_games(Filters(player.id), size=RECENT_GAMES),
    }
    me = current_player(request)
    if me and me != player:
        context["my_score"] = profiles.score_against(me.id, player.id)
        context["is_blocked"] = me.blocks_made.filter(blocked=player).exists()
        context["is_followed"] = me.follows.filter(followed=player).exists()
    return render(request, "games/browse/profile.html", context)


def _chart(player: Player, record: profiles.LadderRecord) -> RatingChart | None:
    if record.rating is None:
        return None
    return rating_chart(profiles.rating_history(player.id, record.ladder))
