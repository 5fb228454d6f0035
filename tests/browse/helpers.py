"""Rows written directly, for tests that need more of them than could be played quickly."""

import re
from datetime import UTC, datetime
from html import unescape

from django.utils import timezone

from accounts.models import Player
from games.models import Ending, Game, Origin, Rating, Status

NOON = datetime(2026, 3, 14, 12, tzinfo=UTC)


def player(name, **fields):
    return Player.objects.create(username=name, **fields)


def rated(name, value, ladder="ultimate", **fields):
    """A new player with a place on the ladder."""
    fields = {"established": True, "wins": 1, "last_played_at": timezone.now(), **fields}
    return Rating.objects.create(player=player(name), ladder=ladder, value=value, **fields).player


def finished(x, o, transcript="5-5 5-1", result="x", **fields):
    fields = {"rules": "ultimate", "ended_at": NOON, "ending": Ending.RESIGNATION, **fields}
    return Game.objects.create(
        creator=x,
        x=x,
        o=o,
        origin=Origin.LINK,
        status=Status.FINISHED,
        transcript=transcript,
        result=result,
        **fields,
    )


def words(response):
    """What a page's main part says, without its tags."""
    html = response.text.partition("<main")[2].partition("</main>")[0] or response.text
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def listed_games(response):
    return re.findall('id="game-([0-9A-Za-z]{8})"', response.text)


def next_page(response):
    link = re.search('rel="next" href="([^"]*)"', response.text)
    return link and unescape(link[1])
