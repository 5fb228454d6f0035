from ninja import Field, Query, Router, Schema

from accounts.models import Player
from games.api.auth import ApiRequest
from games.api.fields import Ladder, PageSize
from games.api.routes.players import Standing
from games.browse.queries.leaderboard import ACTIVE_DAYS, TREND_DAYS, leaderboard_of
from games.engine.levels import BOTS_LEVELS, LEVELS, Level

router = Router(tags=["Players"])


class Paging(Schema):
    page: int = Field(1, ge=1)
    size: PageSize = 50
    active: bool = Field(False, description=f"Only those who played in {ACTIVE_DAYS} days.")


class RankedPlayer(Standing):
    rank: int
    username: str
    kind: Player.Kind
    trend: int | None = Field(description=f"Points gained in {TREND_DAYS} days, if they played.")


class LeaderboardPage(Schema):
    players: list[RankedPlayer]
    total: int = Field(description="Players on all pages.")
    next: int | None = Field(description="The number of the next page. Null on the last.")


class RatedLevel(Schema):
    level: int
    rating: int = Field(description="Its fixed rating on the bots’ ladder.")
    solo: dict[str, int] = Field(description="Its ratings on the solo ladder, by family of rules.")


class Levels(Schema):
    levels: list[RatedLevel]


@router.get("/levels/", response=Levels, summary="The computer’s levels")
def levels(request: ApiRequest) -> Levels:
    return Levels(levels=[_rated_level(LEVELS[number]) for number in BOTS_LEVELS])


def _rated_level(level: Level) -> RatedLevel:
    solo = {rules: level.solo_rating(rules) for rules in ("ultimate", "closed")}
    return RatedLevel(level=level.number, rating=level.rating, solo=solo)


@router.get("/leaderboards/{ladder}/", response=LeaderboardPage, summary="A leaderboard")
def leaderboard(request: ApiRequest, ladder: Ladder, query: Query[Paging]) -> LeaderboardPage:
    """By rating, the established above the provisional."""
    board = leaderboard_of(ladder, query.active)
    page = board.page(query.page, query.size)
    trends = board.trends(rating for _rank, rating in page)
    players = [
        RankedPlayer(
            rank=rank,
            username=rating.player.username,
            kind=Player.Kind(rating.player.kind),
            trend=trends.get(rating.player_id),
            **dict(Standing.of(rating)),
        )
        for rank, rating in page
    ]
    next_number = page.next_page_number() if page.has_next() else None
    return LeaderboardPage(players=players, total=page.paginator.count, next=next_number)
