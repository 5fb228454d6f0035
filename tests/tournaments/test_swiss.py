from itertools import combinations

from tests.tournaments.support import finish_round, make_event, points, running_games, tick
from tournaments.models import Stage


def test_eight_players_and_seven_rounds_all_meet(clock):
    event = make_event(players=8, rounds=7, started=True)
    for _ in range(7):
        assert len(running_games(event)) == 4
        finish_round(event)
        tick(event, clock, seconds=20)
    assert event.status == Stage.FINISHED
    met = sorted(tuple(sorted(pair)) for pair in event.pairings.values_list("x", "o"))
    assert met == list(combinations(event.entries.order_by("id").values_list("id", flat=True), 2))
    assert sum(points(event).values()) == 28
