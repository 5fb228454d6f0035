from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import groupby

from games.notation.messages import Message, gettext_noop
from games.rules import Move, Result, RuleSet

MOST_NOTES = 20


class Notation(StrEnum):
    UTN = "utn"
    UPGN = "upgn"
    CODINGAME = "codingame"
    UTTTAI = "utttai"

    @property
    def label(self) -> str:
        return {"codingame": "CodinGame", "utttai": "uttt.ai"}.get(self, self.name)


@dataclass(frozen=True, slots=True)
class Record:
    """One game. Two records of the same game are equal, however each was written."""

    rules: RuleSet
    moves: tuple[Move, ...] = ()
    # None while unfinished, and for an aborted game.
    result: Result | None = None
    # X, O, Date, TimeControl and any others. Rules and Result are the fields above.
    tags: Mapping[str, str] = field(default_factory=dict, hash=False)

    notation: Notation = field(default=Notation.UTN, compare=False)
    # Which rule set was taken and why, if neither the record nor the caller named one.
    assumption: Message | None = field(default=None, compare=False)
    # Whatever else the reader decided, and the person should know.
    remarks: tuple[Message, ...] = field(default=(), compare=False)

    @property
    def x(self) -> str:
        return self.tags.get("X", "")

    @property
    def o(self) -> str:
        return self.tags.get("O", "")

    @property
    def notes(self) -> tuple[Message, ...]:
        return (self.assumption, *self.remarks) if self.assumption else self.remarks


def notes_on(records: Sequence[Record]) -> list[Message]:
    """Each of a file's notes once, with the games it is about unless that is all of them."""
    games_by_note: dict[Message, list[int]] = defaultdict(list)
    for number, record in enumerate(records, 1):
        for note in record.notes:
            games_by_note[note].append(number)
    # Those about single lines come last, since there may be thousands.
    notes = [
        note if len(games) == len(records) else _about(games, note)
        for note, games in sorted(games_by_note.items(), key=lambda item: "line" in item[0].params)
    ]
    if len(notes) > MOST_NOTES:
        more = gettext_noop("Notes like these that are not shown: %(count)s.")
        notes[MOST_NOTES:] = [Message(more, {"count": len(notes) - MOST_NOTES})]
    return notes


def _about(games: list[int], note: Message) -> Message:
    if len(games) == 1:
        return Message(gettext_noop("Game %(game)s: %(cause)s"), {"game": games[0], "cause": note})
    spans = []
    for _, run in groupby(enumerate(games), key=lambda pair: pair[1] - pair[0]):
        first, *rest = (game for _, game in run)
        spans.append(f"{first}–{rest[-1]}" if rest else str(first))
    params = {"games": ", ".join(spans), "cause": note}
    return Message(gettext_noop("Games %(games)s: %(cause)s"), params)
