"""The leaderboard, the archive, profiles, followed players and bots."""

from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import replace_url

from accounts import following, tokens
from accounts.forms import BotWithTokenForm
from accounts.guests import current_player, ensure_player
from accounts.models import Block, Follow, Player
from accounts.staff import account_status
from accounts.views.redirects import redirect_back
from core.exists import row_exists
from core.network import site_of
from games.browse import leaderboard_table
from games.browse.forms import ArchiveForm, LeaderboardForm
from games.browse.queries import profiles
from games.browse.queries.archive import LIST_FIELDS, Filters, finished_games
from games.browse.queries.bots import online_bots
from games.browse.queries.following import friends_card_context, friends_of, usual_terms
from games.browse.queries.leaderboard import ACTIVE_DAYS, Leaderboard, most_played_ladder
from games.browse.queries.players import player_named, players_starting_with
from games.browse.rating_chart import rating_chart
from games.computer.progress import levels_beaten
from games.engine.levels import LEVELS
from games.models import FarmingFlag, Terms
from games.play.views.refusals import acting_player, explains_refusals, is_partial
from games.rules import ALL_LADDERS, BOTS_RULES

RECENT_GAMES = 8
BOT_CHALLENGE = Terms(BOTS_RULES, "5+3")
TOKEN_NAME = "kletka bot"


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    form = LeaderboardForm(request.GET)
    status = 200 if form.is_valid() else 400
    me = current_player(request)
    board = form.leaderboard(
        most_played_ladder(me.id) if me and "ladder" not in request.GET else None
    )
    if name := form.cleaned_data.get("player"):
        return _redirect_to_page_of(name, board)
    page = board.page(form.cleaned_data.get("page") or 1)
    shown = [row.rating.player_id for row in page]
    # The reader's own row is pinned above or below a page that does not list them.
    own = board.standing_of(me) if me and me.id not in shown else None
    sections = leaderboard_table.sections(board, page, own, me.id if me else None)
    context = {
        "form": form,
        "board": board,
        "page": page,
        "own": own,
        "sections": sections,
        "is_anybody_online": any(row.is_online for each in sections for row in each.rows),
        "ladders": ALL_LADDERS,
        "active_days": ACTIVE_DAYS,
    }
    return render(request, "games/browse/leaderboard.html", context, status=status)


def _redirect_to_page_of(name: str, board: Leaderboard) -> HttpResponse:
    """A link to a player's rank comes here, so that the linking page need not find its page."""
    player = player_named(name)
    standing = board.standing_of(player) if player else None
    page = board.page_number_of(standing.rating, standing.rank) if standing else 1
    active = {"active": "on"} if board.active else {}
    return redirect(reverse("leaderboard", query={"ladder": board.ladder, **active, "page": page}))


@require_safe
@vary_on_headers("HX-Request")
def archive(request: HttpRequest) -> HttpResponse:
    form = ArchiveForm(request.GET)
    chosen = {field.name: field.data for field in form.visible_fields() if field.data}
    address = f"{request.path}?{urlencode(chosen)}".removesuffix("?")
    context = {
        "form": form,
        "first_page": address,
        "is_filtered": bool(chosen),
        # The heading names the players. Any other filter shows only in the open form.
        "show_filters": bool(form.errors or chosen.keys() - {"player", "opponent"}),
    }
    if form.is_valid():
        context["page"] = finished_games(
            form.filters(), form.cleaned_data["cursor"], only=LIST_FIELDS
        )
        context["player"] = form.cleaned_data["player"]
        context["opponent"] = form.cleaned_data["opponent"]
    if is_partial(request):
        # Always 200, or htmx would not show what is wrong with a filter.
        return replace_url(render(request, "games/browse/archive.html#results", context), address)
    return render(request, "games/browse/archive.html", context, status=400 if form.errors else 200)


@require_safe
@vary_on_headers("HX-Request")
def find_players(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("name", "").strip()
    context = {"typed": typed, "found": players_starting_with(typed)}
    if is_partial(request):
        return render(request, "games/browse/players.html#found", context)
    return render(request, "games/browse/players.html", context)


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = _player_or_404(name)
    if name != player.username:
        return redirect("player", player.username)
    career = profiles.career_of(player)
    running = profiles.running_games(player.id) if career.is_playing else []
    context = {
        "player": player,
        "ladders": [(record, rating_chart(record.history)) for record in career.ladders],
        "is_online": bool(following.seen_online([player.id])),
        "levels": LEVELS,
        "beaten": levels_beaten(player.id),
        "running": running,
        "recent": finished_games(Filters(player.id), size=RECENT_GAMES, only=LIST_FIELDS),
    }
    me = current_player(request)
    if me == player:
        # Only the player is told of a flag. Everybody else sees just the “?”.
        flags = FarmingFlag.objects.holding().filter(rating__player=player)
        context["flagged_ladders"] = flags.values_list("rating__ladder", flat=True)
    elif me:
        context["my_score"] = profiles.score_against(me.id, player.id)
        context["is_blocked"] = row_exists(Block, blocker_id=me.id, blocked_id=player.id)
        context["is_followed"] = row_exists(Follow, follower_id=me.id, followed_id=player.id)
    return render(request, "games/browse/profile.html", context)


@require_safe
@vary_on_headers("HX-Request")
def friends(request: HttpRequest) -> HttpResponse:
    me = current_player(request)
    everybody = friends_of(me.id) if me else []
    online = [friend for friend in everybody if friend.is_online]
    context = {
        "online": online,
        "away": everybody[len(online) :],
        "terms": usual_terms(me.id) if me and online else None,
    }
    if is_partial(request):
        return render(request, "games/browse/following.html#lists", context)
    return render(request, "games/browse/following.html", context)


@require_safe
def friends_card(request: HttpRequest) -> HttpResponse:
    return render(
        request, "games/browse/following.html#card", friends_card_context(current_player(request))
    )


@require_POST
@explains_refusals
def follow(request: HttpRequest, name: str) -> HttpResponse:
    me, other = acting_player(request), _player_or_404(name)
    following.follow(other, by=me)
    messages.success(request, _("You now follow %(name)s.") % {"name": other.username})
    return redirect_back(request, reverse("player", args=[other.username]))


@require_POST
@explains_refusals
def unfollow(request: HttpRequest, name: str) -> HttpResponse:
    me, other = acting_player(request), _player_or_404(name)
    following.unfollow(other, by=me)
    messages.success(request, _("You no longer follow %(name)s.") % {"name": other.username})
    return redirect_back(request, reverse("player", args=[other.username]))


def _player_or_404(name: str) -> Player:
    if player := player_named(name):
        return player
    raise Http404


@require_safe
@never_cache
def bots(request: HttpRequest) -> HttpResponse:
    return _bots_page(request, BotWithTokenForm(initial={"seed": tokens.new_seed}))


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def become_bot(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("bots")
    player, form = ensure_player(request), BotWithTokenForm(request.POST)
    if form.is_valid():
        try:
            with transaction.atomic():
                secret = tokens.issue_once(player, TOKEN_NAME, form.cleaned_data["seed"])
                account_status.declare_bot(player)
        except ValidationError as refusal:
            form.add_error(None, refusal)
        else:
            # No redirect: the secret would have to wait in the session, which is stored.
            context = {"secret": secret, "site": site_of(request)}
            return render(request, "games/browse/bot_ready.html", context)
    return _bots_page(request, form, HTTPStatus.BAD_REQUEST)


def _bots_page(request: HttpRequest, form: BotWithTokenForm, status: int = 200) -> HttpResponse:
    me = current_player(request)
    context = {
        "bots": online_bots(),
        "terms": BOT_CHALLENGE,
        "form": form,
        "has_rating": bool(me and most_played_ladder(me.id)),
        "site": site_of(request),
    }
    return render(request, "games/browse/bots.html", context, status=status)
