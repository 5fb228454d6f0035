import os
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.notation.support import SAMPLES

pytestmark = pytest.mark.slow

MANAGE = SAMPLES.parents[2] / "manage.py"


def convert(*arguments):
    out, err = StringIO(), StringIO()
    call_command("convert_records", *arguments, stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def run(source, data_dir):
    environment = {"KLETKA_DATA_DIR": str(data_dir), "LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    return subprocess.run(
        [sys.executable, MANAGE, "convert_records", "-"],
        input=source,
        capture_output=True,
        env=os.environ | environment | {"DJANGO_SETTINGS_MODULE": "config.settings"},
    )


def test_prints_utf8_in_any_locale_and_makes_no_database(tmp_path):
    done = run((SAMPLES / "windows-1251.txt").read_bytes(), tmp_path)
    assert (done.returncode, done.stdout) == (0, (SAMPLES / "clean.utn").read_bytes())
    assert not list(tmp_path.glob("*.sqlite3"))


def test_bad_second_game_exits_1_and_prints_no_game(tmp_path):
    done = run("5-5 *\n5-5 ой 5-1".encode(), tmp_path)
    assert (done.returncode, done.stdout) == (1, b"")
    assert "Game 2, move 2 (line 2): “ой” is not a move." in done.stderr.decode()


def test_assumed_rules_are_noted_apart_from_the_games():
    out, err = convert(SAMPLES / "resigned.utn")
    assert out == '[Rules "closed"]\n[Result "0-1"]\n\n1. 5-5 5-1 2. 1-9 9-5 0-1\n'
    assert "closed boards were taken" in err


def test_options_settle_an_ambiguous_file():
    with pytest.raises(CommandError, match="--notation utn or --notation codingame"):
        convert(SAMPLES / "ambiguous.txt")
    out, err = convert(SAMPLES / "ambiguous.txt", "--notation=codingame", "--rules=ultimate")
    assert (out, err) == ('[Rules "ultimate"]\n[Result "*"]\n\n1. 5-5 *\n', "")


@pytest.mark.parametrize("path", [SAMPLES / "missing.utn", SAMPLES])
def test_unreadable_file_is_named(path):
    with pytest.raises(CommandError, match=f"Cannot read .*{path.name}: "):
        convert(path)
