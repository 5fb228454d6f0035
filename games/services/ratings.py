from datetime import datetime

from django.db.models import Max

from games.engine.levels import LEVELS
from games.models import Game, Rating, RatingChange, Status
from games.models.game_managers import GameQuerySet
from games.queries.levels import level_of
from games.rules import elo

TALLY_FOR_SCORE = {1: "wins", 0.5: "draws", 0: "losses"}


def lock(ladder: str, *player_ids: int) -> list[Rating]:
    """The players' ratings, in the order asked for, locked until the transaction ends."""
    # Lock in id order: two games between the same pair may finish at once.
    firsts = [Rating(player_id=player_id, ladder=ladder) for player_id in sorted(player_ids)]
    Rating.objects.bulk_create(firsts, ignore_conflicts=True)
    rows = Rating.objects.select_for_update().filter(player__in=player_ids, ladder=ladder)
    locked = {rating.player_id: rating for rating in rows.order_by("player_id")}
    for rating in locked.values():
        if level := level_of(rating):
            rating.value = LEVELS[level].rating
    return [locked[player_id] for player_id in player_ids]


def apply_result(game: Game, now: datetime) -> None:
    x, o = lock(game.ladder, *game.player_ids)
    x_score = game.x_score
    steps = [
        (x, o, x_score, elo.rating_after(x.value, x.games, o.value, x_score)),
        (o, x, 1 - x_score, elo.rating_after(o.value, o.games, x.value, 1 - x_score)),
    ]
    for rating, opponent, score, value in steps:
        _tally(rating, score, +1)
        rating.last_played_at = now
        rating.awaits_check |= score == 1
        if not rating.established and rating.games >= elo.ESTABLISHED_GAMES:
            met = _opponents(rating, apart_from=game) | {opponent.player_id}
            rating.established = _is_established(rating, met)
        _store(rating, value, game, now)


def reverse_result(game: Game, now: datetime) -> None:
    """Take back from both players exactly what the game gave them."""
    scores = (game.x_score, 1 - game.x_score)
    for rating, score in zip(lock(game.ladder, *game.player_ids), scores, strict=True):
        change = game.rating_changes.get(player=rating.player_id, is_reversal=False)
        _tally(rating, score, -1)
        met = _opponents(rating, apart_from=game)
        rating.established = _is_established(rating, met)
        rating.last_played_at = _counted(rating, game).aggregate(last=Max("ended_at"))["last"]
        value = max(elo.LOWEST_RATING, rating.value - change.difference)
        _store(rating, value, game, now, is_reversal=True)


def reconsider(rating: Rating) -> None:
    """Store whether a locked rating is established, now that its flags have changed."""
    rating.established = _is_established(rating, _opponents(rating))
    rating.save(update_fields=["established"])


def _is_established(rating: Rating, opponents: set[int]) -> bool:
    return elo.is_established(rating.games, len(opponents)) and not rating.flags.open().exists()


def _tally(rating: Rating, score: float, step: int) -> None:
    name = TALLY_FOR_SCORE[score]
    setattr(rating, name, getattr(rating, name) + step)


def _counted(rating: Rating, apart_from: Game | None) -> GameQuerySet:
    games = Game.objects.of(rating.player_id).on_ladder(rating.ladder)
    counted = games.filter(status=Status.FINISHED, rated=True, voided=False)
    return counted.exclude(pk=apart_from.pk) if apart_from else counted


def _opponents(rating: Rating, apart_from: Game | None = None) -> set[int]:
    pairs = _counted(rating, apart_from).values_list("x", "o").distinct()
    return {player_id for pair in pairs for player_id in pair} - {rating.player_id}


def _store(
    rating: Rating, value: int, game: Game, now: datetime, *, is_reversal: bool = False
) -> None:
    # A level's row moves nothing. It records the rating that its opponent played against.
    if level_of(rating):
        value = rating.value
    RatingChange.objects.create(
        game=game,
        player_id=rating.player_id,
        ladder=rating.ladder,
        before=rating.value,
        after=value,
        is_reversal=is_reversal,
        created_at=now,
    )
    rating.value = value
    rating.save()
