"""The organiser's list of running games, each of which they can end."""

from http import HTTPStatus

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from core.refusals import BadRequest, Refusal
from games.models.game import ID_PATTERN
from games.play.views.refusals import acting_player, explains_refusals
from tournaments.services import organising
from tournaments.views.actions import organised_event


class RulingForm(forms.Form):
    game = forms.RegexField(f"^{ID_PATTERN}$")
    ply = forms.IntegerField()
    result = forms.CharField()


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@explains_refusals
def running_games(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament, me = organised_event(request, tournament_id), acting_player(request)
    refusal = None
    if request.method == "POST":
        try:
            if not (form := RulingForm(request.POST)).is_valid():
                raise BadRequest("bad_result", _("Choose a result."))
            data = form.cleaned_data
            organising.end_game(
                tournament, data["game"], result=data["result"], ply=data["ply"], by=me
            )
        except Refusal as error:
            refusal = error
        else:
            return redirect(request.path if organising.running_pairings(tournament) else tournament)
    pairings = organising.running_pairings(tournament)
    context = {"tournament": tournament, "pairings": pairings, "refusal": refusal}
    status = refusal.status if refusal else HTTPStatus.OK
    return render(request, "tournaments/running_games.html", context, status=status)
