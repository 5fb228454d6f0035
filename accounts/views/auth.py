"""allauth's views for signing up, resetting a password and confirming an address, made stricter."""

from http import HTTPStatus
from typing import Any

from allauth.account import views as allauth_views
from allauth.account.models import EmailConfirmationHMAC
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import mail, names
from accounts.auth import addresses
from accounts.auth.adapter import mail_failed
from accounts.forms import SignupForm


class SignupView(allauth_views.SignupView):
    """Handles two people who ask for one name at once."""

    def closed(self) -> HttpResponse:
        response: HttpResponse = super().closed()
        if self.request.method == "POST":
            response.status_code = HTTPStatus.FORBIDDEN
        return response

    def form_valid(self, form: SignupForm) -> HttpResponse:
        response: HttpResponse
        try:
            response = super().form_valid(form)
        except IntegrityError:
            form.add_error("username", names.TAKEN)
            response = self.form_invalid(form)
        return response


class PasswordResetView(allauth_views.PasswordResetView):
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "sends_mail": mail.has_server()}

    def get_success_url(self) -> str:
        """Never `next`, which would leave the player without a word about the link."""
        if mail_failed(self.request):
            return str(self.passthrough_next_url(reverse("account_reset_password")))
        return reverse("account_reset_password_done")


class ConfirmEmailView(allauth_views.ConfirmEmailView):
    def get_object(self, queryset: None = None) -> EmailConfirmationHMAC:
        """Only the owner replaces a confirmed address.

        Or whoever reads a mistyped one could confirm it, and then reset the password.
        """
        confirmation = super().get_object(queryset)
        owner = confirmation.email_address.user
        if self.request.user != owner and addresses.confirmed(owner):
            self.logout_other_user(confirmation)
            message = _("Log in as %(name)s to confirm the new address.")
            messages.info(self.request, message % {"name": owner.username})
            raise ImmediateHttpResponse(redirect_to_login(self.request.path))
        return confirmation
