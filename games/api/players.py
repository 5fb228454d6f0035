from datetime import datetime
from typing import Self

from django.utils.translation import gettext_lazy as _
from ninja import Field, Query, Router, Schema

from accounts.models import Player
from games.api.fields import PageSize
from games.api.gate import ApiRequest
from games.models import Rating
from games.queries import players
from games.services.refusals import NotFound

router = Router(tags=["Players"])


class Standing(Schema):
    """Where a player stands on one ladder."""

    rating: int
    provisional: bool
    games: int
    wins: int
    draws: int
    losses: int

    @classmethod
    def of(cls, rating: Rating) -> Self:
        return cls(
            rating=rating.value,
            provisional=not rating.established,
            games=rating.games,
            wins=rating.wins,
            draws=rating.draws,
            losses=rating.losses,
        )


class Profile(Schema):
    username: str
    kind: Player.Kind
    joined_at: datetime
    ratings: dict[str, Standing] = Field(description="By ladder, where a rated game counts.")

    @classmethod
    def of(cls, player: Player) -> Self:
        ratings = player.ratings.order_by("ladder")
        return cls(
            username=player.username,
            kind=Player.Kind(player.kind),
            joined_at=player.date_joined,
            ratings={rating.ladder: Standing.of(rating) for rating in ratings if rating.games},
        )


class NameSearch(Schema):
    prefix: str
    size: PageSize = players.MOST_FOUND


class Name(Schema):
    username: str
    kind: Player.Kind


class Found(Schema):
    players: list[Name]


@router.get("/players/", response=Found, summary="Find players by the start of their name")
def find(request: ApiRequest, query: Query[NameSearch]) -> Found:
    """The closest come first. To narrow them down, send a longer prefix."""
    return Found.model_validate(
        {"players": players.players_starting_with(query.prefix, query.size)}
    )


@router.get("/players/{name}/", response=Profile, summary="A player")
def player(request: ApiRequest, name: str) -> Profile:
    return Profile.of(player_named(name))


def player_named(name: str) -> Player:
    if found := players.player_named(name):
        return found
    raise NotFound("no_such_player", _("There is no player of that name."))
