"""The filters that every query on games can use, and the manager that hides private games."""

from typing import TYPE_CHECKING

from django.db import models
from django.db.models import F, Q, Value
from django.db.models.functions import Length, Replace

from games.models.choices import Status
from games.models.policy import origins_with
from games.rules import LADDERS, RULE_SETS

if TYPE_CHECKING:
    from games.models.game import Game  # noqa: F401 - the generic bases name it in quotes


def clock_is_in_days(field: str = "clock") -> Q:
    """As "3d" is. A live clock is stored as "5+3"."""
    return Q(**{f"{field}__endswith": "d"})


class GameQuerySet(models.QuerySet["Game"]):
    def of(self, player_id: int, **conditions: object) -> "GameQuerySet":
        """Pass a status here: filtered apart, SQLite reads all the games that have it."""
        return self.filter(Q(x=player_id, **conditions) | Q(o=player_id, **conditions))

    def between(self, one_id: int, other_id: int) -> "GameQuerySet":
        return self.filter(Q(x=one_id, o=other_id) | Q(x=other_id, o=one_id))

    def on_ladder(self, ladder: str) -> "GameQuerySet":
        if ladder not in LADDERS:
            return self.filter(origin__in=origins_with(ladder=ladder))
        rules = [each.key for each in RULE_SETS.values() if each.ladder == ladder]
        return self.filter(origin__in=origins_with(ladder=None), rules__in=rules)

    def in_lobby(self) -> "GameQuerySet":
        return self.filter(status=Status.WAITING, origin__in=origins_with(in_lobby=True))

    def with_live_clock(self) -> "GameQuerySet":
        return self.filter(clock__contains="+")

    def before_both_have_moved(self) -> "GameQuerySet":
        spaces = Length("transcript") - Length(Replace("transcript", Value(" ")))
        return self.alias(spaces=spaces).filter(spaces__lte=F("opening"))


class PublicGames(models.Manager["Game"]):
    def get_queryset(self) -> GameQuerySet:
        return GameQuerySet(self.model, using=self._db).filter(audience="")


PublicGameManager = PublicGames.from_queryset(GameQuerySet)
