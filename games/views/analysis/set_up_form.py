import re
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.display.labels import rules_name
from games.notation import NotationError, Record, read_position, read_records
from games.rules import RULE_SETS, Position
from games.views.analysis.study import DEFAULT_RULES, Study

LONGEST_PASTE = 20_000
# No record begins with a board's worth of marks and dots.
_STARTS_AS_POSITION = re.compile(r"[xoхо.…]{3,}", re.IGNORECASE)


class SetUpForm(forms.Form):
    rules = forms.ChoiceField(
        label=_("Rules"), choices=lambda: [(key, rules_name(key)) for key in RULE_SETS]
    )
    text = forms.CharField(
        label=_("A position or a game record"),
        help_text=_("Paste UTN, or leave this empty for an empty board."),
        widget=forms.Textarea({"rows": 3, "class": "code", "spellcheck": "false"}),
        max_length=LONGEST_PASTE,
        required=False,
    )

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            try:
                self.study, self.notes = _read(**self.cleaned_data)
            except NotationError as error:
                self.add_error("text", error.render(gettext))
        return self.cleaned_data


def _read(text: str, rules: str) -> tuple[Study, list[str]]:
    """The board, and whatever the reader should know of how the text was understood."""
    if not text:
        return Study.of(Position.start(rules)), []
    if _STARTS_AS_POSITION.match(text):
        return Study.of(read_position(text, _fitting(rules, text))), []
    usual = _usual_reading(text)
    record, *others = _records_in(text, rules, usual)
    notes = [note.render(gettext) for note in record.notes]
    if not record.assumption and usual and usual[0].rules != record.rules:
        note = gettext("No rules are named, so the chosen ones were taken: %(rules)s.")
        notes.append(note % {"rules": rules_name(rules)})
    if others:
        notes.append(gettext("The text holds several games. This is the first."))
    return Study.of(Position.start(record.rules), " ".join(map(str, record.moves))), notes


def _fitting(rules: str, position: str) -> str:
    """A position shows by its size which game it belongs to, whatever rules were left chosen."""
    if len(position.split()[0]) == 9:
        return "classic"
    return DEFAULT_RULES if rules == "classic" and "/" in position else rules


def _records_in(text: str, rules: str, usual: list[Record]) -> list[Record]:
    """Records from other sites name no rules. If the chosen ones do not fit, the usual may."""
    try:
        return read_records(text, rules=rules)
    except NotationError:
        if usual:
            return usual
        raise


def _usual_reading(text: str) -> list[Record]:
    """The games as an import would read them, if it can."""
    with suppress(NotationError):
        return read_records(text)
    return []
