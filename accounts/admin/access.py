"""Addresses, second factors and groups: the libraries' own pages, with our search."""

from allauth.account import admin as account_admin
from allauth.account.models import EmailAddress
from allauth.mfa import admin as mfa_admin
from allauth.mfa.models import Authenticator
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.http import HttpRequest

from accounts.admin.bases import AnyCaseAdmin

admin.site.unregister([Authenticator, EmailAddress, Group])


@admin.register(Authenticator)
class AuthenticatorAdmin(AnyCaseAdmin[Authenticator], mfa_admin.AuthenticatorAdmin):
    """Staff may remove a second factor that its owner has lost, but never see its secret."""

    fields = ["user", "type", "created_at", "last_used_at"]
    search_fields = ["user"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Authenticator | None = None) -> bool:
        return False


@admin.register(EmailAddress)
class EmailAddressAdmin(AnyCaseAdmin[EmailAddress], account_admin.EmailAddressAdmin):
    search_fields = ["email", "user"]

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return self.search_fields


@admin.register(Group)
class GroupAdmin(AnyCaseAdmin[Group], auth_admin.GroupAdmin):
    pass
