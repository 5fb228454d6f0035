"""What a request may ask of the engine."""

from dataclasses import replace
from functools import partial

from django.core.cache import cache
from django.db import connection
from django.utils.translation import gettext_lazy as _

from accounts import limits
from games.engine import EngineUnavailable, Evaluation, search
from games.engine.pool import PoolFull, Priority
from games.notation import write_position
from games.queries.engine import engine_is_missing, pool
from games.queries.fair_play import stands_in_rated_game
from games.rules import Position
from games.services.refusals import Forbidden, TooMany, Unavailable

# In seconds. A move in a game may have to wait out one such search.
GLANCE = 0.1
THOUGHT = 0.5
LONGEST_WAIT = 6
REMEMBERED_FOR = 600

MOST_CANDIDATES = 9


class EngineMissing(Unavailable):
    def __init__(self) -> None:
        super().__init__(
            "engine_missing",
            _(
                "The computer is unavailable, because its engine could not be loaded on this"
                " server. People can still play each other."
            ),
        )


class EngineBusy(TooMany):
    def __init__(self) -> None:
        super().__init__("engine_busy", _("The computer is busy. Please wait a moment."))


class InRatedPlay(Forbidden):
    def __init__(self) -> None:
        super().__init__(
            "in_rated_play",
            _(
                "This position stands in a rated game that is being played now. The computer"
                " helps nobody with it until that game moves on."
            ),
        )


def check_engine() -> None:
    if engine_is_missing():
        raise EngineMissing


def check_fair_play(*positions: Position) -> None:
    if stands_in_rated_game(*positions):
        raise InRatedPlay


def evaluate(position: Position, seconds: float, *, asker: int | str) -> Evaluation:
    """Wait for a search, so call it from a request's own thread and never from a lane.

    `asker` is a player's id, or else an address.
    """
    check_fair_play(position)
    limits.spend("engine", asker)
    found: Evaluation | None = cache.get(_key(position, THOUGHT))
    found = found or cache.get(_key(position, seconds))
    if found is None:
        found = _search(position, seconds)
        found = replace(found, candidates=found.candidates[:MOST_CANDIDATES])
        cache.set(_key(position, seconds), found, REMEMBERED_FOR)
    return found


def _search(position: Position, seconds: float) -> Evaluation:
    # Live games need the connection more than a request that only waits.
    if not connection.in_atomic_block:
        connection.close()
    # The notebook strategy is level 8's secret: advice never gives it away.
    call = partial(search, position, seconds, winning_strategy=False)
    try:
        future = pool.submit(Priority.ANALYSIS, call)
        try:
            return future.result(LONGEST_WAIT)
        finally:
            future.cancel()
    except (PoolFull, TimeoutError):
        raise EngineBusy from None
    except EngineUnavailable:
        raise EngineMissing from None


def _key(position: Position, seconds: float) -> str:
    # The marks do not always say who won a board first.
    owners = ",".join(outcome or "" for outcome in position.outcomes)
    marks = write_position(position).replace(" ", ":")
    return f"evaluation:{position.rules.key}:{marks}:{owners}:{seconds}"
