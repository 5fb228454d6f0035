"""One player's ratings and results."""

from collections import Counter
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Count, F, OuterRef, QuerySet, Subquery, Sum, Window

from accounts.models import Player
from games.models import Game, Rating, RatingChange, Status
from games.models.game import GameQuerySet
from games.queries.leaderboard import leaderboard_of
from games.rules import BOTS_LADDER, LADDERS, RULE_SETS, Mark, Result, elo

LONGEST_HISTORY = 200
MOST_RUNNING_GAMES = 6


class Score(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


class Sides(NamedTuple):
    as_x: Score
    as_o: Score

    @property
    def total(self) -> Score:
        return Score(*map(sum, zip(self.as_x, self.as_o, strict=True)))


class LadderRecord(NamedTuple):
    ladder: str
    # None without a rated game; `rank` is None too if the leaderboard leaves the player out.
    rating: Rating | None
    rank: int | None
    peak: int | None
    rated: Sides
    casual: Sides

    @property
    def leaderboard_page(self) -> int:
        if self.rating is None or self.rank is None:
            return 1
        return leaderboard_of(self.ladder).page_with(self.rating, self.rank)


class RatingPoint(NamedTuple):
    at: datetime
    value: int


def ladder_records(player: Player) -> list[LadderRecord]:
    """A record for each ladder on which the player has finished a game that counts."""
    ratings = _ratings_with_peaks(player)
    sides = Game.objects.filter(x=player), Game.objects.filter(o=player)
    tally = _tally(*sides)
    if BOTS_LADDER in ratings:
        _set_apart(tally, _tally(*(games.on_ladder(BOTS_LADDER) for games in sides)))
    is_bot = player.kind == Player.Kind.BOT
    records = []
    for ladder in (BOTS_LADDER, *LADDERS):
        is_listed = player.is_active and is_bot == (ladder == BOTS_LADDER)
        rating, peak = ratings.get(ladder, (None, None))
        rank = leaderboard_of(ladder).rank_of(rating) if rating and is_listed else None
        rated, casual = (_sides(tally, ladder, rated) for rated in (True, False))
        if rating or casual.total.games:
            records.append(LadderRecord(ladder, rating, rank, peak, rated, casual))
    return records


def rating_history(player_id: int, ladder: str) -> list[RatingPoint]:
    """The rating before, and then after each of, the latest games that count."""
    newest_first = _earnings(player_id, ladder).order_by("-created_at", "-id")[:LONGEST_HISTORY]
    steps = list(newest_first.values_list("created_at", "gain", "earned"))[::-1]
    start = [(at, earned - gain) for at, gain, earned in steps[:1]]
    points = start + [(at, earned) for at, _gain, earned in steps]
    return [RatingPoint(at, max(value, elo.LOWEST_RATING)) for at, value in points]


def score_against(player_id: int, opponent_id: int) -> Score:
    """Over all their games, rated or not, on every ladder."""
    tally = _tally(
        Game.objects.filter(x=player_id, o=opponent_id),
        Game.objects.filter(o=player_id, x=opponent_id),
    )
    scores = [_sides(tally, ladder, rated).total for ladder in LADDERS for rated in (True, False)]
    return Score(*map(sum, zip(*scores, strict=True)))


def running_games(player_id: int) -> list[Game]:
    playing = Game.objects.filter(status=Status.PLAYING).values("pk")
    ids = playing.filter(x=player_id).union(playing.filter(o=player_id), all=True)
    games = Game.objects.filter(pk__in=ids).select_related("x", "o")
    return list(games.order_by("-started_at")[:MOST_RUNNING_GAMES])


def levels_beaten(player_id: int) -> dict[str, set[int]]:
    """The computer's levels, for each ladder on which the player has beaten any."""
    computers = Player.objects.filter(level__isnull=False).values("pk")
    finished = Game.objects.filter(status=Status.FINISHED)
    as_x = finished.filter(x=player_id, o__in=computers, result=Result.X)
    as_o = finished.filter(o=player_id, x__in=computers, result=Result.O)
    wins = as_x.values_list("rules", "o__level").union(as_o.values_list("rules", "x__level"))
    beaten: dict[str, set[int]] = {ladder: set() for ladder in LADDERS}
    for rules, level in wins:
        assert level
        beaten[RULE_SETS[rules].ladder].add(level)
    return {ladder: levels for ladder, levels in beaten.items() if levels}


def _ratings_with_peaks(player: Player) -> dict[str, tuple[Rating, int]]:
    highest = _earnings(player.id, OuterRef("ladder")).order_by("-earned").values("earned")[:1]
    ratings = Rating.objects.filter(player=player, last_played_at__isnull=False)
    return {
        rating.ladder: (rating, max(elo.INITIAL_RATING, rating.peak or 0, rating.value))
        for rating in ratings.annotate(peak=Subquery(highest))
    }


def _earnings(player_id: int, ladder: str | OuterRef) -> QuerySet[Any]:
    """Each change that still counts, with its `gain` and the rating `earned` by then."""
    changes = RatingChange.objects.filter(player=player_id, ladder=ladder)
    changes = changes.annotate(gain=F("after") - F("before"))
    voided = Game.objects.filter(status=Status.FINISHED, voided=True).values("pk")
    if not voided.filter(x=player_id).union(voided.filter(o=player_id), all=True).exists():
        return changes.annotate(earned=F("after"))
    # `after` includes the points of games that were voided later, so add up the whole history.
    total = Window(Sum("gain"), order_by=["created_at", "id"])
    return changes.filter(game__voided=False).annotate(earned=total + elo.INITIAL_RATING)


# Games by ladder, whether rated, the player's side, and result.
Tally = Counter[tuple[str, bool, Mark, str]]


def _tally(as_x: GameQuerySet, as_o: GameQuerySet) -> Tally:
    tally = Tally()
    for mark, games in zip(Mark, (as_x, as_o), strict=True):
        counted = games.filter(status=Status.FINISHED, voided=False)
        kinds = counted.values_list("rules", "rated", "result").annotate(games=Count("*"))
        for rules, rated, result, count in kinds:
            tally[RULE_SETS[rules].ladder, rated, mark, result] += count
    return tally


def _set_apart(tally: Tally, on_bots_ladder: Tally) -> None:
    """`_tally` goes by the rules alone, which keeps it to an index."""
    for (ladder, rated, mark, result), count in on_bots_ladder.items():
        if rated:
            tally[ladder, rated, mark, result] -= count
            tally[BOTS_LADDER, rated, mark, result] += count


def _sides(tally: Tally, ladder: str, rated: bool) -> Sides:
    def score(mark: Mark) -> Score:
        results = (mark, Result.DRAW, mark.other)
        return Score(*(tally[ladder, rated, mark, result] for result in results))

    return Sides(score(Mark.X), score(Mark.O))
