"""The parts of a replay, which are the same for a game played here and an imported one."""

from collections.abc import Sequence

from django.utils.safestring import SafeString

from games.board.fragments import cache_html, fill, fragment, join

# A link to the end of a running game names no ply, so that the page goes on following the game.
PRESENT = ""
# Every push lists the earlier moves again, so they are cached this many together.
GROUP = 8


@cache_html()
def render_steps(ply: int, last: int, language: str, *, is_over: bool = True) -> SafeString:
    """The buttons that step through `last` moves, of which `ply` are shown."""
    frame = fragment(
        "games/board/replay.html#steps",
        language,
        is_shown=last > 0,
        is_over=is_over,
        at_start=ply == 0,
        is_rewound=ply < last,
    )
    forward = ply + 1 if ply + 1 < last else last if is_over else PRESENT
    return fill(frame, ply=ply, back=max(ply - 1, 0), forward=forward, last=last)


def render_moves(
    moves: Sequence[str],
    ply: int,
    language: str,
    *,
    is_over: bool = True,
    has_links: bool = True,
    by_lot: bool = False,
) -> SafeString:
    if not moves:
        return fragment("games/board/replay.html#moves", language, is_empty=True)
    return fill(
        fragment("games/board/replay.html#moves", language, is_empty=False, by_lot=by_lot),
        moves=_items(" ".join(moves), ply, is_over, has_links),
    )


@cache_html(megabytes=0.1)
def _items(transcript: str, ply: int, is_over: bool, has_links: bool) -> SafeString:
    """Cached, since a move's pushes to both players show the same list."""
    *earlier, newest = moves = transcript.split()
    last = len(moves)
    is_followed = has_links and ply == last and not is_over
    grouped = len(earlier) // GROUP * GROUP if is_followed else 0
    items = [_group(n, *earlier[n : n + GROUP]) for n in range(0, grouped, GROUP)]
    for n, move in enumerate(earlier[grouped:], grouped + 1):
        items.append(_item(n, move, has_links, n == ply))
    return join([*items, _item(last if is_over else PRESENT, newest, has_links, ply == last)])


@cache_html()
def _group(after_ply: int, *moves: str) -> SafeString:
    return join(_item(n, move, True, False) for n, move in enumerate(moves, after_ply + 1))


@cache_html(megabytes=6)
def _item(ply: int | str, move: str, is_link: bool, is_current: bool) -> SafeString:
    # The item has no words in it, so one language serves for all.
    frame = fragment("games/board/replay.html#move", "en", is_link=is_link, is_current=is_current)
    return fill(frame, ply=ply, move=move)
