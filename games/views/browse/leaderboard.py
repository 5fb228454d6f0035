from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts import following
from accounts.guests import current_player
from games.queries.leaderboard import ACTIVE_DAYS, own_ladder
from games.rules import ALL_LADDERS
from games.views.browse.forms import LeaderboardForm


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    form = LeaderboardForm(request.GET)
    status = 200 if form.is_valid() else 400
    me = current_player(request)
    board = form.leaderboard(own_ladder(me.id) if me and "ladder" not in request.GET else None)
    page = board.page(form.cleaned_data.get("page") or 1)
    context = {
        "form": form,
        "board": board,
        "page": page,
        "ladders": ALL_LADDERS,
        "active_days": ACTIVE_DAYS,
    }
    listed = [row.rating.player_id for row in page.standings if row.rating.pk]
    if me and me.id not in listed and (own := board.standing_of(me.id)):
        own_page = board.page_with(own.rating, own.rank)
        context["own_above" if own_page < page.number else "own_below"] = own
        context["own_page"] = own_page
        listed.append(me.id)
    context["online"] = following.seen_online(listed)
    return render(request, "games/browse/leaderboard.html", context, status=status)
