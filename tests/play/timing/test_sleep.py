"""What a sleep, and an outage during one, mean for the timers."""

from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.db import OperationalError, connection

from config.status import health, recording
from core import periodic
from games.models import Pulse
from games.play.services import endings, moves
from games.play.timing import due, heartbeat, outages, waking
from tests.play.helpers import stored
from tests.support.players import start_game
from tests.tournaments.support import finish_round, make_event
from tournaments.services import swiss, timers


def earliest(due_times):
    return min(filter(None, due_times()), default=None)


@pytest.fixture
def slow_game(alice, bob, clock, monkeypatch):
    """The site has just fallen asleep until its flag."""
    game = start_game(alice, bob, clock="1d", played="5-5 5-1")
    monkeypatch.setattr(outages, "_checked_in_sleep", None)
    outages.record_heartbeat(clock.now)
    outages.record_sleep(clock.now, earliest(due.times))
    return game


@pytest.fixture
def sleep_for(slow_game, clock, monkeypatch):
    """Lets time pass in a server that checks once a minute, and is then woken."""

    def sleep(**duration):
        monkeypatch.setattr(periodic.Sleep, "is_awake", False)
        for _minute in range(timedelta(**duration) // timedelta(minutes=1)):
            clock.now += timedelta(minutes=1)
            outages.record_sleep(clock.now, slow_game.deadline)
        monkeypatch.setattr(periodic.Sleep, "is_awake", True)

    return sleep


def forget_the_sleep():
    """What follows happens in a new process."""
    outages._checked_in_sleep = None


def test_sleep_gives_no_time_back(slow_game, clock, sleep_for, caplog):
    sleep_for(minutes=10)
    clock.now += timedelta(seconds=59)
    outages.record_heartbeat(clock.now)
    assert stored(slow_game).deadline == slow_game.deadline
    clock.advance(days=1)
    endings.end_overdue()
    assert stored(slow_game).ending == "time"
    assert "was down" not in caplog.text


def test_command_neither_ends_the_sleep_nor_takes_it_for_an_outage(
    slow_game, clock, alice, monkeypatch
):
    monkeypatch.setattr(periodic.Sleep, "is_awake", False)
    forget_the_sleep()
    clock.now += timedelta(hours=5)
    moves.play(slow_game.id, "1-1", 2, by=alice)
    assert Pulse.objects.get().asleep_until == slow_game.deadline


@pytest.mark.parametrize("is_visited", [True, False])
def test_fault_during_a_sleep_is_credited_from_the_last_check(
    slow_game, clock, sleep_for, is_visited
):
    sleep_for(minutes=10)
    # The database or Redis is away, or the machine is suspended.
    clock.now += timedelta(hours=20)
    if not is_visited:
        outages.record_sleep(clock.now, slow_game.deadline)
        assert outages.is_asleep(clock.now)
    outages.record_heartbeat(clock.now)
    assert stored(slow_game).deadline == slow_game.deadline + timedelta(hours=20)


def test_one_stalled_process_does_not_spoil_a_later_sleep(slow_game, clock, sleep_for):
    sleep_for(minutes=1)
    Pulse.objects.update(stamped_at=clock.now + timedelta(hours=1))
    clock.now += timedelta(hours=2)
    outages.record_heartbeat(clock.now)
    assert stored(slow_game).deadline == slow_game.deadline


def test_site_that_died_in_its_sleep_gives_the_whole_sleep_back(slow_game, clock, monkeypatch):
    monkeypatch.setattr(waking.time, "sleep", lambda seconds: None)
    forget_the_sleep()
    clock.now += timedelta(hours=23)
    waking.note_crash()
    outages.record_heartbeat(clock.now)
    assert stored(slow_game).deadline == slow_game.deadline + timedelta(hours=23)


@pytest.mark.skipif(connection.vendor == "sqlite", reason="needs PostgreSQL")
def test_site_that_wakes_just_before_it_is_asked_to_is_running(slow_game, clock):
    stamp = Pulse.objects.get().stamped_at
    Pulse.objects.update(asleep_until=None)
    assert not waking._wakes_up(connection, stamp)
    clock.advance(seconds=1)
    assert waking._wakes_up(connection, stamp)


@pytest.mark.parametrize(
    ("is_asleep", "free", "writes"), [(True, 10**9, False), (True, 0, True), (False, 10**9, True)]
)
def test_health_check_writes_if_awake_or_short_of_disk(
    slow_game, monkeypatch, is_asleep, free, writes
):
    # An awake process finds the pulse asleep if the database has refused every write since.
    monkeypatch.setattr(periodic.sleep, "until", slow_game.deadline if is_asleep else None)
    monkeypatch.setattr(recording, "disk", lambda: recording.Disk(free, 10**10))
    before = Pulse.objects.get().stamped_at
    assert async_to_sync(health.probe)()["database"]
    assert (Pulse.objects.get().stamped_at != before) == writes


def test_site_stays_awake_while_its_heartbeat_fails(monkeypatch):
    outcomes = [OperationalError("disk full"), (True, [])]

    async def record(*arguments):
        if isinstance(outcome := outcomes.pop(0), Exception):
            raise outcome
        return outcome

    monkeypatch.setattr(heartbeat._executor, "run", record)
    monkeypatch.setattr(periodic.sleep, "until", None)
    beating = heartbeat.Heartbeat()
    with pytest.raises(OperationalError):
        async_to_sync(beating.tick)()
    assert beating.due_times()
    async_to_sync(beating.tick)()
    assert not beating.due_times()


def test_nobody_loses_on_time_to_a_site_that_died_in_its_sleep(slow_game, clock):
    forget_the_sleep()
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
    slow_game, clock, sleep_for, bob, carol
):
    sleep_for(minutes=5)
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
