import pytest

from games.engine import Candidate, Evaluation
from games.notation import write_position
from games.queries.fair_play import stands_in_rated_game
from games.rules import replay
from games.rules.symmetry import SYMMETRIES
from games.services import endings
from tests.analysis.support import THIRTEEN_MOVES, against_computer, reviewed, words
from tests.support.players import client_of, play, start_game

MOVES = THIRTEEN_MOVES.split()
POSITION = replay("closed", MOVES)


@pytest.fixture
def rated_game(alice, bob):
    return start_game(alice, bob, "closed", rated=True, played=THIRTEEN_MOVES)


def test_position_is_guarded_in_every_symmetry(rated_game):
    assert all(stands_in_rated_game(each.position(POSITION)) for each in SYMMETRIES)


@pytest.mark.parametrize(
    "query",
    [
        {"rules": "closed", "moves": THIRTEEN_MOVES},
        {"rules": "ultimate-both", "moves": THIRTEEN_MOVES},
        {"rules": "closed", "moves": " ".join(MOVES[2:4] + MOVES[:2] + MOVES[4:])},
        {"rules": "closed", "start": write_position(POSITION)},
        {"rules": "closed", "start": write_position(POSITION._replace(target=None))},
    ],
)
def test_analysis_refuses_it_however_it_is_entered(client, rated_game, searches, query):
    assert client.get("/analysis/evaluation/", query).status_code == 403
    assert "stands in a rated game" in words(client.get("/analysis/", {**query, "evaluate": 1}))
    assert searches == []


def test_evaluation_remembered_from_before_the_game_is_refused_too(client, alice, bob, searches):
    query = {"rules": "closed", "moves": THIRTEEN_MOVES}
    assert client.get("/analysis/evaluation/", query).status_code == 200
    start_game(alice, bob, "closed", rated=True, played=THIRTEEN_MOVES)
    assert client.get("/analysis/evaluation/", query).status_code == 403


def test_openings_casual_games_and_finished_games_are_free(alice, bob):
    start_game(alice, bob, "closed", played=THIRTEEN_MOVES)
    game = start_game(alice, bob, "closed", rated=True, played=" ".join(MOVES[:12]))
    assert not stands_in_rated_game(replay("closed", MOVES[:12]), POSITION)
    endings.resign(play(game, MOVES[12]).id, by=alice)
    assert not stands_in_rated_game(POSITION)


def test_hint_is_refused_too(rated_game, carol):
    game = play(against_computer(carol, "closed", side="o"), THIRTEEN_MOVES)
    assert client_of(carol).post(f"/games/{game.id}/hint/").status_code == 403


def test_review_and_puzzle_of_a_copied_game_wait_for_the_real_one(client, rated_game, alice, carol):
    def with_a_blunder_last(position):
        chances = 0.9 if position.ply == 14 else 0.5
        moves = reversed(position.legal_moves())
        return Evaluation(chances, candidates=tuple(Candidate(move, chances) for move in moves))

    copy = start_game(alice, carol, "closed", played=f"{THIRTEEN_MOVES} 6-1")
    reviewed(endings.resign(copy.id, by=carol), with_a_blunder_last)
    pages = [f"/games/{copy.id}/review/", f"/games/{copy.id}/review/14/"]
    assert [client.get(page).status_code for page in pages] == [403, 403]
    play(rated_game, "6-2")
    assert [client.get(page).status_code for page in pages] == [200, 200]
