"""CSV files that Excel and LibreOffice open correctly, in either language."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from django.utils.formats import get_format
from django.utils.translation import gettext as _

from games.browse.queries.leaderboard import Standing

# Without it Excel reads the file in the system's code page.
BYTE_ORDER_MARK = "\ufeff"

_MONTH = (
    "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
    r"|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек)[^\W\d]{0,6}"
)
_NOT_READ_AS_TEXT = re.compile(
    rf"[=+\-@].*|\d[\deе .,:/%-]*|\d+[ .-]?{_MONTH}[\d .-]*|{_MONTH}[ .-]?\d[\d .-]*"
    "|true|false|истина|ложь",
    re.IGNORECASE,
)


def write_leaderboard(standings: Iterable[Standing]) -> Iterator[str]:
    """A line at a time, in the language that is active now, however late it is read."""
    headings = [_("Rank"), _("Player"), _("Rating"), _("Provisional"), _("Games")]
    headings += [_("Wins"), _("Draws"), _("Losses")]
    yes, no = _("yes"), _("no")

    def rows() -> Iterator[Sequence[object]]:
        for rank, rating in standings:
            strength = [rating.value, no if rating.established else yes, rating.games]
            results = [rating.wins, rating.draws, rating.losses]
            yield [rank, as_text(rating.player.username), *strength, *results]

    return write_table(headings, rows())


def write_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Put whatever a user wrote through `as_text` first."""
    point = get_format("DECIMAL_SEPARATOR")
    # Where the comma is the decimal mark, Excel expects semicolons.
    delimiter = ";" if point == "," else ","

    def written(cell: object) -> object:
        return f"{cell:g}".replace(".", point) if isinstance(cell, float) else cell

    lines = (_line([written(cell) for cell in row], delimiter) for row in rows)
    return chain([BYTE_ORDER_MARK + _line(headings, delimiter)], lines)


def as_text(name: str) -> str:
    """Put an apostrophe before a name that would turn into a formula, a number or a date."""
    return f"'{name}" if _NOT_READ_AS_TEXT.fullmatch(name) else name


def _line(cells: Sequence[object], delimiter: str) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter=delimiter).writerow(cells)
    return line.getvalue()
