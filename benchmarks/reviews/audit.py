"""Reviews a game, and holds its verdicts against searches ten times as deep."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from benchmarks.reviews.games import Played
from games.engine import Evaluation, review
from games.engine.counted import counted_search
from games.engine.evaluation import chances_for
from games.engine.judging import judge_game
from games.engine.verdicts import LEAST_LOSS, Mistake, Severity
from games.rules import Move, Position, Result

DEEP = 10 * review.SECONDS_A_POSITION
# The review has probed most accepted answers that deep already, so they get a harder test.
DEEPER = 2 * DEEP


def audit(game: Played, puzzles: int, seed: str) -> tuple[review.Review, Counter[str]]:
    """The review, and counts of what a sample of its mistakes and blunders showed."""
    positions = review.positions(game.rules, game.moves)
    judged = judge_game(game.rules, game.moves)
    verdict = review.review_of_game(game.rules, game.moves, judged)
    grave = [each for each in verdict.mistakes if each.severity is not Severity.INACCURACY]
    counts = Counter({"mistakes and blunders": len(grave)})
    for mistake in Random(seed).sample(grave, min(puzzles, len(grave))):
        counts.update(_findings(mistake, positions[mistake.ply], judged[mistake.ply]))
    return verdict, counts


def _findings(mistake: Mistake, position: Position, judged: Evaluation) -> Sequence[str]:
    mark = mistake.mark
    win, loss = Result(mark), Result(mark.other)
    deep = counted_search(position, DEEP)
    after = counted_search(position.play(mistake.played), DEEP)
    lost = chances_for(mark, deep.chances) - chances_for(mark, after.chances)
    findings = ["audited"]
    if lost < LEAST_LOSS[Severity.INACCURACY]:
        findings.append("cleared")

    proofs = {each.move: each.proved for each in judged.candidates + deep.candidates if each.proved}
    unproved = [each.move for each in judged.candidates if each.move not in proofs]
    unproved = [move for move in unproved if move != mistake.played]
    accepted = [move for move in unproved if mistake.is_solved_by(move)]
    rejected = [move for move in unproved if move not in accepted]
    # Those nearest the border are the likeliest to be on the wrong side of it.
    depths = dict.fromkeys(accepted[-1:], DEEPER) | dict.fromkeys(rejected[:1], DEEP)
    searched = {
        move: counted_search(position.play(move), depth).proved for move, depth in depths.items()
    }
    for move, proved in (proofs | searched | {mistake.played: after.proved}).items():
        if mistake.is_solved_by(move):
            findings.append("accepted")
            if proved is loss and not _is_lost(position, proofs):
                findings.append("accepted, but a proved loss")
        else:
            findings.append("rejected")
            if proved is win:
                findings.append("rejected, but a proved win")
    return findings


def _is_lost(position: Position, proofs: dict[Move, Result]) -> bool:
    """Whether every move is proved to lose. While one is not, it counts as a better result."""
    return all(
        (proofs.get(move) or counted_search(position.play(move), DEEP).proved)
        is Result(position.turn.other)
        for move in position.legal_moves()
    )
