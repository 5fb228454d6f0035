"""Every page as the server sends it, read in Russian beside the English."""

import re
from functools import cache
from html.parser import HTMLParser

import pytest

from tests.support.players import client_of
from tests.support.tour import tour

pytestmark = pytest.mark.slow

FOR_PEOPLE = {"alt", "aria-label", "placeholder", "title"}
VERBATIM = {"code", "pre", "samp", "script", "textarea"}
NAMES = re.compile(
    r"Kletka|API|JSON|CSV|UTN|UPGN|CodinGame|uttt\.ai|\S+@\S+"
    r"|openapi\.json|Authorization|«[a-z_-]+»|по умолчанию \S+"
)
LOCAL_NUMBER = re.compile(r"\d+[,\N{NO-BREAK SPACE}]\d+")


class Page(HTMLParser):
    """Sorts a page into what people read in its language, and what programs read."""

    def __init__(self, html):
        super().__init__()
        self.for_people, self.for_programs, self._foreign = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        if tag in VERBATIM or ("lang", "en") in attrs or tag in self._foreign:
            self._foreign.append(tag)
        for name, value in attrs:
            (self.for_people if name in FOR_PEOPLE else self.for_programs).append(value or "")

    def handle_endtag(self, tag):
        if self._foreign[-1:] == [tag]:
            self._foreign.pop()

    def handle_data(self, data):
        if not self._foreign:
            self.for_people.append(data)

    def english_words(self):
        return re.findall("[A-Za-z]{3,}", NAMES.sub("", " ".join(self.for_people)))

    def numbers_with_separators(self):
        return set(LOCAL_NUMBER.findall(" ".join(self.for_programs)))


def test_russian_pages_hold_no_english_and_localise_no_number_meant_for_a_program(clock, subtests):
    client_for = cache(lambda player, language: client_of(player))

    def read(stop, language):
        client = client_for(stop.player, language)
        send = client.get if stop.form is None else client.post
        response = send(stop.path, stop.form, follow=True, headers={"Accept-Language": language})
        assert response.status_code == stop.status
        return Page(response.text)

    for name, stop in tour():
        with subtests.test(name):
            russian, english = read(stop, "ru"), read(stop, "en")
            assert russian.english_words() == []
            assert russian.numbers_with_separators() == english.numbers_with_separators()
