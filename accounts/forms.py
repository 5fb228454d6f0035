"""Sign-up, log-in, settings and reports."""

from typing import Any

from allauth.account import forms as allauth_forms
from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import names, tokens
from accounts.models import ApiToken, Player, Report

# A phone must not correct or capitalise a name.
_VERBATIM = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


class SignupForm(allauth_forms.SignupForm):
    field_order = ["username", "password1", "password2", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        name = self.fields["username"]
        name.label = _("Name")
        name.help_text = _("From 2 to 20 letters of one alphabet, digits, _ or -.")
        name.widget.attrs.update(_VERBATIM, maxlength=names.LONGEST_NAME, autofocus=True)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["email"].help_text = _("Without an email, a lost password cannot be reset.")


class LoginForm(allauth_forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Name")
        self.fields["login"].widget.attrs.update(_VERBATIM, autofocus=True)
        # The page has its own link to a reset, which hands `next` on.
        self.fields["password"].help_text = ""


class PreferencesForm(forms.ModelForm[Player]):
    class Meta:
        model = Player
        fields = ["confirm_moves", "wants_reminders"]
        labels = {
            "confirm_moves": _("Confirm each move with a second tap"),
            "wants_reminders": _("Remind me by email before my time runs out"),
        }
        help_texts = {
            "confirm_moves": _("The first tap picks a cell, and the second plays it."),
            "wants_reminders": _("For games with days to a move."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.email:
            reminders = self.fields["wants_reminders"]
            reminders.disabled = True
            reminders.help_text = _("This needs an account with an email address.")


class TokenForm(forms.ModelForm[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["name"]
        labels = {"name": _("What is the token for?")}

    def clean(self) -> None:
        if self.instance.player.api_tokens.count() >= tokens.MOST_PER_PLAYER:
            raise forms.ValidationError(_("You have all the tokens you may. Revoke one first."))


class BotForm(forms.Form):
    understood = forms.BooleanField(label=_("I understand that this cannot be undone"))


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
