"""The table of the leaderboard's page: what each row shows, and how the rows are cached."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from accounts import following
from games.browse.queries.leaderboard import Leaderboard, Standing
from games.models import Rating

# A player who comes online changes a row, and only its few neighbours are then rendered again.
ROWS_CACHED_TOGETHER = 10

_rating_values = attrgetter(
    *(field.attname for field in Rating._meta.fields), "player.kind", "player.username"
)


@dataclass
class Row:
    """The template shows only what is here, since the cache's key is made of it."""

    rank: int
    rating: Rating
    trend: int | None
    is_online: bool
    is_me: bool

    def cache_key(self) -> list[object]:
        return [*(vars(self) | {"rating": _rating_values(self.rating)}).values()]


@dataclass
class Section:
    """A page of rows, or the reader's own row if it belongs to an earlier or a later page."""

    rows: list[Row]
    is_pinned: bool = False

    def cached_parts(self) -> list[tuple[list[Row], object]]:
        starts = range(0, len(self.rows), ROWS_CACHED_TOGETHER)
        parts = [self.rows[start : start + ROWS_CACHED_TOGETHER] for start in starts]
        return [(rows, [row.cache_key() for row in rows]) for rows in parts]


def sections(
    board: Leaderboard, page: Sequence[Standing], own: Standing | None, my_id: int | None
) -> list[Section]:
    ratings = [standing.rating for standing in (*page, own) if standing]
    trends = board.trends(ratings)
    online = following.seen_online(rating.player_id for rating in ratings if rating.player_id)

    def row(standing: Standing) -> Row:
        player_id = standing.rating.player_id
        return Row(
            rank=standing.rank,
            rating=standing.rating,
            trend=trends.get(player_id),
            is_online=player_id in online,
            is_me=my_id is not None and player_id == my_id,
        )

    listed = Section([row(standing) for standing in page])
    if not (own and page):
        return [listed]
    if _place(own) < _place(page[0]):
        return [Section([row(own)]), listed]
    return [listed, Section([row(own)], is_pinned=True)]


def _place(standing: Standing) -> tuple[int, int]:
    # A level that has never played has no player's id.
    return standing.rank, standing.rating.player_id or 0
