"""The arenas that a site holds every day, as its operator writes them."""

import re
from contextlib import suppress
from datetime import time
from typing import NamedTuple

from games.rules import RULE_SETS
from games.rules.clock import BadTimeControl, TimeControl

MIN_MINUTES, DEFAULT_MINUTES, MAX_MINUTES = 10, 30, 180
DEFAULT_RULES, DEFAULT_CLOCK = "ultimate", "3+2"


class Slot(NamedTuple):
    # In UTC.
    start: time
    minutes: int = DEFAULT_MINUTES
    rules: str = DEFAULT_RULES
    clock: str = DEFAULT_CLOCK


def parse(text: str) -> list[Slot]:
    """Reads `off`, or a list such as `12:00, 18:00 45 closed 5+3`. Raises `ValueError`."""
    slots = [] if text.lower() == "off" else [_slot(part.split()) for part in text.split(",")]
    if len({slot.start for slot in slots}) < len(slots):
        raise ValueError("two arenas start at the same time")
    return slots


def _slot(words: list[str]) -> Slot:
    start = re.fullmatch("([01]?[0-9]|2[0-3]):([0-5][0-9])", words[0]) if words else None
    if not start:
        raise ValueError("expected off, or times of day such as 12:00, 18:00 45 closed 5+3")
    slot = Slot(time(int(start[1]), int(start[2])))
    for word in words[1:]:
        if word in RULE_SETS:
            slot = slot._replace(rules=word)
        elif re.fullmatch("[0-9]{1,3}", word) and MIN_MINUTES <= int(word) <= MAX_MINUTES:
            slot = slot._replace(minutes=int(word))
        else:
            slot = slot._replace(clock=_live_clock(word))
    return slot


def _live_clock(word: str) -> str:
    with suppress(BadTimeControl):
        if (control := TimeControl.parse(word)).is_live:
            return str(control)
    raise ValueError(
        f"{word} is not a rule set, a clock such as 3+2,"
        f" or a length from {MIN_MINUTES} to {MAX_MINUTES} minutes"
    )
