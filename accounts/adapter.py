"""Fits allauth to our names, our guests and a mail server that may be down."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import guests, names
from accounts.lookalikes import name_key
from accounts.models import Player

logger = logging.getLogger(__name__)

_MAIL_FAILED = "_mail_failed"


class AccountAdapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_taken": names.TAKEN,
        "username_password_mismatch": _("The name or the password is wrong."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = Player.normalize_username(username)
        names.validate_name(name)
        if not shallow and Player.objects.resembling(name).exists():
            raise self.validation_error("username_taken")
        return name

    def new_user(self, request: HttpRequest) -> Player:
        """A guest signs up in their own row, and so keeps their games."""
        return guests.guest_in_session(request.session) or Player()

    def save_user(
        self, request: HttpRequest, user: Player, form: BaseForm, commit: bool = True
    ) -> Player:
        super().save_user(request, user, form, commit=False)
        user.kind = Player.Kind.ACCOUNT
        user.date_joined = timezone.now()
        user.language = request.LANGUAGE_CODE
        if commit:
            # A savepoint, since the view goes on after losing a race for the name.
            with transaction.atomic():
                user.save()
        return user

    def login(self, request: HttpRequest, user: Player) -> None:
        request.session.pop(guests.GUEST_SESSION_KEY, None)
        super().login(request, user)

    def can_delete_email(self, email_address: EmailAddress) -> bool:
        return True

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except (OSError, ValueError) as error:
            # The error's own text may hold the address.
            logger.error("Could not send %s: %s", template_prefix, type(error).__name__)
            setattr(self.request, _MAIL_FAILED, True)
            messages.error(self.request, _("We could not send the email. Please try again later."))

    def add_message(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        # allauth would go on to say that the mail is on its way.
        if not hasattr(request, _MAIL_FAILED):
            super().add_message(request, *args, **kwargs)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        # Every spelling of a name opens one account, so all share one count of wrong guesses.
        return credentials.get("email") or name_key(credentials.get("username", ""))
