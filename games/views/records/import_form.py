from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.display.labels import rules_name
from games.notation import (
    MOST_BYTES,
    AmbiguousNotation,
    Notation,
    NotationError,
    Record,
    TooLarge,
    read_records,
)
from games.notation.decoding import decode
from games.rules import RULE_SETS


def _rule_choices() -> list[tuple[str, str]]:
    return [("", gettext("Tell from the moves")), *((key, rules_name(key)) for key in RULE_SETS)]


class ImportForm(forms.Form):
    text = forms.CharField(
        label=_("Paste games, or a link from uttt.ai"),
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 7, "class": "code", "spellcheck": "false", "placeholder": "1. 5-9 9-5 2. 5-3"}
        ),
    )
    file = forms.FileField(label=_("Or upload a file in place of the text"), required=False)
    notation = forms.ChoiceField(
        label=_("Notation"),
        choices=[("", _("Tell from the text")), *((each.value, each.label) for each in Notation)],
        required=False,
    )
    rules = forms.ChoiceField(
        label=_("Rules, if a game names none"), choices=_rule_choices, required=False
    )

    # Once the form is valid.
    records: list[Record]
    # If the text can be read in more than one way.
    ambiguity: AmbiguousNotation | None = None

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            # Browsers lengthen each line end, which must not take a text past the limit.
            pasted = data["text"].replace("\r\n", "\n")
            self._read(data["file"].read(MOST_BYTES + 1) if data["file"] else pasted)
        return data

    def _read(self, source: bytes | str) -> None:
        if not source:
            raise forms.ValidationError(_("Paste a game or choose a file."))
        try:
            self.records = read_records(
                source, notation=self.cleaned_data["notation"], rules=self.cleaned_data["rules"]
            )
        except NotationError as error:
            if not isinstance(error, TooLarge):
                self._keep(source)
            self.ambiguity = error if isinstance(error, AmbiguousNotation) else None
            raise forms.ValidationError(error.render(gettext)) from None

    def _keep(self, source: bytes | str) -> None:
        """A browser forgets the file. Its text comes back in the box, to mend or to send again."""
        with suppress(NotationError):
            text, _encoding = decode(source)
            self.data = {**self.cleaned_data, "text": text}
