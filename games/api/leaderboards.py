from ninja import Field, Query, Router, Schema

from games.api.fields import Ladder, PageSize
from games.api.gate import ApiRequest
from games.api.players import Standing
from games.queries.leaderboard import ACTIVE_DAYS, TREND_DAYS, Leaderboard

router = Router(tags=["Players"])


class Paging(Schema):
    page: int = Field(1, ge=1)
    size: PageSize = 50
    active: bool = Field(False, description=f"Only those who played in {ACTIVE_DAYS} days.")


class RankedPlayer(Standing):
    rank: int
    username: str
    trend: int | None = Field(description=f"Points gained in {TREND_DAYS} days, if they played.")


class LeaderboardPage(Schema):
    players: list[RankedPlayer]
    total: int = Field(description="Players on all pages.")
    next: int | None = Field(description="The number of the next page. Null on the last.")


@router.get("/leaderboards/{ladder}/", response=LeaderboardPage, summary="A leaderboard")
def leaderboard(request: ApiRequest, ladder: Ladder, query: Query[Paging]) -> LeaderboardPage:
    """By rating, the established above the provisional."""
    page = Leaderboard(ladder, query.active).page(query.page, query.size)
    players = [
        RankedPlayer(
            rank=rank, username=rating.player.username, trend=trend, **dict(Standing.of(rating))
        )
        for rank, rating, trend in page.standings
    ]
    following = page.number + 1 if page.number < page.pages else None
    return LeaderboardPage(players=players, total=page.players, next=following)
