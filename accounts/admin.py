"""Players, their second factors, and reports, for staff."""

from collections.abc import Iterable
from typing import Any

from allauth.mfa import admin as mfa_admin
from allauth.mfa.models import Authenticator
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts import names, standing
from accounts.models import Player, Report

_PERMISSIONS = ("is_staff", "is_superuser", "groups")


class PlayerChangeForm(UserChangeForm[Player]):
    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if Player.objects.resembling(name).exclude(pk=self.instance.pk).exists():
            raise ValidationError(names.TAKEN)
        return name


@admin.register(Player)
class PlayerAdmin(UserAdmin[Player]):
    """Players come from sign-up and never leave, since games refer to them."""

    form = PlayerChangeForm
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "kind", "is_active"]}),
        (_("Permissions"), {"fields": _PERMISSIONS}),
        (_("Dates"), {"fields": ["date_joined", "last_login"]}),
    ]
    list_display = ["username", "kind", "is_active", "is_staff", "date_joined"]
    list_filter = ["kind", "is_active", "is_staff"]
    search_fields = ["username", "email"]
    ordering = ["-pk"]
    actions = ["close_accounts", "reopen_accounts"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        if obj and not (obj.has_account and _may_manage(request, obj)):
            return False
        return super().has_change_permission(request, obj)

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        always = ["email", "kind", "is_active", "date_joined", "last_login"]
        return always if request.user.is_superuser else [*always, *_PERMISSIONS]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        found, may_repeat = super().get_search_results(request, queryset, search_term)
        return found | (queryset & Player.objects.named(search_term)), may_repeat

    @admin.action(description=_("Close the selected accounts"), permissions=["change"])
    def close_accounts(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        _close(self, request, players)

    @admin.action(description=_("Reopen the selected accounts"), permissions=["change"])
    def reopen_accounts(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        count = 0
        for player in players:
            if _may_manage(request, player) and standing.reopen(player):
                self.log_change(request, player, "Reopened.")
                count += 1
        message = ngettext("Reopened %(count)d account.", "Reopened %(count)d accounts.", count)
        self.message_user(request, message % {"count": count})


@admin.register(Report)
class ReportAdmin(admin.ModelAdmin[Report]):
    fields = ["reported", "reason", "text", "reporter", "created_at", "handled"]
    readonly_fields = ["reported", "reason", "text", "reporter", "created_at"]
    list_display = ["created_at", "reported", "reason", "reporter", "handled"]
    list_filter = ["handled", "reason"]
    list_select_related = ["reported", "reporter"]
    search_fields = ["reported__username", "reporter__username"]
    ordering = ["handled", "-created_at"]
    actions = ["mark_handled", "close_reported"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_close_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(["accounts.change_player", "accounts.change_report"])

    @admin.action(description=_("Mark the selected reports as handled"), permissions=["change"])
    def mark_handled(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        reports.update(handled=True)

    @admin.action(description=_("Close the reported accounts"), permissions=["close"])
    def close_reported(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        _close(self, request, Player.objects.filter(pk__in=reports.values("reported")))
        reports.update(handled=True)


admin.site.unregister(Authenticator)


@admin.register(Authenticator)
class AuthenticatorAdmin(mfa_admin.AuthenticatorAdmin):
    """Staff may remove a second factor that its owner has lost, but never see its secret."""

    fields = ["user", "type", "created_at", "last_used_at"]
    search_fields = ["user__username"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Authenticator | None = None) -> bool:
        return False


def _may_manage(request: HttpRequest, player: Player) -> bool:
    # Or a moderator could set a superuser's password and log in with it.
    return request.user.is_superuser or not (player.is_staff or player.is_superuser)


def _close(page: admin.ModelAdmin[Any], request: HttpRequest, players: Iterable[Player]) -> None:
    count = 0
    for player in players:
        if player != request.user and _may_manage(request, player) and standing.close(player):
            page.log_change(request, player, "Closed.")
            count += 1
    message = ngettext("Closed %(count)d account.", "Closed %(count)d accounts.", count)
    page.message_user(request, message % {"count": count})
