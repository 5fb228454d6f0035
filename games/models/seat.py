"""A game keeps each side's state in paired columns, `x_time` and `o_time`, so that a move
reads and writes one row. A `Seat` shows one side's half of them under plain names."""

from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeVar

from django.db.models import Model

from games.rules import Mark

T = TypeVar("T")


class Column(Generic[T]):
    def __init__(self, suffix: str) -> None:
        self.names = {mark: f"{mark}_{suffix}" for mark in Mark}

    def __get__(self, seat: "Seat", owner: type) -> T:
        value: T = getattr(seat.game, self.names[seat.mark])
        return value

    def __set__(self, seat: "Seat", value: T) -> None:
        setattr(seat.game, self.names[seat.mark], value)


@dataclass(slots=True)
class Seat:
    game: Model
    mark: Mark

    player_id = Column[int | None]("id")
    rating = Column[int | None]("rating")
    provisional = Column[bool]("provisional")
    time = Column[int]("time")
    lag_quota = Column[int]("lag_quota")
    away_since = Column[datetime | None]("away_since")
    cut_off_at = Column[datetime | None]("cut_off_at")
    next_draw_ply = Column[int]("next_draw_ply")
    # What this side offered and was refused. It is kept until they move or offer again.
    declined_offer = Column[str]("declined_offer")
    series_points = Column[float]("series_points")

    def restart_absence(self, now: datetime) -> None:
        if self.away_since:
            self.away_since = now

    @property
    def opposite(self) -> "Seat":
        return Seat(self.game, self.mark.other)
