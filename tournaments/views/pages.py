"""The list of events, an event's page and its projector, and the downloads."""

from http import HTTPStatus

from csp.constants import SELF
from csp.decorators import csp_replace
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from accounts.views.files import streamed
from core.network import site_of
from core.refusals import Refusal
from games.board.fragments import current_language
from games.notation import write_records
from games.play.views.refusals import explains_refusals, is_partial, reader_id
from games.records.views import UTN
from tournaments.display import exports, other_pages, snapshot
from tournaments.display.viewer import Viewer
from tournaments.models import OPEN, Tournament
from tournaments.queries import lookup
from tournaments.views import classroom

MAX_IN_A_LIST = 20
MAX_PAST_CLASSES = 10
# Seconds between reloads of a page without JavaScript. A player has a first move to make.
REFRESH_FOR_A_PLAYER = 3
REFRESH_FOR_OTHERS = 10
PAGE_NUMBERS = {str(number): number for number in range(1, 100)}


@require_safe
@never_cache
def event_list(request: HttpRequest) -> HttpResponse:
    past = Paginator(lookup.finished(), MAX_IN_A_LIST).get_page(request.GET.get("page"))
    context: dict[str, object] = {"past": past}
    if past.number == 1:
        own = []
        if me := current_player(request):
            # No other list leads back to a class's event.
            classes = lookup.of_player(me.id).filter(private=True).exclude(status__in=OPEN)
            own = [*lookup.of_player(me.id).filter(status__in=OPEN)[:MAX_IN_A_LIST]]
            context["past_classes"] = classes[:MAX_PAST_CLASSES]
        listed = [tournament.id for tournament in own]
        context |= {
            "own": own,
            "running": lookup.running().exclude(pk__in=listed)[:MAX_IN_A_LIST],
            "upcoming": lookup.upcoming().exclude(pk__in=listed)[:MAX_IN_A_LIST],
        }
    return render(request, "tournaments/list.html", context)


def visible_event(request: HttpRequest, tournament_id: str) -> Tournament:
    return lookup.find(tournament_id, reader_id(request))


@require_safe
@never_cache
@explains_refusals
def show(request: HttpRequest, tournament_id: str) -> HttpResponse:
    if private := classroom.event_to_join(request, tournament_id):
        return classroom.join_form(request, private)
    if classroom.is_first_invitation(request, tournament_id):
        return redirect("tournaments:join", tournament_id)
    return event_page(request, visible_event(request, tournament_id))


@require_safe
@never_cache
@explains_refusals
def projector(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return event_page(request, visible_event(request, tournament_id), is_projector=True)


@require_safe
@never_cache
@xframe_options_sameorigin
@csp_replace({"frame-ancestors": [SELF]})
def status_frame(request: HttpRequest) -> HttpResponse:
    """Without JavaScript, this iframe links to the player's next game from any page."""
    me = current_player(request)
    return render(
        request, "tournaments/status_frame.html", other_pages.banner_context(me) if me else {}
    )


def event_page(
    request: HttpRequest,
    tournament: Tournament,
    *,
    is_projector: bool = False,
    refusal: Refusal | None = None,
) -> HttpResponse:
    me = current_player(request)
    number = PAGE_NUMBERS.get(request.GET.get("page", ""), 1)
    viewer = Viewer(me, current_language(), number, is_projector)
    panel = viewer.read_panel(tournament)
    if "follow" in request.GET and not tournament.days_a_move and panel.seat and panel.seat.game_id:
        return redirect("game", panel.seat.game_id)
    parts = {"panel": viewer.render_panel(panel)}
    parts |= viewer.render_parts(snapshot.for_page(tournament))
    if is_partial(request):
        return HttpResponse("".join(parts.values()) + (other_pages.render_banner(me) if me else ""))
    context = {
        "tournament": tournament,
        "panel": panel,
        "parts": parts,
        "page": number,
        "socket": f"tournaments/{tournament.id}/{'projector' if is_projector else number}",
        "polls": refusal is None,
        "link": site_of(request) + tournament.invitation_path,
        "refresh": REFRESH_FOR_A_PLAYER if panel.seat or is_projector else REFRESH_FOR_OTHERS,
    }
    if refusal:
        context |= {"refusal_message": refusal.message, "code": refusal.code}
    template = "tournaments/projector.html" if is_projector else "tournaments/event.html"
    return render(request, template, context, status=refusal.status if refusal else HTTPStatus.OK)


@require_safe
def standings_csv(request: HttpRequest, tournament_id: str) -> StreamingHttpResponse:
    tournament = get_object_or_404(lookup.visible_to(reader_id(request)), pk=tournament_id)
    lines = exports.write_standings(tournament)
    return streamed(request, lines, f"kletka-{tournament.id}.csv", "text/csv; charset=utf-8")


@require_safe
def games_utn(request: HttpRequest, tournament_id: str) -> StreamingHttpResponse:
    tournament = get_object_or_404(lookup.visible_to(reader_id(request)), pk=tournament_id)
    text = write_records(exports.records(tournament, site_of(request)))
    return streamed(request, text, f"kletka-{tournament.id}.utn", UTN)
