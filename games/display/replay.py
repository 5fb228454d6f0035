"""The parts of a replay, which are the same for a game played here and an imported one."""

from collections.abc import Sequence

from django.utils.safestring import SafeString

from games.display.fragments import fill, fragment, join, kept
from games.rules import Move


def render_steps(ply: int, last: int, language: str, *, is_over: bool = True) -> SafeString:
    """The buttons that step through `last` moves, of which `ply` are shown."""
    frame = fragment(
        "game/replay",
        language,
        is_shown=is_over and last > 0,
        at_start=ply == 0,
        is_rewound=ply < last,
    )
    return fill(frame, ply=ply, back=max(ply - 1, 0), forward=min(ply + 1, last), last=last)


def render_moves(
    moves: Sequence[str], ply: int, language: str, *, is_over: bool = True
) -> SafeString:
    if is_over or ply < len(moves) or not moves:
        items = join(_item(n, move, is_over, n == ply) for n, move in enumerate(moves, 1))
    else:
        items = _earlier_items(tuple(moves[:-1])) + _item(ply, moves[-1], False, True)
    return fill(fragment("game/moves", language, is_empty=not moves), moves=items)


@kept(2048)
def _earlier_items(moves: tuple[str, ...]) -> SafeString:
    """A running game's list grows by one item a move."""
    if not moves:
        return SafeString()
    return _earlier_items(moves[:-1]) + _item(len(moves), moves[-1], False, False)


@kept(16384)
def _item(ply: int, move: str, is_link: bool, is_current: bool) -> SafeString:
    # The item has no words in it, so one language serves for all.
    frame = fragment("game/move", "en", is_link=is_link, is_current=is_current)
    return fill(frame, ply=ply, move=SafeString(Move.parse(move)))
