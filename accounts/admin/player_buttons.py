"""Closing, reopening and renaming an account, and making it a reset link."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import mail, names
from accounts.admin.buttons import Button
from accounts.forms import VERBATIM
from accounts.models import Player
from accounts.staff import moderation, renaming


class PlayerButton(Button):
    permission = "accounts.change_player"

    def __init__(self, player: Player) -> None:
        self.player = player
        self.subject = player.display_name

    def allows(self, staff: Player) -> bool:
        return super().allows(staff) and moderation.may_manage(staff, self.player)


class Close(PlayerButton):
    slug = "close"
    label = _("Close the account")
    warning = _(
        "The player is logged out and cannot log in. They lose their running games, and leave "
        "their tournaments and the leaderboard. The account can be reopened, but those games "
        "stay lost."
    )
    is_dangerous = True

    def allows(self, staff: Player) -> bool:
        return super().allows(staff) and staff != self.player

    def is_available(self) -> bool:
        return self.player.is_active and self.player.level is None

    def run(self, data: dict[str, Any], by: Player) -> str | None:
        done = moderation.close(self.player, by=by)
        return _("The account of %(name)s is closed.") % {"name": self.subject} if done else None


class Reopen(PlayerButton):
    slug = "reopen"
    label = _("Reopen the account")

    def is_available(self) -> bool:
        return not self.player.is_active and self.player.kind != Player.Kind.DELETED

    def run(self, data: dict[str, Any], by: Player) -> str | None:
        done = moderation.reopen(self.player, by=by)
        return _("The account of %(name)s is open.") % {"name": self.subject} if done else None


class RenameForm(forms.Form):
    name = forms.CharField(
        label=_("New name"),
        help_text=_("From 2 to 20 letters of one alphabet, digits, _ or -."),
        widget=forms.TextInput({**VERBATIM, "maxlength": names.LONGEST_NAME, "autofocus": True}),
    )
    # The name that the moderator saw, so that they do not undo another's renaming.
    former = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, data: Any, player: Player) -> None:
        super().__init__(data, initial={"former": player.username})
        self.player = player

    def clean_name(self) -> str:
        name = renaming.free_name(self.cleaned_data["name"], self.player)
        if name == self.data.get("former"):
            raise forms.ValidationError(_("That is the player’s name now."))
        return name


class Rename(PlayerButton):
    slug = "rename"
    label = _("Rename")
    warning = _(
        "The new name replaces the old one everywhere, in past games too, and the old one becomes "
        "free. The player is told."
    )

    def is_available(self) -> bool:
        return self.player.has_account

    def form(self, data: Any) -> forms.Form:
        return RenameForm(data, self.player)

    def run(self, data: dict[str, Any], by: Player) -> str | None:
        is_unchanged = data["former"] == self.player.username
        if is_unchanged and moderation.rename(self.player, data["name"], by=by):
            return _("The player is now called %(name)s.") % {"name": self.player.username}
        return None


class ResetLink(PlayerButton):
    slug = "reset-link"
    label = _("Make a reset link")
    warning = _(
        "Whoever has the link can choose a new password for this account, so be sure who is "
        "asking. The player is told. Two-factor log-in stays on."
    )
    result_template = "admin/moderation/reset_link.html"
    path = ""

    def allows(self, staff: Player) -> bool:
        # Whoever makes a link can log in with it, so it is like setting a password.
        return staff.is_superuser and not mail.has_server()

    def is_available(self) -> bool:
        return self.player.has_account

    def run(self, data: dict[str, Any], by: Player) -> str:
        self.path = moderation.make_reset_link(self.player, by=by)
        return self.path


def account_buttons(player: Player) -> list[Button]:
    return [Close(player), Reopen(player), Rename(player)]
