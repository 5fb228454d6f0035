"""The site's settings, as one form with a box for each text in each language."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from core import site_settings
from core.models import SiteSettings

# The rows of each text's box, and the most characters that it takes.
TEXTS = {"announcements": (2, 300), "terms_of_use": (10, 15_000), "privacy_notes": (5, 3000)}


def _boxes(text: str) -> dict[str, str]:
    return {f"{text}_{code}": code for code, _name in settings.LANGUAGES}


class SiteSettingsForm(forms.ModelForm[SiteSettings]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for text in TEXTS:
            for box, code in _boxes(text).items():
                self.initial[box] = getattr(self.instance, text).get(code, "")

    def save(self, commit: bool = True) -> SiteSettings:
        for text in TEXTS:
            typed = {code: self.cleaned_data[box] for box, code in _boxes(text).items()}
            written = {code: body.replace("\r\n", "\n") for code, body in typed.items() if body}
            setattr(self.instance, text, written)
        return super().save(commit)


SiteSettingsForm.declared_fields.update(
    {
        box: forms.CharField(
            label=dict(settings.LANGUAGES)[code],
            required=False,
            max_length=longest,
            widget=forms.Textarea({"rows": rows, "class": "vLargeTextField", "lang": code}),
        )
        for text, (rows, longest) in TEXTS.items()
        for box, code in _boxes(text).items()
    }
)


@admin.register(SiteSettings)
class SiteSettingsAdmin(admin.ModelAdmin[SiteSettings]):
    form = SiteSettingsForm
    fieldsets = [
        (None, {"fields": ["takes_sign_ups", "contact", "source_url"]}),
        (
            _("Announcement"),
            {
                "fields": list(_boxes("announcements")),
                "description": _(
                    "Stands at the top of every page until you empty it. Here and below, a text "
                    "that is missing in one language is shown in another."
                ),
            },
        ),
        (
            _("Terms of use"),
            {
                "fields": list(_boxes("terms_of_use")),
                "description": _(
                    "Linked from the footer and the sign-up form. Plain text: an empty line "
                    "starts a paragraph, and a line that starts with “# ” is a heading."
                ),
            },
        ),
        (
            _("Addition to the privacy page"),
            {
                "fields": list(_boxes("privacy_notes")),
                "description": _(
                    "Say what Kletka cannot know: who runs this site and where, who carries its "
                    "mail, and how long you keep logs and backups."
                ),
            },
        ),
    ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:core_sitesettings_change", SiteSettings().pk)

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> SiteSettings:
        return SiteSettings.objects.get_or_create()[0]

    def save_model(self, request: HttpRequest, obj: SiteSettings, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        transaction.on_commit(site_settings.refresh)

    def has_view_permission(self, request: HttpRequest, obj: SiteSettings | None = None) -> bool:
        # Django's read-only page cannot show the boxes, and all of this is public anyway.
        return self.has_change_permission(request, obj)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: SiteSettings | None = None) -> bool:
        return False
