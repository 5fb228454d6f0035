"""Sign-up, log-in, settings and reports."""

from base64 import urlsafe_b64decode
from itertools import islice
from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.utils import filter_users_by_email
from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import mail, names, unsubscribing
from accounts.auth import addresses
from accounts.auth.adapter import warn_unless_sent
from accounts.models import LONGEST_EMAIL, ApiToken, Player, Report
from accounts.notices import push_services

# A phone must not correct or capitalise a name.
VERBATIM = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
# Any number of accounts can claim one address, and each of them gets a mail of its own.
_MOST_RESETS_AT_ONCE = 5


class AnyDomainEmail(forms.Form):
    """Some browsers refuse petr@пример.рф in an input of the type “email”."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        widget = self.fields["email"].widget
        widget.input_type = "text"
        widget.attrs.update(VERBATIM, inputmode="email")


class SignupForm(AnyDomainEmail, allauth_forms.SignupForm):
    field_order = ["username", "password1", "password2", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        name = self.fields["username"]
        name.label = _("Name")
        name.help_text = _("From 2 to 20 letters of one alphabet, digits, _ or -.")
        name.widget.attrs.update(VERBATIM, maxlength=names.LONGEST_NAME, autofocus=True)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["email"].help_text = _(
            "Without an email, only the site’s staff can reset a lost password."
        )


class LoginForm(allauth_forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = forms.CharField(
            label=_("Name or email"),
            max_length=LONGEST_EMAIL,
            widget=forms.TextInput({**VERBATIM, "autocomplete": "username", "autofocus": True}),
        )
        # The page has its own link to a reset, which hands `next` on.
        self.fields["password"].help_text = ""


class AddEmailForm(AnyDomainEmail, allauth_forms.AddEmailForm):
    pass


class ResetPasswordForm(AnyDomainEmail, allauth_forms.ResetPasswordForm):
    def clean_email(self) -> str:
        """A closed account gets its link too, since it needs a password to take its data."""
        address = Player.objects.normalize_email(self.cleaned_data["email"])
        claimants = sorted(filter_users_by_email(address), key=lambda player: player.date_joined)
        players = (player for player in claimants if addresses.for_resets(player) == address)
        self.users = list(islice(players, _MOST_RESETS_AT_ONCE))
        return address

    def save(self, request: HttpRequest, **kwargs: Any) -> str:
        """The page says only whether the mail server answers, which is the same for any address."""
        connection = mail.deliver() if mail.has_server() else mail.Delivery.SENT
        warn_unless_sent(request, connection)
        if connection is not mail.Delivery.SENT:
            self.users = []
        return str(super().save(request, **kwargs))


class PreferencesForm(forms.ModelForm[Player]):
    class Meta:
        model = Player
        fields = [
            "confirm_moves",
            "shows_cell_numbers",
            "hides_arrow",
            "mutes_warnings",
            "hides_presence",
            "wants_turn_mail",
            "wants_reminders",
        ]
        labels = {
            "confirm_moves": _("Confirm each move with a second tap"),
            "shows_cell_numbers": _("Number the boards and cells"),
            "hides_arrow": _("Hide the beginner’s arrow"),
            "mutes_warnings": _("Do not warn me before a losing move"),
            "hides_presence": _("Hide that I am online"),
            "wants_turn_mail": _("Email me when it is my turn"),
            "wants_reminders": _("Remind me by email before my time runs out"),
        }
        help_texts = {
            "confirm_moves": _("The first tap picks a cell, and the second plays it."),
            "shows_cell_numbers": _("As in the list of moves. Analysis always has the numbers."),
            "hides_arrow": _(
                "On a touch screen it shows where a move sends the opponent: in casual games of"
                " your first two weeks, and against the computer’s first levels."
            ),
            "mutes_warnings": _("Only in casual games against the computer’s first levels."),
            "hides_presence": _("No dot by your name, even for followers. Your games stay public."),
            "wants_turn_mail": _("For games with days to a move, and only while you are away."),
            "wants_reminders": _("For games with days to a move."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not (self.instance.pk and addresses.confirmed(self.instance)):
            for choice in unsubscribing.CHOICES:
                self.fields[choice].disabled = True
                self.fields[choice].help_text = _("This needs an account with a confirmed email.")


class PushSubscriptionForm(forms.Form):
    """What a browser's `PushSubscription` holds: its endpoint, p256dh and auth."""

    endpoint = forms.CharField(max_length=2000)
    public_key = forms.RegexField(r"^[A-Za-z0-9_-]{87}=?\Z")
    secret = forms.RegexField(r"^[A-Za-z0-9_-]{22}(==)?\Z")

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not push_services.is_known(endpoint):
            raise forms.ValidationError(_("Kletka does not know this browser’s push service."))
        return endpoint

    def clean_public_key(self) -> str:
        key: str = self.cleaned_data["public_key"]
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(
                ec.SECP256R1(), urlsafe_b64decode(f"{key}=")
            )
        except ValueError:
            raise forms.ValidationError(_("This is not a key for Web Push.")) from None
        return key


class TokenForm(forms.ModelForm[ApiToken]):
    seed = forms.CharField(required=False, widget=forms.HiddenInput)

    class Meta:
        model = ApiToken
        fields = ["name"]
        labels = {"name": _("What is the token for?")}


class BotForm(forms.Form):
    understood = forms.BooleanField(label=_("I understand that this cannot be undone"))


class BotWithTokenForm(BotForm):
    seed = forms.CharField(required=False, widget=forms.HiddenInput)


class ReportForm(forms.ModelForm[Report]):
    reason = forms.ChoiceField(
        label=_("What is wrong?"), choices=Report.Reason.choices, widget=forms.RadioSelect
    )

    class Meta:
        model = Report
        fields = ["reason", "text"]
        labels = {"text": _("Details")}
        help_texts = {"text": _("Links to the games help most.")}
        widgets = {"text": forms.Textarea({"rows": 4})}
