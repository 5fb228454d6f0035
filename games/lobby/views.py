"""The home page, the lobby, seeks, and the form for a new game."""

import re
from http import HTTPStatus

from csp.constants import SELF
from csp.decorators import csp_replace
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import current_player, ensure_player
from accounts.models import Player
from accounts.views.redirects import redirect_back
from core.refusals import Refusal
from core.sockets.fragments import render_redirect
from games.computer import progress
from games.computer import services as computer_games
from games.computer.views import to_running_game
from games.engine.levels import LEVELS
from games.lobby import queries, seeks, shared_parts
from games.lobby.display import page_after, render_offers, render_search_banner, search_context
from games.lobby.forms import NewGameForm
from games.lobby.last_choice import LastChoice, read_pool
from games.models import Game, Origin
from games.models.game import ID_PATTERN
from games.play.display.event_link import render_banners
from games.play.display.inbox import render_notices
from games.play.queries import busy
from games.play.starting import invitations, pairing_limits, solo
from games.play.views.refusals import acting_player, explains_refusals, is_partial, reader_id
from games.rules.clock import MOST_DAYS, PRESETS

GAMES_PER_PAGE = 24
MOST_OWN_GAMES = 50
ANY_POOL = "any"
# For a request that names none. The form suggests the player's own.
DEFAULT_LEVEL = 3
DEFAULTS = {
    "rules": "ultimate",
    "opponent": "link",
    "minutes": "7",
    "increment": "3",
    "days": "3",
}


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    me = current_player(request)
    unfinished = queries.games_of(me.id) if me else []
    own_games = unfinished[:MOST_OWN_GAMES]
    if is_partial(request):
        return render(request, "games/lobby/home.html#own_games", {"own_games": own_games})
    choice = LastChoice.of(request)
    usual = choice.terms(rated=bool(me and me.kind == Player.Kind.ACCOUNT and not choice.casual))
    is_bot = me is not None and me.kind == Player.Kind.BOT
    step = (progress.next_step if is_bot else progress.home_offer)(me, usual.rules)
    context = {
        "own_games": own_games,
        # These save site/socket.html its query.
        "running": busy.most_urgent(unfinished),
        "knows_running": True,
        "parts": _shared_parts(request),
        "choice": choice,
        "usual": usual,
        "step": step,
        "offers_solo": isinstance(step, progress.SoloOffer),
        "solo_rules": progress.solo_rules(usual.rules),
        "plays_solo": any(game.origin == Origin.SOLO for game in own_games),
    }
    return render(request, "games/lobby/home.html", context)


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    """The pools, and the ways to play that the home page leaves out."""
    me, choice = current_player(request), LastChoice.of(request)
    usual = choice.terms(rated=bool(me and not choice.casual and queries.may_play_rated(me)))
    context = {"parts": _shared_parts(request), "choice": choice, "usual": usual}
    return render(request, "games/lobby/lobby.html", context)


@require_safe
@never_cache
def being_played(request: HttpRequest) -> HttpResponse:
    page = Paginator(queries.being_played(), GAMES_PER_PAGE).get_page(request.GET.get("page"))
    template = "games/lobby/being_played.html"
    if is_partial(request):
        template += "#games"
    return render(request, template, {"page": page, "games": queries.readable(page)})


@require_safe
@never_cache
def updates(request: HttpRequest) -> HttpResponse:
    """What a socket would push, for a page that cannot open it. `?socket=` is its path."""
    me, socket = current_player(request), request.GET.get("socket", "")
    parts: list[str] = []
    if socket == "/ws/lobby/":
        parts += _shared_parts(request).values()
    if me:
        viewed = re.fullmatch(f"/ws/games/({ID_PATTERN})/", socket)
        game_id = viewed[1] if viewed else ""
        parts += [render_notices(me, game_id), render_banners(me, game_id)]
    return HttpResponse("".join(parts))


@require_POST
@explains_refusals
def begin_seek(request: HttpRequest) -> HttpResponse:
    # “Look again” has no form of its own, and gives the terms in the query.
    fields = request.GET if "pool" in request.GET else request.POST
    pool, choice = fields.get("pool", ""), LastChoice.of(request)
    rated, bots = "rated" in fields, "bots" in fields
    # A missing tick means “no rated games” only if the form had the checkbox.
    casual = "asks_rated" in request.POST and not rated
    terms = choice.terms(rated=rated) if pool == ANY_POOL else read_pool(pool, rated=rated)
    me = ensure_player(request)
    # The first of two clicks may have found a game already.
    if running := busy.game_of(me.id):
        return redirect(running)
    if pool == ANY_POOL:
        # Somebody who must wait for rated games gets a casual one.
        if rated and pairing_limits.wait_after_aborts(me.id, timezone.now()):
            terms = terms._replace(rated=False)
        seeks.play_now(terms, by=me, accepts_bots=bots, rated_too=not casual)
    else:
        seeks.seek(terms, by=me, accepts_bots=bots)
        choice = choice._replace(pool=f"{terms.rules} {terms.clock}")
    if "asks_rated" in request.POST:
        choice = choice._replace(casual=casual)
    response = redirect("seek")
    choice._replace(bots=bots).store(response)
    return response


@require_POST
@explains_refusals
def join_seek(request: HttpRequest, seek_id: int) -> HttpResponse:
    me = ensure_player(request)
    if running := busy.game_of(me.id):
        return redirect(running)
    seeks.join(seek_id, by=me)
    return redirect("seek")


@require_safe
@never_cache
def waiting_page(request: HttpRequest) -> HttpResponse:
    me = current_player(request)
    seek = seeks.renew(me.id) if me else None
    if url := page_after(seek, me.id) if me else reverse("home"):
        # The page reloaded itself, so there is no script to say why it has gone.
        if "refresh" in request.GET and url == reverse("home"):
            messages.warning(request, gettext("Your search for an opponent has stopped."))
        return HttpResponse(render_redirect(url)) if is_partial(request) else redirect(url)
    assert seek
    if is_partial(request):
        return HttpResponse(render_offers(seek))
    context = {**search_context(seek), "step": progress.next_step(me, seek.rules)}
    return render(request, "games/lobby/seek.html", context)


@require_safe
@never_cache
@xframe_options_sameorigin
@csp_replace({"frame-ancestors": [SELF]})
def seek_status(request: HttpRequest) -> HttpResponse:
    """Renews the seek of a page with no socket: a script polls it, or an iframe reloads."""
    me = current_player(request)
    seek = seeks.for_page(me, request.path) if me else None
    if is_partial(request):
        return HttpResponse(render_search_banner(seek))
    return render(request, "games/lobby/seek_frame.html", {"search": search_context(seek)})


@require_POST
@explains_refusals
def cancel_seek(request: HttpRequest) -> HttpResponse:
    seeks.cancel(acting_player(request).id)
    if is_partial(request):
        return HttpResponse(render_search_banner(None))
    return redirect_back(request, reverse("home"))


def _shared_parts(request: HttpRequest) -> dict[str, SafeString]:
    return shared_parts.render_all(
        request.LANGUAGE_CODE, reader_id(request), shared_parts.max_age()
    )


@require_http_methods(["GET", "HEAD", "POST"])
@explains_refusals
def new_game(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        me = current_player(request)
        is_for_computer = request.GET.get("opponent") == "computer"
        is_solo = is_for_computer and "rated" in request.GET
        level_for = progress.solo_level if is_solo else progress.own_level
        suggested = {
            "rated": not is_for_computer and _may_be_rated(me, request.GET.get("name", "")),
            "level": str(level_for(me, DEFAULTS["rules"])),
        }
        return _form_page(request, NewGameForm(initial=DEFAULTS | suggested | request.GET.dict()))
    form = NewGameForm(request.POST)
    if not form.is_valid():
        return _form_page(request, form, HTTPStatus.BAD_REQUEST)
    try:
        return redirect(_create_game(form, ensure_player(request)))
    except solo.AlreadyPlaying as refusal:
        return to_running_game(request, refusal)
    except Refusal as refusal:
        form.add_error(None, refusal.message)
        return _form_page(request, form, refusal.status)


def _may_be_rated(me: Player | None, opponent_name: str) -> bool:
    """The form starts as rated only where that would not be refused."""
    if me is None or not queries.may_play_rated(me):
        return False
    return not Player.objects.named(opponent_name).filter(kind=Player.Kind.BOT).exists()


def _create_game(form: NewGameForm, me: Player) -> Game:
    data = form.cleaned_data
    if data["opponent"] == "computer":
        terms, level = form.terms(), data["level"]
        if level is None:
            is_solo = computer_games.is_for_solo_ladder(terms, me)
            level = progress.solo_level(me, terms.rules) if is_solo else DEFAULT_LEVEL
        return computer_games.start(terms, level, by=me, side=data["side"])
    side, by_lot = data["side"], data["opening"] == "lot"
    if data["opponent"] == "player":
        return invitations.challenge(form.terms(), data["invitee"], by=me, side=side, by_lot=by_lot)
    in_lobby = data["opponent"] == "lobby"
    return invitations.invite(form.terms(), by=me, in_lobby=in_lobby, side=side, by_lot=by_lot)


def _form_page(
    request: HttpRequest, form: NewGameForm, status: int = HTTPStatus.OK
) -> HttpResponse:
    me = current_player(request)
    context = {
        "form": form,
        "running": busy.game_of(me.id) if me else None,
        "presets": PRESETS,
        "day_counts": range(1, MOST_DAYS + 1),
        "levels": LEVELS,
    }
    return render(request, "games/lobby/new_game.html", context, status=status)
