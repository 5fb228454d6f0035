"""Time controls, and what a move costs. All durations are whole milliseconds."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

SHORTEST, LONGEST = 15 * SECOND, 180 * MINUTE
LONGEST_INCREMENT = 180 * SECOND
MOST_DAYS = 7
PRESETS = ("1+0", "3+2", "5+3", "10+5")

LAG_QUOTA = SECOND
LAG_REFILL = SECOND // 10

FIRST_MOVE = 30 * SECOND
FIRST_MOVE_WHEN_INVITED = 10 * MINUTE
FIRST_MOVE_IN_CLASS = 2 * MINUTE
LONGEST_ABSENCE = 40 * SECOND
# How long a clock waits for a player whose connection the site itself broke.
TIME_TO_RECONNECT = 30 * SECOND

_LIVE = re.compile(r"([0-9]{1,4}(?:\.[0-9]{1,6})?)\+([0-9]{1,4})")
_DAYS = re.compile(r"([0-9]{1,2})d")


def milliseconds(since: datetime, until: datetime) -> int:
    return max(0, (until - since) // timedelta(milliseconds=1))


class BadTimeControl(ValueError):
    """The text is no time control, or one outside the limits."""


class Budget(NamedTuple):
    """What one player has left when their turn begins."""

    time: int
    lag_quota: int


@dataclass(frozen=True, slots=True)
class TimeControl:
    """Either a live clock, written `3+2`, or some days for each move, written `3d`."""

    initial: int
    increment: int = 0

    @staticmethod
    @lru_cache(maxsize=512)
    def parse(text: str) -> "TimeControl":
        if (days := _DAYS.fullmatch(text)) and 1 <= int(days[1]) <= MOST_DAYS:
            return TimeControl(int(days[1]) * DAY)
        if live := _LIVE.fullmatch(text):
            initial, increment = round(Decimal(live[1]) * 60) * SECOND, int(live[2]) * SECOND
            if SHORTEST <= initial <= LONGEST and increment <= LONGEST_INCREMENT:
                return TimeControl(initial, increment)
        raise BadTimeControl(text)

    def __str__(self) -> str:
        if not self.is_live:
            return f"{self.days}d"
        minutes = f"{self.initial / MINUTE:.3f}".rstrip("0").rstrip(".")
        return f"{minutes}+{self.increment // SECOND}"

    @property
    def is_live(self) -> bool:
        return self.initial < DAY

    @property
    def days(self) -> int:
        return self.initial // DAY

    def starting_budget(self) -> Budget:
        return Budget(self.initial, LAG_QUOTA if self.is_live else 0)

    def first_move_time(self, *, invited: bool) -> int:
        if not self.is_live:
            return self.initial
        return FIRST_MOVE_WHEN_INVITED if invited else FIRST_MOVE

    def after_move(self, budget: Budget, *, elapsed: int, lag: int) -> Budget | None:
        """The mover's next budget, or None if the move came too late."""
        refund = min(lag, budget.lag_quota, elapsed)
        left = budget.time - (elapsed - refund)
        if left <= 0:
            return None
        if not self.is_live:
            return self.starting_budget()
        return Budget(left + self.increment, min(LAG_QUOTA, budget.lag_quota - refund + LAG_REFILL))
