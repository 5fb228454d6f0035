"""The puzzles that ship with the site: numbered files, each loaded by a migration of its own.

A released file is never changed, so ids are for good. More puzzles come as a new file.
"""

import gzip
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

RULES = ("ultimate", "closed")
ID_PATTERN = "[0-9a-f]{6}"
# The first set holds a daily puzzle for each of so many days, and then they come round again.
DAILY_CYCLE = 1096


class Row(NamedTuple):
    id: str
    rules: str
    goal: str
    length: int
    rating: int
    day: int | None
    themes: str
    moves: str
    steps: str


def path(number: int) -> Path:
    return Path(__file__).with_name(f"{number}.tsv.gz")


def read(number: int) -> list[Row]:
    with gzip.open(path(number), "rt", encoding="ascii", newline="") as file:
        lines = (line.rstrip("\n").split("\t") for line in file)
        return [
            Row(name, rules, goal, int(length), int(rating), int(day) if day else None, *rest)
            for name, rules, goal, length, rating, day, *rest in lines
        ]


def write(number: int, rows: Iterable[Row]) -> None:
    lines = ("\t".join("" if value is None else str(value) for value in row) for row in rows)
    path(number).write_bytes(gzip.compress("\n".join(lines).encode("ascii"), mtime=0))
