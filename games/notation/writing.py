"""Records as UTN."""

from collections.abc import Iterable, Iterator

from games.notation.record import Record
from games.notation.tags import write_tag
from games.rules import Result

RESULT_TEXTS = {Result.X: "1-0", Result.O: "0-1", Result.DRAW: "½-½", None: "*"}

_FIRST_TAGS = ("Event", "Site", "Date", "Round", "X", "O", "Rules", "TimeControl", "Result")


def write_record(record: Record) -> str:
    result = RESULT_TEXTS[record.result]
    tags = {**record.tags, "Rules": record.rules.key, "Result": result}
    names = dict.fromkeys([*(name for name in _FIRST_TAGS if name in tags), *tags])
    moves = [
        str(move) if ply % 2 else f"{ply // 2 + 1}. {move}" for ply, move in enumerate(record.moves)
    ]
    lines = [*(write_tag(name, tags[name]) for name in names), "", " ".join([*moves, result])]
    return "\n".join(lines) + "\n"


def write_records(records: Iterable[Record]) -> Iterator[str]:
    """A file of several games, one piece for each, so that it can be streamed."""
    for index, record in enumerate(records):
        yield ("\n" if index else "") + write_record(record)
