"""When one of these fails, run `./scripts/translations` and translate what it lists."""

import os
import re
import shutil
from pathlib import Path

import allauth
import polib
import pytest

from games.api import reference
from scripts.catalogues import ROOT, SOURCES, catalogues, extract, untranslated

# What a translation must carry over: format fields, and HTML tags with their attributes.
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%[sd%]|\{\w*\}|<[^>]+>")

API_CATALOGUE = "locale/api/ru/LC_MESSAGES/django.po"

each_catalogue = pytest.mark.parametrize(
    "path", catalogues(ROOT), ids=lambda path: str(path.parents[1].relative_to(ROOT))
)


def key(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def forms(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def strings(root):
    return {key(entry) for entry in polib.pofile(root / "locale/ru/LC_MESSAGES/django.po")}


@pytest.mark.slow
def test_catalogue_lists_exactly_the_strings_in_the_source(tmp_path):
    if not shutil.which("xgettext"):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Finding the strings in the source needs GNU gettext: install it.")
    for folder in (*SOURCES, "locale"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pyc*"))
    extract(tmp_path)
    assert strings(ROOT) == strings(tmp_path)


@each_catalogue
def test_no_string_is_untranslated_or_fuzzy(path):
    assert untranslated(path) == []


@each_catalogue
def test_compiled_catalogue_is_up_to_date(path):
    source, compiled = polib.pofile(path), polib.mofile(path.with_suffix(".mo"))
    assert compiled.metadata["Plural-Forms"] == source.metadata["Plural-Forms"]
    assert {key(entry): forms(entry) for entry in compiled} == {
        key(entry): forms(entry) for entry in source.translated_entries()
    }


@each_catalogue
def test_translations_keep_their_placeholders_and_tags(path):
    for entry in polib.pofile(path).translated_entries():
        wanted = set(PLACEHOLDER.findall(entry.msgid_plural or entry.msgid))
        for text in forms(entry):
            assert set(PLACEHOLDER.findall(text)) == wanted, text


def test_our_wording_for_allauth_names_only_strings_that_it_still_has():
    theirs = strings(Path(allauth.__file__).parent)
    ours = polib.pofile(ROOT / "locale/allauth/ru/LC_MESSAGES/django.po")
    assert {key(entry) for entry in ours} - theirs == set()


def test_api_catalogue_lists_exactly_the_texts_on_the_reference_page(client, db, monkeypatch):
    shown = set()
    monkeypatch.setattr(reference, "pgettext", lambda context, text: shown.add(text) or text)
    client.get("/api/docs/")
    assert shown == {entry.msgid for entry in polib.pofile(ROOT / API_CATALOGUE)}
