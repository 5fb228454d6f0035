"""Staff may read events, rename one, and cancel one."""

from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.admin.bases import AnyCaseAdmin, ReadOnly
from core.refusals import Refusal
from tournaments.models import Entry, Tournament
from tournaments.services import organising


class EntryInline(ReadOnly, admin.TabularInline[Entry, Tournament]):
    model = Entry
    fields = ["player", "state", "joined_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        """Who is in a private event is for its members and organiser alone."""
        entries = super().get_queryset(request).filter(tournament__private=False)
        return entries.select_related("player")


@admin.register(Tournament)
class TournamentAdmin(ReadOnly, AnyCaseAdmin[Tournament]):
    list_display = ["__str__", "kind", "organiser", "private", "rated", "status", "starts_at"]
    list_filter = ["status", "kind", "private", "rated"]
    list_select_related = ["organiser"]
    search_fields = ["=id", "name", "organiser"]
    ordering = ["-created_at"]
    readonly_fields = [field.name for field in Tournament._meta.fields if field.name != "name"]
    inlines = [EntryInline]
    actions = ["cancel"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("tournaments.change_tournament")

    def save_model(self, request: HttpRequest, obj: Tournament, form: Any, change: bool) -> None:
        """The name alone: the event may have moved on since the form was read."""
        Tournament.objects.filter(pk=obj.pk).update(name=obj.name, version=F("version") + 1)

    @admin.action(description=_("Cancel those that are not over"), permissions=["change"])
    def cancel(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        for tournament in tournaments:
            with suppress(Refusal):
                organising.cancel(tournament.id, by=None)
