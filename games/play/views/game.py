"""A game's page, which is its invitation, its board and its replay in turn."""

from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from csp.constants import SELF
from csp.decorators import csp_replace
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import current_player, ensure_player
from accounts.models import Player
from accounts.notices.services import Bell
from core.concurrency import admission, arrivals
from core.network import site_of
from core.refusals import Refusal
from core.sockets.fragments import render_redirect
from games.board.fragments import current_language
from games.board.labels import plain_name, rules_name
from games.board.pointers import Pointer
from games.models import Game, Phrase, Status
from games.models.privacy import NICKNAMED
from games.play import phrases
from games.play.display.aids import aids_for, is_against_first_levels, losing_moves
from games.play.display.event_link import EventLink, event_link_of
from games.play.display.game import GameScreen
from games.play.display.snapshot import Snapshot
from games.play.queries import busy
from games.play.services import moves, offers
from games.play.services.actions import ACTIONS, OFFER_ACTIONS
from games.play.starting import invitations, pairing_limits
from games.play.timing import presence
from games.play.timing.clocks import clocks_after
from games.play.views.refusals import acting_player, explains_refusals, game_or_404, is_partial
from games.rules import Move

# How often a page without JavaScript reloads. Both are shorter than a presence lease.
REFRESH_WHILE_WAITING = 2
REFRESH_ON_OWN_TURN = 8
WATCH_FOR_A_REMATCH = timedelta(minutes=2)
# Longer than either reload, so that the first page to show the result redirects to the event.
JUST_ENDED = timedelta(seconds=15)
RESULT_SHOWN_FOR = 4


class Invitation(NamedTuple):
    """What the page of a waiting game tells its viewer about joining."""

    # What joining would be answered with.
    refusal: Refusal | None
    would_be_casual: bool
    creator_is_away: bool
    is_on_hold: bool
    # The game whose clock would run on while the viewer played this one.
    running: Game | None


@require_safe
@never_cache
def show(request: HttpRequest, game_id: str) -> HttpResponseBase:
    me = current_player(request)
    game = _open(request, game_id)
    if "status_frame" in request.GET:
        return _status_frame(request, game)
    screen = _screen(game, me, _chosen_ply(request, game))
    parts = screen.fragments()
    if me and _has_phrases(game, screen, me):
        parts |= phrases.phrase_fragments(game.id, me)
    if is_partial(request):
        return _joined(parts)
    event = event_link_of(game)
    context: dict[str, object] = {
        "game": game,
        "title": " – ".join(map(plain_name, screen.game.players)) or rules_name(game.rules),
        "played_at": game.ended_at or timezone.now(),
        "event": event,
        "parts": parts,
        "refresh": _redirect_to_event(game, screen, event) or _refresh_seconds(game, screen),
        "link": site_of(request) + game.get_absolute_url(),
        "picture": _picture_url(game),
        "shares_link": _shares_link(game, me) and "sent" not in request.GET,
        "has_sent_link": _shares_link(game, me) and "sent" in request.GET,
        "asks_to_resign": request.GET.get("ask") == "resign" and _may_resign(game, screen),
        "aids": aids_for(me, game, screen.game, in_event=bool(event)),
        "risky": _risky_move(screen, request.GET.get("risky")),
        "offer": _invitation_for(me, game),
    }
    if screen.side and screen.is_playing and game.has_live_clock and admission.is_overloaded():
        # The board is sent first. The socket brings the notifications later.
        context["bell"] = Bell()
    return render(request, "games/play/game.html", context)


@require_POST
@explains_refusals
def join(request: HttpRequest, game_id: str) -> HttpResponse:
    unrated = request.POST.get("unrated") == "on"
    return redirect(invitations.join(game_id, by=ensure_player(request), unrated=unrated))


@require_POST
@explains_refusals
def move(request: HttpRequest, game_id: str) -> HttpResponse:
    me = acting_player(request)
    text, ply = moves.read_move(request.POST.get("move"), request.POST.get("ply"))
    if "warn" in request.POST and "anyway" not in request.GET:
        screen = _screen(game_or_404(request, game_id), me)
        if ply == screen.ply and _risky_move(screen, text):
            return redirect(reverse("game", args=[game_id], query={"risky": text}))
    game = moves.play(game_id, text, ply, by=me, arrived_at=arrivals.time_of(request))
    return _after_action(request, game, me)


@require_POST
@explains_refusals
def act(request: HttpRequest, game_id: str, action: str) -> HttpResponse:
    me = acting_player(request)
    if action in OFFER_ACTIONS:
        game = OFFER_ACTIONS[action](game_id, by=me, intent=offers.read_intent(request.GET.dict()))
    else:
        game = ACTIONS[action](game_id, by=me)
    if is_partial(request) and game.id != game_id:
        return HttpResponse(render_redirect(game.get_absolute_url()))
    return _after_action(request, game, me)


@require_POST
@explains_refusals
def say(request: HttpRequest, game_id: str) -> HttpResponse:
    me = acting_player(request)
    return _after_phrase(request, phrases.say(game_id, request.POST.get("phrase", ""), by=me), me)


@require_POST
@explains_refusals
def mute(request: HttpRequest, game_id: str) -> HttpResponse:
    me = acting_player(request)
    return _after_phrase(
        request, phrases.mute(game_id, request.POST.get("muted") == "on", by=me), me
    )


def _open(request: HttpRequest, game_id: str) -> Game:
    """Read the game, and record the arrival of a player who takes part in it."""
    game, me = game_or_404(request, game_id), current_player(request)
    if me and presence.takes_part(game, me.id):
        # A full database can still show the game.
        with suppress(OperationalError):
            return presence.arrive(presence.Visit(game_id, me.id))
    return game


def _picture_url(game: Game) -> str:
    """Messengers keep a picture by its address, whatever the headers say."""
    version = {} if game.is_over else {game.status: game.ply}
    return reverse("game_preview", args=[game.id], query=version)


def _status_frame(request: HttpRequest, game: Game) -> HttpResponseBase:
    """Without JavaScript, this frame reloads to say when an opponent has joined.

    It is the one page that may be framed, and only by this site.
    """

    @xframe_options_sameorigin
    @csp_replace({"frame-ancestors": [SELF]})
    def framed(request: HttpRequest) -> HttpResponse:
        context = {"game": game, "refresh": REFRESH_WHILE_WAITING}
        return render(request, "games/play/status_frame.html", context)

    return framed(request)


def _after_action(request: HttpRequest, game: Game, me: Player) -> HttpResponse:
    if (seat := game.seat_of(me.id)) and seat.away_since:
        game = presence.arrive(presence.Visit(game.id, me.id))
    return _joined(_screen(game, me).fragments()) if is_partial(request) else redirect(game)


def _screen(game: Game, me: Player | None, ply: int | None = None) -> GameScreen:
    snapshot = Snapshot.of(game, timezone.now(), for_players=bool(me and game.seat_of(me.id)))
    if ply is not None and game.is_over:
        timers = snapshot.timers._replace(clocks=clocks_after(game, ply))
        snapshot = snapshot._replace(timers=timers)
    side = snapshot.side_of(me.id if me else None)
    return GameScreen(snapshot, side, current_language(), ply)


def _joined(fragments: dict[str, SafeString]) -> HttpResponse:
    return HttpResponse("".join(fragments.values()))


def _chosen_ply(request: HttpRequest, game: Game) -> int | None:
    """The earlier position that `?ply=` names, if it names one."""
    earlier = {str(ply): ply for ply in range(game.ply)}
    return earlier.get(request.GET.get("ply", ""))


def _risky_move(screen: GameScreen, move: str | None) -> Pointer | None:
    """The move, if this player is to be warned of it."""
    if move and screen.is_own_turn and is_against_first_levels(screen.game):
        return Pointer(Move.parse(move), "bad") if move in losing_moves(screen.present) else None
    return None


def _refresh_seconds(game: Game, screen: GameScreen) -> int | None:
    if game.ended_at is None:
        return REFRESH_ON_OWN_TURN if screen.is_own_turn else REFRESH_WHILE_WAITING
    may_rematch = screen.side and not game.rematch_id and screen.shown_ply is None
    is_recent = timezone.now() - game.ended_at < WATCH_FOR_A_REMATCH
    is_expected = is_recent or game.rematch_offer == screen.side
    return REFRESH_ON_OWN_TURN if may_rematch and is_expected else None


def _redirect_to_event(game: Game, screen: GameScreen, event: EventLink | None) -> str | None:
    has_just_ended = game.ended_at and timezone.now() - game.ended_at < JUST_ENDED
    return (
        f"{RESULT_SHOWN_FOR}; url={event.url}" if event and screen.side and has_just_ended else None
    )


def _shares_link(game: Game, me: Player | None) -> bool:
    # Whoever posts a live game has seconds for the first move, so their whole page must reload.
    is_urgent = game.policy.in_lobby and game.has_live_clock
    is_open = game.status == Status.WAITING and game.invitee_id is None and not is_urgent
    return is_open and me is not None and me.id == game.creator_id


def _has_phrases(game: Game, screen: GameScreen, me: Player) -> bool:
    """A waiting game becomes a running one without a reload, so its creator's page is ready."""
    if game.status == Status.WAITING:
        return me.id == game.creator_id
    readers = (*Phrase.READERS, NICKNAMED)
    return bool(screen.side) and all(each.kind in readers for each in screen.game.players)


def _may_resign(game: Game, screen: GameScreen) -> bool:
    return bool(screen.side) and screen.is_playing and game.both_have_moved


def _after_phrase(request: HttpRequest, game: Game, me: Player) -> HttpResponse:
    return (
        HttpResponse(phrases.render_phrases(game.id, me)) if is_partial(request) else redirect(game)
    )


def _invitation_for(me: Player | None, game: Game) -> Invitation | None:
    if game.status != Status.WAITING:
        return None
    other_id = game.invitee_id or (me.id if me else None)
    return Invitation(
        # A visitor would join as a new guest.
        refusal=_why_cannot_join(me or Player(id=0, kind=Player.Kind.GUEST), game),
        would_be_casual=bool(
            other_id and pairing_limits.would_be_casual(game, other_id, timezone.now())
        ),
        creator_is_away=game.has_live_clock and not presence.is_present(game, game.creator_id),
        is_on_hold=invitations.is_on_hold(game),
        running=busy.game_of(me.id) if me else None,
    )


def _why_cannot_join(player: Player, game: Game) -> Refusal | None:
    try:
        invitations.check_may_join(game, player, timezone.now())
    except Refusal as refusal:
        return refusal
    return None
