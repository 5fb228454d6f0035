from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.admin.buttons import Button, CaseAdmin, staff_of
from accounts.admin.player_buttons import Close, Reopen, ResetLink, account_buttons
from accounts.auth import access_changes
from accounts.auth.access_changes import Change
from accounts.models import Player
from accounts.staff import moderation

_PERMISSIONS = ("is_staff", "is_superuser", "groups")


class SetPasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    user: Player

    @transaction.atomic
    def save(self, commit: bool = True) -> Player:
        access_changes.notify(self.user, Change.PASSWORD)
        super().save(commit=False)
        # Only this column: the account may have been closed since the row was read.
        self.user.save(update_fields=["password"])
        return self.user


@admin.register(Player)
class PlayerAdmin(CaseAdmin[Player], UserAdmin[Player]):
    """Players come from sign-up and never leave, since games refer to them."""

    change_password_form = SetPasswordForm
    list_display = ["username", "kind", "is_active", "is_staff", "date_joined"]
    list_filter = ["kind", "is_active", "is_staff"]
    search_fields = ["username", "email"]
    ordering = ["-pk"]
    actions = ["close_accounts", "reopen_accounts"]

    def buttons(self, obj: Player) -> list[Button]:
        return [*account_buttons(obj), ResetLink(obj)]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        if obj and not (obj.has_account and moderation.may_manage(staff_of(request), obj)):
            return False
        return super().has_change_permission(request, obj)

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> Any:
        # Whoever sets a password can log in with it.
        if not request.user.is_superuser:
            raise PermissionDenied
        return super().user_change_password(request, id, form_url)

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        password = ["password"] if request.user.is_superuser else []
        return [
            (None, {"fields": ["username", *password, "email", "kind", "is_active"]}),
            (_("Permissions"), {"fields": _PERMISSIONS}),
            (_("Dates"), {"fields": ["date_joined", "last_login"]}),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        fixed = ["username", "email", "kind", "is_active", "date_joined", "last_login"]
        return fixed if request.user.is_superuser else [*fixed, *_PERMISSIONS]

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        """Only what was changed: the account may have been closed since the row was read."""
        if set(_PERMISSIONS).intersection(form.changed_data):
            access_changes.notify(obj, Change.PERMISSIONS)
        obj.save(update_fields={"is_staff", "is_superuser"}.intersection(form.changed_data))

    @admin.action(description=_("Close the selected accounts"), permissions=["change"])
    def close_accounts(self, request: HttpRequest, rows: QuerySet[Player]) -> HttpResponse | None:
        return self.act_on_each(request, rows, Close, closed_message)

    @admin.action(description=_("Reopen the selected accounts"), permissions=["change"])
    def reopen_accounts(self, request: HttpRequest, rows: QuerySet[Player]) -> HttpResponse | None:
        return self.act_on_each(request, rows, Reopen, _reopened_message)


def closed_message(count: int) -> str:
    message = ngettext("Closed %(count)d account.", "Closed %(count)d accounts.", count)
    return message % {"count": count}


def _reopened_message(count: int) -> str:
    message = ngettext("Reopened %(count)d account.", "Reopened %(count)d accounts.", count)
    return message % {"count": count}
