from tests.tournaments.support import make_event, points, running_games, tick, win


def test_points_double_after_two_wins_in_a_row(clock, alice, bob):
    event = make_event("arena", [alice, bob], started=True)
    for _ in range(3):
        [game] = running_games(event)
        win(game, alice)
        tick(event, clock, seconds=3)
    assert points(event) == {"alice": 8, "bob": 0}
