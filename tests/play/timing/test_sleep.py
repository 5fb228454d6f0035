"""What a sleep, and an outage during one, mean for the timers."""

from datetime import timedelta

import pytest

from core import periodic
from games.models import Pulse
from games.play.services import endings, moves
from games.play.timing import due, outages
from tests.play.helpers import stored
from tests.support.players import start_game
from tests.tournaments.support import finish_round, make_event
from tournaments.services import swiss, timers


def earliest(due_times):
    return min(filter(None, due_times()), default=None)


@pytest.fixture
def slow_game(alice, bob, clock, monkeypatch):
    """The site has just fallen asleep until its flag, and what happens next happens in a server."""
    game = start_game(alice, bob, clock="1d", played="5-5 5-1")
    outages.record_heartbeat(clock.now)
    outages.record_sleep(clock.now, earliest(due.times))
    monkeypatch.setattr(periodic.Sleep, "is_awake", True)
    return game


def test_sleep_gives_no_time_back(slow_game, clock, caplog):
    clock.now += timedelta(hours=23)
    outages.record_heartbeat(clock.now)
    clock.advance(hours=1, seconds=1)
    endings.end_overdue()
    assert stored(slow_game).ending == "time"
    assert "was down" not in caplog.text


def test_command_neither_ends_the_sleep_nor_takes_it_for_an_outage(
    slow_game, clock, alice, monkeypatch
):
    monkeypatch.setattr(periodic.Sleep, "is_awake", False)
    clock.now += timedelta(hours=5)
    moves.play(slow_game.id, "1-1", 2, by=alice)
    assert Pulse.objects.get().asleep_until == slow_game.deadline


def test_nobody_loses_on_time_to_a_site_that_died_in_its_sleep(slow_game, clock):
    clock.now += timedelta(days=3)
    endings.end_overdue()
    assert stored(slow_game).deadline == slow_game.deadline + timedelta(days=3)


def test_stop_during_a_sleep_is_credited_from_the_stop(slow_game, clock):
    clock.now += timedelta(hours=5)
    outages.end_sleep(clock.now)
    clock.now += timedelta(hours=2)
    outages.record_heartbeat(clock.now)
    assert stored(slow_game).deadline == slow_game.deadline + timedelta(hours=2)


def test_live_game_is_credited_even_if_no_heartbeat_followed_the_sleep(
    slow_game, clock, bob, carol
):
    clock.now += timedelta(hours=5)
    blitz = start_game(bob, carol, clock="1+2", played="5-5 5-1")
    clock.now += timedelta(seconds=30)
    outages.record_heartbeat(clock.now)
    assert stored(blitz).deadline == blitz.deadline + timedelta(seconds=30)


def test_live_clock_needs_the_site_now_and_a_finished_game_never(alice, bob, clock):
    game = start_game(alice, bob, clock="10+5", played="5-5 5-1")
    assert earliest(due.times) == clock.now
    endings.resign(game.id, by=alice)
    assert earliest(due.times) is None


def test_arena_needs_the_site_at_its_start_and_its_end(clock):
    start = clock.now + timedelta(hours=3)
    make_event("arena", players=0, minutes=30, clock="3+2", starts_at=start)
    assert earliest(timers.due_times) == start
    clock.advance(hours=3)
    timers.advance_all()
    clock.advance(seconds=5)
    assert earliest(timers.due_times) == start + timedelta(minutes=30)


def test_swiss_needs_the_site_for_its_next_round(clock):
    event = make_event(rounds=3, clock="1d", started=True)
    assert earliest(timers.due_times) is None
    finish_round(event)
    assert earliest(timers.due_times) == clock.now + swiss.BETWEEN_ROUNDS
