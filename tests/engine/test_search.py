import json
import math
import pickle
from functools import reduce
from itertools import count, islice

import pytest

from games.engine import Evaluation, search
from games.engine.compiled.board import OPEN
from games.engine.compiled.searcher import Searcher
from games.rules import RULE_SETS, Position, Result, replay
from tests.engine.support import (
    NO_HURRY,
    ULTIMATE_RULES,
    play_game,
    random_game,
    result_with_best_play,
)

OPENING = replay("closed", ["5-5", "5-1"])


def endgames(rules):
    """Positions from random games with few enough cells left to try every order."""
    for seed in count():
        for position in random_game(rules, seed)[1][:-1]:
            anywhere = position._replace(target=None).legal_moves()
            if len(anywhere) <= 11:
                yield position
                break


def ticking_clock():
    """A clock that gains a second each time it is read."""
    return count().__next__


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_legal_move_is_ranked_and_the_line_can_be_played(rules):
    for position in random_game(rules, 1)[1][:-1]:
        found = search(position, NO_HURRY, iterations=200, winning_strategy=False)
        assert sorted(each.move for each in found.candidates) == position.legal_moves()
        assert all(0 <= each.chances <= 1 for each in found.candidates)
        assert found.line[0] == found.move
        assert reduce(Position.play, found.line, position).ply == position.ply + len(found.line)


@pytest.mark.parametrize("playouts", [False, True])
@pytest.mark.parametrize("rules", ULTIMATE_RULES)
def test_proofs_agree_with_exhaustive_search(rules, playouts):
    searcher, results = Searcher(playouts=playouts), set()
    for position in islice(endgames(rules), 30):
        found = searcher.search(position, NO_HURRY)
        assert found.proved is result_with_best_play(position)
        assert found.proved is result_with_best_play(position.play(found.move))
        for each in found.candidates:
            assert each.proved in (None, result_with_best_play(position.play(each.move)))
        results.add(found.proved)
    assert len(results) > 1


def test_line_of_a_short_proved_win_ends_in_that_win():
    searched = [(each, search(each, NO_HURRY)) for each in islice(endgames("closed"), 30)]
    won = [(position, found) for position, found in searched if found.proved is not Result.DRAW]
    assert any(len(found.line) > 2 for _, found in won)
    for position, found in won:
        assert reduce(Position.play, found.line, position).result is found.proved


@pytest.mark.parametrize("rules", ULTIMATE_RULES)
def test_win_in_one_is_played_with_no_time_at_all(rules):
    games = (random_game(rules, seed)[1] for seed in range(20))
    last_chances = [game[-2] for game in games if game[-1].result == game[-2].turn]
    assert last_chances
    for position in last_chances:
        assert position.play(search(position, 0).move).result == position.turn


@pytest.mark.parametrize("rules", ["closed", "ultimate"])
def test_network_beats_playouts_that_search_as_many_iterations(rules):
    plain = Searcher(playouts=True)

    def network(position):
        return search(position, NO_HURRY, iterations=100, winning_strategy=False).move

    def playouts(position):
        return plain.search(position, NO_HURRY, 100).move

    wins = sum(play_game(rules, playouts, network).result == "o" for _ in range(10))
    assert wins >= 8


def test_search_stops_at_the_first_look_at_the_clock_past_its_time():
    searcher = Searcher(clock=ticking_clock())
    brief, longer = (searcher.search(OPENING, seconds, 10**9) for seconds in (1, 10))
    assert longer.iterations == 10 * brief.iterations > 0


def test_counted_search_is_repeatable():
    first = search(OPENING, NO_HURRY, iterations=500)
    search(OPENING, 0.01)
    assert search(OPENING, NO_HURRY, iterations=500) == first
    assert first.iterations == 500


def test_proof_is_kept_for_the_position_two_moves_on():
    searcher = Searcher()
    searched = ((each, searcher.search(each, NO_HURRY)) for each in endgames("closed"))
    position, found = next(pair for pair in searched if len(pair[1].line) > 4)
    later = searcher.search(reduce(Position.play, found.line[:2], position), NO_HURRY)
    assert (later.iterations, later.proved, later.line) == (0, found.proved, found.line[2:])


def test_tree_is_not_kept_for_the_same_marks_under_other_rules():
    searcher, other = Searcher(clock=ticking_clock()), replay("ultimate", ["5-5", "5-1"])
    searcher.search(OPENING, 20)
    assert searcher.search(other, 1).chances == Searcher().search(other, 0).chances


def test_search_goes_on_when_its_tree_is_full():
    found = Searcher(capacity=2000).search(OPENING, NO_HURRY, 20_000)
    assert found.iterations == 20_000
    assert reduce(Position.play, found.line, OPENING).ply > 3


@pytest.mark.parametrize("rules", ["closed", "ultimate-both"])
def test_proofs_survive_pruning_and_reuse(rules):
    searcher = Searcher(capacity=300, clock=ticking_clock())
    proofs = 0
    for position in islice(endgames(rules), 30):
        while not position.result:
            found = searcher.search(position, 60)
            assert found.proved in (None, result_with_best_play(position))
            proofs += bool(found.proved)
            position = position.play(found.move)
    assert proofs > 30


@pytest.mark.parametrize("rules", ULTIMATE_RULES)
def test_every_open_node_leads_to_an_open_child_after_pruning_and_reuse(rules):
    searcher, checked = Searcher(capacity=3000, clock=ticking_clock()), 0
    for position in random_game(rules, 1)[1][:-1]:
        searcher.search(position, 20)
        nodes = searcher._nodes[: searcher._size]
        parents = nodes[(nodes["children"] > 0) & (nodes["proof"] == OPEN)]
        assert all(parents["next_child"] < parents["children"])
        assert all(nodes[parents["first_child"] + parents["next_child"]]["proof"] == OPEN)
        checked += len(parents)
    assert checked > 1000


def test_finished_game_has_a_result_and_no_move():
    found = search(replay("classic", "14253"))
    assert (found.proved, found.chances, found.candidates) == (Result.X, 1, ())
    with pytest.raises(ValueError, match="game is over"):
        _ = found.move


@pytest.mark.parametrize("seconds", [-1, math.inf, math.nan])
def test_time_must_be_a_real_duration(seconds):
    with pytest.raises(ValueError, match="seconds must be"):
        search(OPENING, seconds)


@pytest.mark.parametrize("position", [OPENING, replay("classic", "12")])
def test_evaluation_survives_pickle_and_json(position):
    found = search(position, 0)
    assert pickle.loads(pickle.dumps(found)) == found
    assert Evaluation.from_json(json.loads(json.dumps(found.to_json()))) == found
