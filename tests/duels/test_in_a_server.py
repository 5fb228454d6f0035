import sys

import pytest
from django.utils import timezone

from games.models import Game, Rating
from tests.support.players import CLASSIC_X_WINS, client_of
from tests.support.servers import ROOT, Kletka, database_env
from tests.support.sockets import Tab


@pytest.fixture(scope="module")
def _server(django_db_setup):
    env = database_env() | {"DJANGO_SETTINGS_MODULE": "tests.duels.settings", "PYTHONPATH": ROOT}
    with Kletka(env, command=[sys.executable, "-m", "django"]) as server:
        yield server


@pytest.fixture
def duel(live_site, alice, bob):
    """Alice calls Bob out. Gives the game, and a tab of Bob's on some other page."""
    with (
        Tab(live_site, "/ws/site/?lang=ru", client_of(bob)) as bobs,
        Tab(live_site, "/ws/lobby/", client_of(alice)) as alices,
    ):
        bobs.send(action="ping")
        bobs.expect('id="pong"')
        alices.send(action="duel", opponent="bob")
        assert 'lang="ru"' in bobs.expect("begun")
        yield Game.objects.get(), bobs


def test_app_starts_a_rated_game_with_its_own_sides_and_hears_the_result(
    live_site, duel, alice, bob
):
    game, elsewhere = duel
    assert (game.x, game.o, game.rated) == (bob, alice, True)
    path = f"/ws/games/{game.id}/"
    with Tab(live_site, path, client_of(bob)) as x, Tab(live_site, path, client_of(alice)) as o:
        for ply, move in enumerate(CLASSIC_X_WINS.split()):
            tab = o if ply % 2 else x
            tab.expect(f'data-ply="{ply}"')
            tab.send(action="move", move=move, ply=ply)
        assert game.id in elsewhere.expect("won by x")
    assert Rating.objects.get(player=bob).value == 1220


def test_app_runs_a_duty_and_hears_of_a_no_show(duel, bob):
    _game, elsewhere = duel
    elsewhere.expect("hurry")
    Game.objects.update(deadline=timezone.now())
    elsewhere.expect("no-show by x")
    assert Rating.objects.get(player=bob).games == 0


def test_apps_action_is_refused_like_any_other(duel):
    _game, bobs = duel
    bobs.send(action="duel", opponent="alice")
    bobs.expect('data-code="busy"')
    assert Game.objects.count() == 1
