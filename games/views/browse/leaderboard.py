from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from games.queries.leaderboard import ACTIVE_DAYS, page_of
from games.rules import LADDERS
from games.views.browse.forms import LeaderboardForm


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    form = LeaderboardForm(request.GET)
    status = 200 if form.is_valid() else 400
    board = form.leaderboard()
    page = board.page(form.cleaned_data.get("page") or 1)
    context = {
        "form": form,
        "board": board,
        "page": page,
        "ladders": LADDERS,
        "active_days": ACTIVE_DAYS,
    }
    me = current_player(request)
    is_on_page = me and any(row.rating.player_id == me.id for row in page.standings)
    if me and not is_on_page and (own := board.standing_of(me.id)):
        own_page = page_of(own.rank)
        context["own_above" if own_page < page.number else "own_below"] = own
        context["own_page"] = own_page
    return render(request, "games/browse/leaderboard.html", context, status=status)
