"""Starts an event's games, each in a transaction of its own."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from games.models import Excused, Game, Policy, Private, Sides
from games.services.arranging import start_between
from tournaments.models import ORIGIN, Entry, Tournament
from tournaments.services.nicknames import hold_still

T = TypeVar("T")

POLICY = Policy(
    sides=Sides.AS_GIVEN,
    daily_limit=False,
    # The event has its own penalty: a forfeit, and a pause.
    excused_no_show=Excused.EITHER,
    may_abort=False,
    draws_from=20,
    rematch=None,
    take_backs=False,
    new_opponent=False,
)
# Seconds. SQLite has one writer, and does not queue the others: they sleep and try again.
BREATHER = 0.003


def start_game(tournament: Tournament, x: Entry, o: Entry) -> Game:
    """Raises a `Refusal` if either cannot play now. Call it before taking the event's lock."""
    private = None
    if tournament.private:
        hold_still(x, o)
        private = Private(tournament.audience, x.nickname, o.nickname)
    return start_between(
        x.player,
        o.player,
        tournament.terms,
        origin=ORIGIN,
        by_lot=tournament.by_lot,
        private=private,
    )


def leaving_room(pairs: Iterable[T]) -> Iterator[T]:
    """Lets other games' moves through between one start and the next."""
    for index, pair in enumerate(pairs):
        if index:
            time.sleep(BREATHER)
        yield pair
