"""Importing games, and the list of those imported."""

from http import HTTPStatus

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import current_player, ensure_player
from accounts.views.files import streamed
from core import limits
from core.refusals import Refusal, as_refusal
from games.display.records import record_of_import
from games.models import ImportedGame
from games.notation import MOST_GAMES, notes_on, write_records
from games.notation.decoding import MOST_MEGABYTES
from games.queries import exports
from games.services import imports
from games.views.records.files import UTN
from games.views.records.import_form import ImportForm

PER_PAGE = 20


def own_imports(request: HttpRequest) -> QuerySet[ImportedGame]:
    me = current_player(request)
    return me.imports.all() if me else ImportedGame.objects.none()


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request, ImportForm())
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
        games = imports.store(form.records, by=ensure_player(request))
    except Refusal as refusal:
        form.add_error(None, refusal.message)
        return _page(request, form, refusal.status)
    done = ngettext("%(count)d game was imported.", "%(count)d games were imported.", len(games))
    notes = [note.render(gettext) for note in notes_on(form.records)]
    messages.success(request, " ".join([done % {"count": len(games)}, *notes]))
    return redirect(games[0] if len(games) == 1 else "imports")


@require_safe
@never_cache
def download_all(request: HttpRequest) -> StreamingHttpResponse:
    me = current_player(request)
    records = map(record_of_import, exports.imported_games(me.id) if me else ())
    return streamed(request, write_records(records), "kletka-imports.utn", UTN)


@require_http_methods(["GET", "HEAD", "POST"])
def delete_all(request: HttpRequest) -> HttpResponse:
    games = own_imports(request)
    if request.method != "POST":
        return render(request, "games/records/delete_imports.html", {"count": games.count()})
    games.delete()
    messages.success(request, gettext("Your imported games are deleted."))
    return redirect("imports")


def _count_attempt(request: HttpRequest) -> None:
    # A guest is counted by address, since clearing a cookie makes a new one.
    me = current_player(request)
    limits.spend("import", limits.key_of(request, me if me and me.has_account else None))


def _page(request: HttpRequest, form: ImportForm, status: int = HTTPStatus.OK) -> HttpResponse:
    context = {
        "form": form,
        "page": Paginator(own_imports(request), PER_PAGE).get_page(request.GET.get("page")),
        "most_megabytes": MOST_MEGABYTES,
        "most_games": MOST_GAMES,
    }
    return render(request, "games/records/imports.html", context, status=status)
