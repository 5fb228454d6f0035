"""From the bytes of a file to its text."""

import codecs
import re
from itertools import islice, pairwise

from games.notation.errors import NotationError, TooLarge
from games.notation.messages import gettext_noop

MOST_MEGABYTES = 2
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024

# UTF-32 first: its little-endian mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
# Any bytes are valid in these, so the likeliest text wins. All but the first start behind.
_HANDICAPS = {"Windows-1251": 0, "Windows-1252": 3, "KOI8-R": 6, "CP866": 6}
_LETTERS_BY_FREQUENCY = "оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфёіїєўґъ"
_CYRILLIC = frozenset(map(chr, range(0x400, 0x500)))
_PUNCTUATION = "–—‘’“”„«»…½№\xa0"
_SAMPLED_WORDS = 500

_NON_ASCII_WORD = re.compile(rb"[A-Za-z]?[\x80-\xff]{1,40}[A-Za-z]?")
_CYRILLIC_IN_UTF8 = re.compile(rb"(?:[\xd0\xd1][\x80-\xbf]){3}")


def decode(source: bytes | str) -> tuple[str, str | None]:
    """The text, and the name of its encoding if that had to be judged from the letters."""
    _check_size(source)
    text, judged = (source, None) if isinstance(source, str) else _decode(source)
    if "\0" in text:
        raise _not_text()
    return text, judged


def _check_size(source: bytes | str) -> None:
    if isinstance(source, str):
        source = source[: MOST_BYTES + 1].encode(errors="replace")
    if len(source) > MOST_BYTES:
        raise TooLarge(
            gettext_noop("This is more than the limit of %(limit)s MB. Split it into parts."),
            limit=MOST_MEGABYTES,
        )


def _decode(data: bytes) -> tuple[str, str | None]:
    encoding = _unicode_encoding(data)
    try:
        return data.decode(encoding), None
    except UnicodeDecodeError:
        if encoding != "utf-8" or _CYRILLIC_IN_UTF8.search(data):
            raise _not_text() from None
    words = {match[0] for match in islice(_NON_ASCII_WORD.finditer(data), _SAMPLED_WORDS)}
    encoding = min(
        _HANDICAPS,
        key=lambda name: (
            _HANDICAPS[name] + sum(_oddness(word.decode(name, "replace")) for word in words)
        ),
    )
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError:
        raise _not_text() from None


def _unicode_encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # Moves are ASCII, so UTF-16 with no mark has a zero in most of its pairs of bytes.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) / 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _oddness(word: str) -> float:
    """Roughly the negative logarithm of the chance that somebody wrote this."""
    odd_pairs = sum(_is_odd_pair(*pair) for pair in pairwise(word) if "".join(pair).isalpha())
    return sum(map(_rarity, word)) + 7 * odd_pairs


def _rarity(char: str) -> float:
    if char.isascii() or char in _PUNCTUATION:
        return 2
    if (rank := _LETTERS_BY_FREQUENCY.find(char.lower())) >= 0:
        return 2 + rank / 8 + char.isupper() / 2
    return 5.5 if _is_accented(char) else 12


def _is_odd_pair(one: str, other: str) -> bool:
    return (
        (one.islower() and other.isupper())
        or (one in _CYRILLIC) != (other in _CYRILLIC)
        or (_is_accented(one) and _is_accented(other))
    )


def _is_accented(char: str) -> bool:
    return "À" <= char <= "ž" and char.isalpha()


def _not_text() -> NotationError:
    return NotationError(
        gettext_noop("This is not plain text, or its encoding is damaged. Save it as UTF-8 text.")
    )
