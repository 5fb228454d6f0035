"""The rows of a leaderboard: by rating, with established ratings above provisional ones.

The page's columns are in `templates/games/browse/leaderboard.html`, the CSV's in
`games/records/spreadsheet.py`, and the API's in `games/api/routes/leaderboards.py`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from core.batches import read_in_batches
from games.models import Rating, RatingChange
from games.play.queries.levels import ratings_of_levels
from games.rules import BOTS_LADDER, SOLO_LADDER

PAGE_SIZE = 50
ACTIVE_DAYS = 30
TREND_DAYS = 7

# Equal ratings share a rank, and the older account is listed first.
ORDER = ("-established", "-value", "player_id")
# Whether a rating is established, and its value.
Strength = tuple[bool, int]


class Standing(NamedTuple):
    rank: int
    # With its player's kind and name loaded.
    rating: Rating


@dataclass
class Leaderboard:
    """People with open accounts and a rated game; with `active`, a recent one."""

    ladder: str
    active: bool = False

    def page(self, number: int = 1, size: int = PAGE_SIZE) -> Page[Standing]:
        """A page past the last is empty."""
        paginator: Paginator[Any] = Paginator(range(sum(self._counts.values())), size)
        if number > paginator.num_pages:
            return Page([], number, paginator)
        start = (number - 1) * size
        ratings = self._ratings(slice(start, start + size))
        # A tie may have begun on an earlier page.
        rank = self._rank(ratings[0]) if ratings else 1
        return Page(list(_ranked(ratings, start + 1, rank)), number, paginator)

    def everyone(self) -> Iterator[Standing]:
        return _ranked(read_in_batches(_rows(self.listed)), 1, 1)

    def standing_of(self, player: Player) -> Standing | None:
        for rating in self.listed.filter(player=player.id):
            rating.player = player
            return Standing(self._rank(rating), rating)
        return None

    def rank_of(self, rating: Rating) -> int:
        """One more than the number of listed ratings above this one, for a page with no list."""
        # `established=True` becomes a bare `WHERE established`, for which SQLite uses no index.
        established, higher = Q(established__in=[True]), Q(value__gt=rating.value)
        above = established & higher if rating.established else established | higher
        return self.listed.filter(above).count() + 1

    def page_number_of(self, rating: Rating, rank: int) -> int:
        """The rank alone does not tell, since a tie can run over several pages."""
        equals = Q(established__in=[rating.established], value=rating.value)
        equals_before = self.listed.filter(equals, player__lt=rating.player_id).count()
        return ceil((rank + equals_before) / PAGE_SIZE)

    def trends(self, ratings: Iterable[Rating]) -> dict[int | None, int]:
        """Points gained over the last week, by the id of each player with a game that counts."""
        since = timezone.now() - timedelta(TREND_DAYS)
        players = [
            rating.player_id
            for rating in ratings
            if rating.last_played_at and rating.last_played_at >= since
            if rating.player.kind != Player.Kind.COMPUTER
        ]
        if not players:
            return {}
        changes = RatingChange.objects.filter(
            ladder=self.ladder, player__pk__in=players, created_at__gte=since
        ).values_list("player", "game", "is_reversal", "before", "after")
        # The voiding of an older game is no part of this week's play.
        recent = {game for _player, game, is_reversal, *_ in changes if not is_reversal}
        trends = Counter[int | None]()
        for player, game, _is_reversal, before, after in changes:
            if game in recent:
                trends[player] += after - before
        return trends

    @cached_property
    def listed(self) -> QuerySet[Rating]:
        # Excluding the few who are left out is cheaper than joining everyone who is not.
        unlisted = Player.objects.filter(Q(is_active=False) | Q(kind=Player.Kind.BOT))
        return self._played().exclude(player__in=unlisted.values("pk"))

    @cached_property
    def _counts(self) -> dict[Strength, int]:
        """How many have each rating. One query gives a page its length and all its ranks."""
        rows = self.listed.values_list("established", "value").annotate(players=Count("*"))
        return {(established, value): players for established, value, players in rows}

    def _rank(self, rating: Rating) -> int:
        own = _strength(rating)
        return 1 + sum(players for strength, players in self._counts.items() if strength > own)

    def _ratings(self, places: slice) -> list[Rating]:
        # Sliced in a subquery, so that the skipped rows are read from the index alone.
        ids = self.listed.order_by(*ORDER).values("pk")[places]
        return list(_rows(Rating.objects.filter(pk__in=ids)))

    def _played(self) -> QuerySet[Rating]:
        if self.active:
            since = timezone.now() - timedelta(ACTIVE_DAYS)
            return Rating.objects.filter(ladder=self.ladder, last_played_at__gte=since)
        return Rating.objects.filter(ladder=self.ladder, last_played_at__isnull=False)


class BotsLeaderboard(Leaderboard):
    """Bots, and the computer's levels among them. They are few enough to be ranked in memory."""

    def everyone(self) -> Iterator[Standing]:
        return _ranked(self._all, 1, 1)

    def rank_of(self, rating: Rating) -> int:
        levels_above = sum(_strength(level) > _strength(rating) for level in ratings_of_levels())
        return super().rank_of(rating) + levels_above

    def page_number_of(self, rating: Rating, rank: int) -> int:
        equal_levels = sum(_strength(level) == _strength(rating) for level in ratings_of_levels())
        return super().page_number_of(rating, rank + equal_levels)

    @cached_property
    def listed(self) -> QuerySet[Rating]:
        return self._played().filter(player__kind=Player.Kind.BOT, player__is_active=True)

    @cached_property
    def _all(self) -> list[Rating]:
        return sorted([*ratings_of_levels(), *_rows(self.listed)], key=_strength, reverse=True)

    @cached_property
    def _counts(self) -> dict[Strength, int]:
        return Counter(map(_strength, self._all))

    def _ratings(self, places: slice) -> list[Rating]:
        return self._all[places]


class SoloLeaderboard(Leaderboard):
    """Guests have a solo rating too, and are not listed."""

    @cached_property
    def listed(self) -> QuerySet[Rating]:
        return self._played().filter(player__kind=Player.Kind.ACCOUNT, player__is_active=True)


def leaderboard_of(ladder: str, active: bool = False) -> Leaderboard:
    special = {BOTS_LADDER: BotsLeaderboard, SOLO_LADDER: SoloLeaderboard}
    return special.get(ladder, Leaderboard)(ladder, active)


def most_played_ladder(player_id: int) -> str | None:
    """Of two with as many rated games, the one on which the player played last."""
    played = Rating.objects.filter(player=player_id, last_played_at__isnull=False)
    ratings = sorted(played, key=lambda rating: (rating.games, rating.last_played_at))
    return ratings[-1].ladder if ratings else None


def _rows(ratings: QuerySet[Rating]) -> QuerySet[Rating]:
    columns = [field.name for field in Rating._meta.fields]
    rows = ratings.select_related("player").only(*columns, "player__kind", "player__username")
    return rows.order_by(*ORDER)


def _strength(rating: Rating) -> Strength:
    return rating.established, rating.value


def _ranked(ratings: Iterable[Rating], first_place: int, first_rank: int) -> Iterator[Standing]:
    rank, previous = first_rank, None
    for place, rating in enumerate(ratings, first_place):
        if previous and _strength(rating) != previous:
            rank = place
        previous = _strength(rating)
        yield Standing(rank, rating)
