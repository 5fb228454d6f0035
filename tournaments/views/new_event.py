"""The form for a new event, or for the terms of a series. Only the name must be given."""

from http import HTTPStatus
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from accounts.guests import current_player
from core.refusals import Refusal
from games.board.labels import clock_name
from games.models.choices import rule_choices
from games.play.views.refusals import acting_player, explains_refusals
from games.rules.clock import PRESETS
from tournaments import models
from tournaments.models import Kind, Series
from tournaments.rules import timetable
from tournaments.services import creating
from tournaments.services.series import create_weekly

OPENINGS = {"lot": True, "free": False}
# Values of `private`. Any other that is true means a class.
FOR_CLASS, FOR_ACCOUNTS = "on", "accounts"
DAY_CLOCKS = ("1d", "3d", "7d")
DEFAULTS = {
    "kind": Kind.ARENA,
    "rules": timetable.DEFAULT_RULES,
    "clock": timetable.DEFAULT_CLOCK,
    "minutes": timetable.DEFAULT_MINUTES,
    "rounds": models.DEFAULT_ROUNDS,
    "rated": True,
}


class TournamentForm(forms.Form):
    name = forms.CharField(label=_("Tournament’s name"), max_length=models.MAX_NAME_LENGTH)
    kind = forms.ChoiceField(label=_("Format"), choices=Kind, required=False)
    rules = forms.ChoiceField(label=_("Game"), choices=rule_choices, required=False)
    clock = forms.CharField(label=_("Clock"), max_length=16, required=False)
    minutes = forms.IntegerField(label=_("Length in minutes"), required=False)
    rounds = forms.IntegerField(label=_("Number of rounds"), required=False)
    rated = forms.BooleanField(required=False)
    private = forms.CharField(required=False)
    opening = forms.ChoiceField(
        label=_("First moves"), choices=[(key, key) for key in OPENINGS], required=False
    )
    # In the zone of the organiser's browser, unless it names another.
    starts_at = forms.DateTimeField(label=_("Start time"), required=False)
    weekly = forms.BooleanField(required=False)

    def clean(self) -> None:
        # What is left in the field of the other format is hidden, and so must be no error.
        is_swiss = self.cleaned_data.get("kind") == Kind.SWISS
        self.errors.pop("minutes" if is_swiss else "rounds", None)

    def choices(self) -> dict[str, Any]:
        data = self.cleaned_data
        as_given = ("name", "clock", "minutes", "rounds", "rated", "starts_at")
        return {name: data.get(name) for name in as_given} | {
            "kind": data["kind"] or Kind.ARENA,
            "rules": data["rules"] or timetable.DEFAULT_RULES,
            "private": forms.BooleanField().to_python(data["private"]),
            "accounts_only": data["private"] == FOR_ACCOUNTS,
            "by_lot": OPENINGS.get(data["opening"]),
        }


@require_http_methods(["GET", "HEAD", "POST"])
@explains_refusals
def new(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        for_class = {"private": FOR_CLASS, "kind": Kind.SWISS, "name": gettext("Class tournament")}
        initial = DEFAULTS | (for_class if "private" in request.GET else {})
        return form_page(request, TournamentForm(initial=initial))
    me = acting_player(request)
    form = TournamentForm(request.POST)
    if not form.is_valid():
        return form_page(request, form, HTTPStatus.BAD_REQUEST)
    create = create_weekly if form.cleaned_data["weekly"] else creating.create
    try:
        return redirect(create(by=me, **form.choices()))
    except Refusal as refusal:
        form.add_error(None, refusal.message)
        return form_page(request, form, refusal.status)


def initial_from(series: Series) -> dict[str, Any]:
    chosen = {name: value for name, value in series.copy_terms().items() if value is not None}
    opening = "" if series.by_lot == series.rated else "lot" if series.by_lot else "free"
    private = FOR_ACCOUNTS if series.accounts_only else FOR_CLASS if series.private else ""
    clock = series.clock or creating.NO_CLOCK
    return DEFAULTS | chosen | {"private": private, "clock": clock, "opening": opening}


def form_page(
    request: HttpRequest,
    form: TournamentForm,
    status: int = HTTPStatus.OK,
    series: Series | None = None,
) -> HttpResponse:
    me = current_player(request)
    template = "tournaments/new.html" if me and me.has_account else "tournaments/account_first.html"
    presets, day_clocks = [*PRESETS], [*DAY_CLOCKS]
    # A series may have a clock that the form does not offer.
    if series and series.clock and series.clock not in presets + day_clocks:
        (presets if series.has_live_clock else day_clocks).append(series.clock)
    context = {
        "form": form,
        "series": series,
        "presets": presets,
        "day_clocks": {clock: clock_name(clock) for clock in day_clocks},
        "min_minutes": timetable.MIN_MINUTES,
        "max_minutes": timetable.MAX_MINUTES,
        "min_rounds": models.MIN_ROUNDS,
        "max_rounds": models.MAX_ROUNDS,
    }
    return render(request, template, context, status=status)
