from dataclasses import replace

import pytest

from accounts.guests import create_guest
from games import signals
from games.models import Game, Origin, Sides, Terms, register_origin
from games.models.policy import POLICIES
from games.play.services import draws, endings
from games.play.starting import invitations, pairing_limits, rematches
from tests.play.helpers import refused, stored
from tests.support.duels import ORIGIN, POLICY
from tests.support.players import CLASSIC_X_WINS, client_of, play, start_game, win_rated_game
from tests.support.private_games import start_between
from tests.support.voiding import void

RATED = Terms("classic", "3+2", rated=True)


@pytest.fixture
def duel(monkeypatch, alice, bob):
    monkeypatch.setitem(POLICIES, ORIGIN, POLICY)
    return lambda x=alice, o=bob: start_between(x, o, RATED, origin=ORIGIN)


@pytest.fixture
def heard():
    """Each signal's name, with the game's status as the receiver finds it in the database."""
    names = {signals.game_ended: "ended", signals.game_voided: "voided"}
    log = []

    def note(signal, game, **_others):
        log.append((names[signal], stored(game).status))

    for signal in names:
        signal.connect(note)
    yield log
    for signal in names:
        signal.disconnect(note)


def test_every_origin_has_a_policy():
    assert set(Origin) <= set(POLICIES)


def test_origin_cannot_be_given_a_second_policy():
    with pytest.raises(ValueError, match="already"):
        register_origin(Origin.LINK, POLICY)


def test_given_sides_and_no_daily_limit_hold_for_any_number_of_games(duel, alice, bob):
    for _ in range(pairing_limits.DAILY_LIMIT_PER_PAIR + 1):
        game = play(duel(), CLASSIC_X_WINS)
        assert (game.x, game.rated) == (alice, True)
    assert start_game(alice, bob, "classic", rated=True).rated


def test_policy_forbids_aborting_early_draws_and_rematches_on_the_page_too(duel, alice):
    def page():
        return client_of(alice).get(game.get_absolute_url()).text

    game = duel()
    assert "/abort/" not in page()
    with refused("no_abort"):
        endings.abort(game.id, by=alice)
    play(game, "1 4 2")
    assert "/draw/" not in page()
    with refused("offer_too_soon"):
        draws.offer_or_accept(game.id, by=alice)
    play(game, "5")
    assert "/draw/" in page()
    assert draws.offer_or_accept(game.id, by=alice).draw_offer == "x"
    play(game, "3")
    assert "/rematch/" not in page()
    with refused("no_rematch"):
        rematches.offer_or_accept(game.id, by=alice)


def test_nobody_is_seated_who_cannot_play(duel, alice, bob, carol):
    with refused("casual_only"):
        duel(create_guest(), bob)
    with refused("own_game"):
        duel(alice, alice)
    duel(alice, bob)
    with refused("busy"):
        duel(carol, bob)
    assert Game.objects.count() == 1


def test_rated_sides_cannot_be_given_where_the_policy_chooses_them(duel, monkeypatch):
    monkeypatch.setitem(POLICIES, ORIGIN, replace(POLICY, sides=Sides.BY_TURNS))
    with pytest.raises(ValueError, match="own sides"):
        duel()


def test_end_and_voiding_are_each_announced_once_and_after_storing(heard, alice, bob):
    game = win_rated_game(alice, bob)
    rematches.offer_or_accept(game.id, by=alice)
    void(game)
    void(game)
    assert heard == [("ended", "finished"), ("voided", "finished")]


def test_invitation_that_never_began_does_not_end(heard, alice):
    endings.abort(invitations.invite(RATED, by=alice).id, by=alice)
    assert heard == []


def test_faulty_receiver_is_undone_and_the_game_still_ends(alice, bob, caplog):
    def fail(game, **_others):
        Game.objects.update(voided=True)
        raise KeyError("a fault in another app")

    signals.game_ended.connect(fail)
    try:
        game = win_rated_game(alice, bob)
    finally:
        signals.game_ended.disconnect(fail)
    assert (game.status, game.voided) == ("finished", False)
    assert "a fault in another app" in caplog.text
