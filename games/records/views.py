"""Downloads of games and of the leaderboard, and the pages of imported games."""

from http import HTTPStatus

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import get_conditional_response, patch_cache_control
from django.utils.http import quote_etag
from django.utils.translation import gettext
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.guests import current_player, ensure_player
from accounts.views.files import saved_as, streamed
from core import limits
from core.network import site_of
from core.refusals import Refusal, as_refusal
from games.board.fragments import current_language
from games.board.grid import render_board
from games.board.replay import render_moves, render_steps
from games.browse.forms import ArchiveForm, LeaderboardForm
from games.models import ImportedGame, ImportJob
from games.notation import write_record, write_records
from games.notation.decoding import MOST_MEGABYTES
from games.notation.drafts import MOST_GAMES
from games.play.views.refusals import game_or_404, is_partial
from games.records import import_jobs, imports, queries
from games.records.convert import record_of, record_of_import
from games.records.forms import ImportForm
from games.records.preview.card import Card
from games.records.preview.position import site_png
from games.records.spreadsheet import write_leaderboard
from games.rules import Move, position_after

# Not for ever: a player may yet delete their account, and with it their name.
PREVIEW_LIFETIME = 3600
PER_PAGE = 20
MOST_TAGS = 30
UTN = "text/plain; charset=utf-8"


@require_safe
def game_record(request: HttpRequest, game_id: str) -> HttpResponse:
    game = game_or_404(request, game_id)
    return _utn_file(write_record(record_of(game, site_of(request))), f"kletka-{game.id}.utn")


@require_safe
def player_records(request: HttpRequest, name: str) -> StreamingHttpResponse:
    form = ArchiveForm({**request.GET.dict(), "player": name})
    if not (form.is_valid() and (player := form.cleaned_data["player"])):
        raise Http404
    site = site_of(request)
    records = (record_of(game, site) for game in queries.finished_games(form.filters()))
    return streamed(request, write_records(records), f"kletka-{player.username}.utn", UTN)


@require_safe
def leaderboard_csv(request: HttpRequest) -> StreamingHttpResponse:
    form = LeaderboardForm(request.GET)
    if not form.is_valid():
        raise Http404
    board = form.leaderboard()
    lines, name = write_leaderboard(board.everyone()), f"kletka-leaderboard-{board.ladder}.csv"
    return streamed(request, lines, name, "text/csv; charset=utf-8")


@require_safe
def game_preview(request: HttpRequest, game_id: str) -> HttpResponse:
    game = game_or_404(request, game_id)
    card = Card.of(game)
    etag = quote_etag(card.digest())
    response = get_conditional_response(request, etag)
    if response is None:
        limits.spend("export", limits.address_of(request))
        response = HttpResponse(card.png(), content_type="image/png")
    response["ETag"] = etag
    for_whom = {"private" if game.audience else "public": True}
    patch_cache_control(response, **for_whom, max_age=PREVIEW_LIFETIME if game.is_over else 0)
    return response


@require_safe
@cache_control(public=True, max_age=PREVIEW_LIFETIME)
def site_preview(request: HttpRequest) -> HttpResponse:
    return HttpResponse(site_png(current_language()), content_type="image/png")


def own_imports(request: HttpRequest) -> QuerySet[ImportedGame]:
    me = current_player(request)
    return me.imports.all() if me else ImportedGame.objects.none()


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def imports_page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _overview(request)
    try:
        _count_attempt(request)
    except limits.LimitExceeded as exceeded:
        # Unbound, so that nothing is read, but what was pasted is not lost.
        messages.error(request, exceeded.message)
        return _page(request, ImportForm(initial=request.POST.dict()), as_refusal(exceeded).status)
    form = ImportForm(request.POST, request.FILES)
    if not form.is_valid():
        return _page(request, form, HTTPStatus.BAD_REQUEST)
    try:
        return _import(request, form)
    except Refusal as refusal:
        form.refuse(refusal.message)
        return _page(request, form, refusal.status)


@require_safe
@never_cache
def import_progress(request: HttpRequest) -> HttpResponse:
    if not is_partial(request):
        return redirect("imports")
    job = _own_job(request)
    if not (job and job.is_running):
        return HttpResponseClientRefresh()
    return render(request, "games/records/imports.html#progress", {"job": job})


@require_POST
def cancel_import(request: HttpRequest) -> HttpResponse:
    if (me := current_player(request)) and import_jobs.cancel(me):
        messages.info(request, gettext("The import is cancelled. Nothing was added."))
    return redirect("imports")


@require_safe
@never_cache
def download_imports(request: HttpRequest) -> StreamingHttpResponse:
    me = current_player(request)
    records = map(record_of_import, queries.imported_games(me.id) if me else ())
    return streamed(request, write_records(records), "kletka-imports.utn", UTN)


@require_http_methods(["GET", "HEAD", "POST"])
def delete_imports(request: HttpRequest) -> HttpResponse:
    games = own_imports(request)
    if request.method != "POST":
        return render(request, "games/records/delete_imports.html", {"count": games.count()})
    imports.delete_games(games)
    messages.success(request, gettext("Your imported games are deleted."))
    return redirect("imports")


def _import(request: HttpRequest, form: ImportForm) -> HttpResponse:
    me = ensure_player(request)
    if form.records is None:
        notation, rules = form.cleaned_data["notation"], form.cleaned_data["rules"]
        import_jobs.queue(form.source, by=me, notation=notation, rules=rules)
        return redirect("imports")
    ids, summary = imports.store_new(form.records, by=me)
    messages.success(request, summary)
    return redirect("imported_game", ids[0]) if len(ids) == 1 else redirect("imports")


def _own_job(request: HttpRequest) -> ImportJob | None:
    me = current_player(request)
    return ImportJob.objects.filter(owner=me).defer("packed_source").first() if me else None


def _overview(request: HttpRequest) -> HttpResponse:
    job, form = _own_job(request), ImportForm()
    if job and job.is_running:
        return _page(request, None, job=job)
    # A finished job's outcome is shown once, as a small file's is.
    if job:
        if job.status == ImportJob.Status.DONE:
            messages.success(request, job.outcome)
        else:
            form = ImportForm.refused_in(job)
        import_jobs.dismiss(job.owner)
    return _page(request, form)


def _count_attempt(request: HttpRequest) -> None:
    # A guest is counted by address, since clearing a cookie makes a new one.
    me = current_player(request)
    limits.spend("import", limits.key_of(request, me if me and me.has_account else None))


def _page(
    request: HttpRequest,
    form: ImportForm | None,
    status: int = HTTPStatus.OK,
    job: ImportJob | None = None,
) -> HttpResponse:
    context = {
        "form": form,
        "job": job,
        "page": Paginator(own_imports(request), PER_PAGE).get_page(request.GET.get("page")),
        "most_megabytes": MOST_MEGABYTES,
        "most_games": MOST_GAMES,
    }
    return render(request, "games/records/imports.html", context, status=status)


@require_safe
@never_cache
def imported_game(request: HttpRequest, import_id: int) -> HttpResponse:
    game = get_object_or_404(own_imports(request), pk=import_id)
    earlier = {str(ply): ply for ply in range(len(game.moves))}
    ply, language = earlier.get(request.GET.get("ply", ""), len(game.moves)), current_language()
    position = position_after(game.rules, " ".join(game.moves[:ply]))
    last_move = Move.parse(game.moves[ply - 1]) if ply else None
    context = {
        "game": game,
        "ply": ply,
        "move": last_move,
        "mark": position.turn.other,
        "tags": list(game.other_tags.items())[:MOST_TAGS],
        "board": render_board(position, moves=game.moves[:ply]),
        "replay": render_steps(ply, len(game.moves), language),
        "moves": render_moves(game.moves, ply, language, by_lot=game.began_by_lot),
    }
    if is_partial(request):
        return render(request, "games/records/imported_game.html#update", context)
    return render(request, "games/records/imported_game.html", context)


@require_safe
@never_cache
def download_import(request: HttpRequest, import_id: int) -> HttpResponse:
    game = get_object_or_404(own_imports(request), pk=import_id)
    return _utn_file(write_record(record_of_import(game)), f"kletka-import-{game.id}.utn")


@require_http_methods(["GET", "HEAD", "POST"])
def delete_import(request: HttpRequest, import_id: int) -> HttpResponse:
    game = get_object_or_404(own_imports(request), pk=import_id)
    if request.method != "POST":
        return render(request, "games/records/delete_imports.html", {"game": game})
    game.delete()
    messages.success(request, _("The game is deleted."))
    return redirect("imports")


def _utn_file(text: str, name: str) -> HttpResponse:
    return HttpResponse(text, content_type=UTN, headers=saved_as(name))
