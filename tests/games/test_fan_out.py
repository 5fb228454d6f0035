"""What further onlookers cost: nothing of their own."""

import pytest
from asgiref.sync import async_to_sync
from django.test.signals import template_rendered

from games.display.game import render_push
from games.display.snapshot import Snapshot
from games.live import lobby
from games.models import Game
from tests.support.players import play, start_game


@pytest.fixture
def rendered():
    names = []

    def note(template, **kwargs):
        names.append(template.name)

    template_rendered.connect(note)
    yield names
    template_rendered.disconnect(note)


def test_further_spectator_needs_no_query_and_no_rendering(
    alice, bob, clock, django_assert_num_queries
):
    pushed = Snapshot.of(start_game(alice, bob, played="5-5 5-1"), clock.now).encode()
    with django_assert_num_queries(0):
        first, second = (render_push(Snapshot.decode(pushed), None, "en") for _socket in range(2))
    assert first is second


class Visitor:
    def __init__(self, language):
        self.language, self.heard = language, []

    async def send(self, html):
        self.heard.append(html)


@pytest.mark.django_db(transaction=True)
def test_lobbys_boards_are_drawn_once_per_language_and_only_when_they_change(
    alice, bob, rendered, monkeypatch
):
    game = start_game(alice, bob)
    Game.objects.update(x_away_since=None)
    crowd = [Visitor(language) for language in ["en", "ru"] * 50]
    monkeypatch.setattr(lobby, "_sockets", set(crowd))
    for move in ["", "", "5-5"]:
        play(game, move)
        async_to_sync(lobby.live_games.refresh)()
    assert rendered.count("games/home/live_games.html") == 4
    assert {len(visitor.heard) for visitor in crowd} == {2}
