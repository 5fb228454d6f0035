"""The queue of reviews. Each is leased, so any process can take up what another has left."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.publishing import publish
from core.refusals import Refusal, TooMany
from games.analysis.mistakes import summarise
from games.analysis.queries import unfinished
from games.computer import engine_requests
from games.engine import Evaluation
from games.engine.verdicts import Mistake
from games.models import Game, Rating, Retry, Review, Status
from games.rules import Move

# About five minutes of one worker's time.
MOST_WAITING = 200
# What a review counts for in its asker's limit, in seconds of search.
COST = 1.5
LEASE = timedelta(seconds=5)

# Its messages are the id of a game whose review has changed, or `QUEUE_MOVED`.
TOPIC = "reviews"
QUEUE_MOVED = ""


def check_reviewable(game: Game) -> None:
    if game.status != Status.FINISHED:
        raise Refusal("not_finished", _("Only a game that has a result can be reviewed."))


def request(game: Game, *, asker: int | str) -> None:
    """Put the game in the queue, unless somebody already has."""
    check_reviewable(game)
    if Review.objects.filter(game=game).exists():
        return
    engine_requests.check_engine(game.rules)
    now = timezone.now()
    # Reviews that a migration has scheduled for later take no place in the queue yet.
    if unfinished().filter(requested_at__lte=now).count() >= MOST_WAITING:
        raise TooMany(
            "engine_busy", _("Many games are waiting for a review. Please wait a few minutes.")
        )
    engine_requests.charge(asker, COST)
    Review.objects.get_or_create(game=game, defaults={"requested_at": now, "due_at": now})
    publish(TOPIC, game.id)


def claim(*, charted: bool) -> Review | None:
    """Lease the oldest review, with or without its chart, that no process is working on."""
    due = unfinished().filter(due_at__lte=timezone.now())
    # This is polled, and the full query is slow to build.
    if not due.exists():
        return None
    at_stage = due.exclude(evaluations=[]) if charted else due.filter(evaluations=[])
    review = at_stage.select_related("game").first()
    return review if review and renew(review) else None


def renew(review: Review) -> bool:
    """Lengthen the lease. False if another process has taken over."""
    return _update(review, due_at=timezone.now() + LEASE)


def store_chart(review: Review, found: Sequence[Evaluation]) -> None:
    """Store the first evaluations, and give up the lease: the review now waits to be judged."""
    if _update(review, due_at=timezone.now(), evaluations=[each.to_json() for each in found]):
        publish(TOPIC, review.game_id)


def complete(review: Review, judged: Sequence[Evaluation]) -> None:
    review.evaluations = [each.to_json() for each in judged]
    if _update(review, due_at=None, evaluations=review.evaluations, mistakes=summarise(review)):
        publish(TOPIC, QUEUE_MOVED)
        _have_ratings_checked(review.game)


def store_unasked(game: Game, judged: Sequence[Evaluation]) -> None:
    """Store a review made outside the queue. It completes one that was asked for meanwhile."""
    now = timezone.now()
    leased = {"requested_at": now, "due_at": now + LEASE}
    review, _is_new = Review.objects.get_or_create(game=game, defaults=leased)
    if not review.is_complete:
        complete(review, judged)


def judge_retry(game_id: str, mistake: Mistake, move: Move, *, asker: int | str) -> Evaluation:
    """The evaluation after a move tried in place of a mistake. It is searched once, and stored."""
    assert mistake.position
    tried = {"review_id": game_id, "ply": mistake.ply, "move": str(move)}
    retry = Retry.objects.filter(**tried).first()
    if retry is None:
        least = mistake.least_to_solve
        found = engine_requests.judge_retry(mistake.position, move, least, asker=asker)
        retry, _is_new = Retry.objects.get_or_create(defaults={"outcome": found.to_json()}, **tried)
    return Evaluation.from_json(retry.outcome)


def _have_ratings_checked(game: Game) -> None:
    """For engine play. One row at a time, since a game that is ending may lock the same two."""
    for player_id in game.rated_player_ids if game.rated else ():
        Rating.objects.filter(player=player_id, ladder=game.ladder).update(awaits_check=True)


def _update(review: Review, due_at: datetime | None, **fields: object) -> bool:
    still_ours = Review.objects.filter(pk=review.pk, due_at=review.due_at)
    if not still_ours.update(due_at=due_at, **fields):
        return False
    review.due_at = due_at
    return True
