import pytest

from games.notation import read_records
from tests.notation.support import refusal

RUSSIAN = ["Крестик", "нолик", "Пётр", "Юля_2010", "Эдуард"]


def game_of(name):
    return f'[X "{name}"]\n[O "Вася"]\n[Rules "closed"]\n\n1. 5-5 5-1 *\n'


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_unicode_is_read_with_or_without_its_mark(encoding, mark):
    [record] = read_records((mark + game_of("一郎 🙂")).encode(encoding))
    assert (record.x, record.notes) == ("一郎 🙂", ())


@pytest.mark.parametrize("name", [*RUSSIAN, "МАША"])
@pytest.mark.parametrize("encoding", ["Windows-1251", "KOI8-R", "CP866"])
def test_older_cyrillic_encodings_are_told_apart_and_named(encoding, name):
    [record] = read_records(game_of(name).encode(encoding))
    assert (record.x, record.o) == (name, "Вася")
    assert encoding in str(record.notes[0])


@pytest.mark.parametrize("name", [*RUSSIAN, "Я", "ЖЖ", "хХх", "Їжак", "Kрестик", "ФЫВА"])
def test_one_short_odd_name_is_still_windows_1251(name):
    assert read_records(f'[X "{name}"] 5-5'.encode("cp1251"))[0].x == name


@pytest.mark.parametrize("name", ["José", "Müller", "Ann"])
def test_western_text_is_not_turned_into_cyrillic(name):
    [record] = read_records(f"[X “{name}”] 5-5 ½–½".encode("cp1252"))
    assert (record.x, record.result) == (name, "draw")


def test_draw_is_read_when_its_half_is_all_that_tells_the_encoding():
    [record] = read_records('[Result "½-½"]\n1. 5-5 5-1 ½-½'.encode("cp1252"))
    assert record.result == "draw"


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8", "utf-16"])
@pytest.mark.parametrize("text", ["5-5_5-1", "1._5-5 5-1", "1.__5-5__5-1_*", '[X "Рая"]_5-5_5-1'])
def test_no_break_spaces_are_spaces(text, encoding):
    [record] = read_records(text.replace("_", "\N{NO-BREAK SPACE}").encode(encoding))
    assert (len(record.moves), record.x) == (2, "Рая" if "Рая" in text else "")


def test_files_joined_in_two_encodings_keep_their_moves_and_the_note_warns_of_the_names():
    first, second = read_records(game_of("Аня").encode() + game_of("Пётр").encode("cp1251"))
    assert (len(first.moves), len(second.moves), second.x) == (2, 2, "Пётр")
    assert "Windows-1251. If the names look wrong" in str(first.notes[0])


@pytest.mark.parametrize(
    "data",
    [
        game_of("Аня").encode("utf-16")[:-1],
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0" + bytes(range(256)),
        game_of("Аня").encode() + game_of("Пётр").encode("utf-16"),
        game_of("Аня").encode("utf-16") + b"5-5 5-1 *\n",
    ],
    ids=["cut short", "picture", "UTF-16 after UTF-8", "UTF-8 after UTF-16"],
)
def test_damaged_text_is_refused(data):
    assert "not plain text" in str(refusal(data))
