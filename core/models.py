from typing import NamedTuple

from django.core.validators import URLValidator
from django.db import models
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _


class Text(NamedTuple):
    """What the operator wrote, and in which language."""

    body: str
    language: str


class SiteSettings(models.Model):
    """The one row of what the operator may change while the site runs."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    takes_sign_ups = models.BooleanField(
        _("sign-ups are open"),
        default=True,
        help_text=_(
            "While they are closed, accounts still log in. Guests still play and join classes, "
            "but cannot become accounts."
        ),
    )
    contact = models.EmailField(
        _("contact address"), blank=True, help_text=_("Shown to everybody, on every page.")
    )
    source_url = models.CharField(
        _("address of the source code"),
        max_length=200,
        blank=True,
        validators=[URLValidator(schemes=["http", "https"])],
        help_text=_("Starts with https:// or http://. Linked from the footer and the bots’ page."),
    )
    # Each maps a language's code to a text, so that a new language needs no migration.
    announcements = models.JSONField(default=dict, blank=True)
    terms_of_use = models.JSONField(default=dict, blank=True)
    privacy_notes = models.JSONField(default=dict, blank=True)

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")
        constraints = [models.CheckConstraint(name="one_site", condition=models.Q(id=1))]

    def __str__(self) -> str:
        return str(self._meta.verbose_name).capitalize()

    @property
    def announcement(self) -> Text | None:
        return _for_reader(self.announcements)

    @property
    def terms(self) -> Text | None:
        return _for_reader(self.terms_of_use)

    @property
    def privacy_note(self) -> Text | None:
        return _for_reader(self.privacy_notes)


def _for_reader(texts: dict[str, str]) -> Text | None:
    """In the reader's language, or else in one in which it was written."""
    written = (code for code in (get_language(), *texts) if code in texts)
    return next((Text(texts[code], code) for code in written), None)
