"""Who stands where on a ladder: by rating, the established above the provisional."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from itertools import chain
from math import ceil
from typing import NamedTuple

from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from accounts.models import Player
from games.models import Rating, RatingChange
from games.queries.levels import ratings_of_levels
from games.rules import BOTS_LADDER

PAGE_SIZE = 50
BATCH = 500
ACTIVE_DAYS = 30
TREND_DAYS = 7

# Equal ratings share a rank, and the older account is listed first.
_ORDER = ("-established", "-value", "player_id")

# A rating and its trend.
_Row = tuple[Rating, int | None]


class Standing(NamedTuple):
    rank: int
    # With `player` loaded.
    rating: Rating
    # Points gained over the last week; None if the rating was not touched in it.
    trend: int | None


class LeaderboardPage(NamedTuple):
    standings: list[Standing]
    number: int
    pages: int
    players: int


class Leaderboard(NamedTuple):
    """People with open accounts and a rated game; with `active`, a recent one."""

    ladder: str
    active: bool = False

    def page(self, number: int = 1, size: int = PAGE_SIZE) -> LeaderboardPage:
        """A page past the last is empty."""
        players = self._listed().count()
        start = min((number - 1) * size, players)
        # The rows that are skipped are read from the index alone.
        ids = self._listed().order_by(*_ORDER).values("pk")[start : start + size]
        rows = list(_with_trends(Rating.objects.filter(pk__in=ids)))
        # A tie may have begun on an earlier page.
        first_rank = self.rank_of(rows[0][0]) if rows and start else 1
        standings = list(_ranked(rows, start + 1, first_rank))
        return LeaderboardPage(standings, number, max(1, ceil(players / size)), players)

    def everyone(self) -> Iterator[Standing]:
        ids = list(self._listed().order_by(*_ORDER).values_list("pk", flat=True))
        batches = (ids[start : start + BATCH] for start in range(0, len(ids), BATCH))
        rows = (_with_trends(Rating.objects.filter(pk__in=batch)) for batch in batches)
        yield from _ranked(chain.from_iterable(rows), 1, 1)

    def standing_of(self, player_id: int) -> Standing | None:
        for rating, trend in _with_trends(self._listed().filter(player=player_id)):
            return Standing(self.rank_of(rating), rating, trend)
        return None

    def rank_of(self, rating: Rating) -> int:
        """The rank of a rating that is listed: one more than the number who stand above it."""
        above = Q(value__gt=rating.value)
        above = above & Q(established=True) if rating.established else above | Q(established=True)
        return self._listed().filter(above).count() + 1

    def page_with(self, rating: Rating, rank: int) -> int:
        """The page that lists a rating of this rank. A tie can run over several."""
        equals = self._listed().filter(established=rating.established, value=rating.value)
        return page_of(rank + equals.filter(player__lt=rating.player_id).count())

    def _listed(self) -> QuerySet[Rating]:
        # Naming the few who are left out is cheaper than joining everyone who is not.
        unlisted = Player.objects.filter(Q(is_active=False) | Q(kind=Player.Kind.BOT))
        return self._played().exclude(player__in=unlisted.values("pk"))

    def _played(self) -> QuerySet[Rating]:
        ratings = Rating.objects.filter(ladder=self.ladder, last_played_at__isnull=False)
        if self.active:
            ratings = ratings.filter(last_played_at__gte=timezone.now() - timedelta(ACTIVE_DAYS))
        return ratings


class BotsLeaderboard(Leaderboard):
    """Bots, and the computer's levels among them. They are few enough to be ranked in memory."""

    def page(self, number: int = 1, size: int = PAGE_SIZE) -> LeaderboardPage:
        standings = list(self.everyone())
        shown = standings[(number - 1) * size : number * size]
        return LeaderboardPage(shown, number, ceil(len(standings) / size), len(standings))

    def everyone(self) -> Iterator[Standing]:
        rows: list[_Row] = [(rating, None) for rating in ratings_of_levels()]
        rows += _with_trends(self._listed())
        rows.sort(key=lambda row: _strength(row[0]), reverse=True)
        return _ranked(rows, 1, 1)

    def rank_of(self, rating: Rating) -> int:
        levels_above = sum(_strength(level) > _strength(rating) for level in ratings_of_levels())
        return super().rank_of(rating) + levels_above

    def page_with(self, rating: Rating, rank: int) -> int:
        equal_levels = sum(_strength(level) == _strength(rating) for level in ratings_of_levels())
        return super().page_with(rating, rank + equal_levels)

    def _listed(self) -> QuerySet[Rating]:
        return self._played().filter(player__kind=Player.Kind.BOT, player__is_active=True)


def leaderboard_of(ladder: str, active: bool = False) -> Leaderboard:
    return (BotsLeaderboard if ladder == BOTS_LADDER else Leaderboard)(ladder, active)


def own_ladder(player_id: int) -> str | None:
    """Where the player has the most rated games; of two such, where they played last."""
    ratings = Rating.objects.filter(player=player_id, last_played_at__isnull=False)
    games = F("wins") + F("draws") + F("losses")
    return (
        ratings.order_by(games.desc(), "-last_played_at").values_list("ladder", flat=True).first()
    )


def page_of(rank: int) -> int:
    return ceil(rank / PAGE_SIZE)


def _strength(rating: Rating) -> tuple[bool, int]:
    return rating.established, rating.value


def _ranked(rows: Iterable[_Row], first_place: int, first_rank: int) -> Iterator[Standing]:
    rank, last = first_rank, None
    for place, (rating, trend) in enumerate(rows, first_place):
        strength = _strength(rating)
        if last and strength != last:
            rank = place
        last = strength
        yield Standing(rank, rating, trend)


def _with_trends(ratings: QuerySet[Rating]) -> Iterator[_Row]:
    this_week = RatingChange.objects.filter(
        player=OuterRef("player"),
        ladder=OuterRef("ladder"),
        created_at__gte=timezone.now() - timedelta(TREND_DAYS),
    )
    week_ago = Subquery(this_week.order_by("created_at", "id").values("before")[:1])
    rows = ratings.select_related("player").annotate(trend=F("value") - week_ago).order_by(*_ORDER)
    return ((rating, rating.trend) for rating in rows)
