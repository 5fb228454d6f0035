from games.engine import search
from games.rules import Position, replay
from tests.engine.support import result_with_best_play


def test_every_position_is_solved():
    positions, seen = {Position.start("classic")}, 0
    while positions:
        seen += len(positions)
        for position in positions:
            found = search(position)
            assert found.proved is result_with_best_play(position)
            if not position.result:
                assert result_with_best_play(position.play(found.move)) is found.proved
        positions = {each.play(move) for each in positions for move in each.legal_moves()}
    assert seen == 5478


def test_win_is_taken_at_once_although_a_fork_would_win_too():
    assert [str(move) for move in search(replay("classic", "5214")).line] == ["9"]


def test_lost_game_is_still_defended():
    assert str(search(replay("classic", "521")).move) == "9"
