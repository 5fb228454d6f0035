from random import Random
from statistics import fmean

import pytest

from games.engine import Candidate, Evaluation, search
from games.engine.review import evaluate, positions, review
from games.engine.verdicts import Severity
from games.rules import Mark, Move, Position, Result
from tests.engine.support import NO_HURRY, ULTIMATE_RULES, random_game

BEST, OTHER = Move(5, 5), Move(1, 1)


def review_classic(moves):
    return review(moves, [evaluate(position) for position in positions("classic", moves)])


def opinion(chances, proved=None):
    """An evaluation with X to move, who has one good move and one poor one."""
    candidates = (Candidate(BEST, chances, proved), Candidate(OTHER, 0.1))
    return Evaluation(chances, proved, candidates, (BEST,))


def test_losing_reply_is_found_with_the_move_that_held():
    verdict = review_classic("1259743")
    (mistake,) = verdict.mistakes
    assert (mistake.ply, mistake.mark, mistake.severity) == (1, Mark.O, Severity.BLUNDER)
    assert (str(mistake.played), [str(move) for move in mistake.better]) == ("2", ["5"])
    assert (mistake.before, mistake.after) == (0.5, 0)
    assert verdict.chances == (0.5, 0.5, 1, 1, 1, 1, 1, 1)
    assert (verdict.proved, verdict.proved_at) == (Result.X, 2)


def test_win_that_was_thrown_away_does_not_count_as_the_proof():
    verdict = review_classic("1235")
    assert [mistake.ply for mistake in verdict.mistakes] == [1, 2]
    assert (verdict.proved, verdict.proved_at) == (Result.DRAW, 3)


def test_retry_passes_with_any_move_that_is_as_good():
    (mistake,) = review_classic("52").mistakes
    puzzle = positions("classic", "52")[mistake.ply]
    solutions = [
        move
        for move in puzzle.legal_moves()
        if mistake.is_solved_by(move, evaluate(puzzle.play(move)))
    ]
    assert [str(move) for move in solutions] == ["1", "3", "7", "9"]
    assert [move for move in solutions if mistake.is_solved_by(move)] == solutions


@pytest.mark.parametrize(
    ("after", "severities"),
    [(0.56, []), (0.53, ["inaccuracy"]), (0.45, ["mistake"]), (0.3, ["blunder"])],
)
def test_severity_grows_with_the_chances_lost(after, severities):
    verdict = review([OTHER], [opinion(0.6), Evaluation(after)])
    assert [mistake.severity for mistake in verdict.mistakes] == severities
    assert (verdict.proved, verdict.proved_at) == (None, None)


@pytest.mark.parametrize("before", [opinion(0.8), opinion(1, Result.X)])
def test_engines_own_move_is_never_a_mistake(before):
    verdict = review([BEST], [before, Evaluation(0.4)])
    assert verdict.mistakes == ()


def test_surprise_found_later_is_not_blamed_on_a_move_that_looked_as_good():
    reply = Evaluation(0.6, None, (Candidate(Move(1, 5), 0.6), Candidate(Move(1, 2), 0.7)))
    verdict = review([OTHER, "1-5"], [opinion(0.6), reply, Evaluation(0, Result.O)])
    assert (verdict.chances, verdict.mistakes) == ((0.6, 0, 0), ())


def test_win_that_the_engine_overlooked_was_there_all_along():
    verdict = review([OTHER], [opinion(0.6), Evaluation(1, Result.X)])
    assert (verdict.chances, verdict.proved_at) == ((1, 1), 0)


@pytest.mark.parametrize("rules", ULTIMATE_RULES)
def test_every_mistake_in_a_random_game_has_a_better_legal_move(rules):
    moves, game = random_game(rules, 3)
    found = [search(each, NO_HURRY, iterations=300, winning_strategy=False) for each in game]
    verdict = review(moves, found)
    assert len(verdict.mistakes) > 3
    for mistake in verdict.mistakes:
        assert mistake.better[0] == mistake.line[0]
        assert set(mistake.better) <= set(game[mistake.ply].legal_moves()) - {mistake.played}
    assert verdict.proved is game[-1].result


def test_review_does_not_give_the_notebook_strategy_away():
    assert evaluate(Position.start("ultimate"), 0).proved is None


def review_of_losses(losses, possible=0.3):
    """X loses these chances, move by move, from an even game. O has no choice that matters."""
    moves, game = random_game("closed", 1)
    found = []
    for ply, position in enumerate(game[: 2 * len(losses) + 1]):
        loss = losses[ply // 2] if ply < 2 * len(losses) else 0
        best, *others = (move for move in position.legal_moves() if move != moves[ply])
        figures = {best: 0.5, moves[ply]: 0.5 - loss} | dict.fromkeys(others, 0.5 - possible)
        if position.turn is Mark.O:
            figures = dict.fromkeys(figures, 0.5 - loss)
        candidates = tuple(Candidate(move, chances) for move, chances in figures.items())
        found.append(Evaluation(figures[best], None, candidates))
    return review(moves[: 2 * len(losses)], found)


@pytest.mark.parametrize(
    ("losses", "expected"),
    [
        ([0.04] * 10, 100),
        ([0.06] + [0] * 9, 90),
        ([0.06, 0.15, 0.3] + [0] * 18, 75),
        ([0.3] + [0] * 6, 200 / 3),
        ([0.3] + [0] * 5, None),
    ],
)
def test_accuracy_follows_from_the_mistakes_listed(losses, expected):
    assert review_of_losses(losses).accuracy == {Mark.X: pytest.approx(expected), Mark.O: None}


def test_choices_that_could_lose_nothing_earn_no_accuracy():
    assert review_of_losses([0] * 10, possible=0.02).accuracy[Mark.X] is None


def test_best_move_is_a_good_one_among_bad_ones():
    assert review_of_losses([0.3, 0.04, 0, 0.06]).best_plies == {Mark.X: 4, Mark.O: None}
    assert review_of_losses([0, 0], possible=0.02).best_plies[Mark.X] is None


def test_move_that_makes_the_win_is_credited_before_the_one_that_ends_it():
    assert review_classic("14253").best_plies == {Mark.X: 2, Mark.O: None}
    assert review_classic("1259743").best_plies[Mark.X] == 4


def mean_accuracy(choose):
    """In four games in which `choose` moves for both sides, after a random first move."""
    scores = []
    for seed in range(4):
        dice, moves, position = Random(seed), [], Position.start("closed")
        while not position.result:
            legal = position.legal_moves()
            moves.append(choose(position, dice) if moves else dice.choice(legal))
            position = position.play(moves[-1])
        found = [evaluate(each, 0.005) for each in positions("closed", moves)]
        scores += review(moves, found).accuracy.values()
    return fmean(score for score in scores if score is not None)


@pytest.mark.slow
def test_random_play_scores_low_and_the_engines_own_high():
    assert mean_accuracy(lambda position, dice: dice.choice(position.legal_moves())) < 30
    assert mean_accuracy(lambda position, _: search(position, NO_HURRY, iterations=4000).move) > 90


def test_game_with_no_moves_has_no_accuracy():
    assert review_classic("").accuracy == {Mark.X: None, Mark.O: None}


def test_missing_evaluation_is_refused():
    with pytest.raises(ValueError, match="need 2 evaluations, not 1"):
        review([BEST], [opinion(0.5)])
