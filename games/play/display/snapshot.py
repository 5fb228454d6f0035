"""All that a screen shows of a game at one moment, as plain values.

It is taken once, by whoever changed the game, and travels with the push. So no socket needs a
query of its own, however many are watching.
"""

import json
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from accounts.names import display_name
from games.models import Game, RatingChange, Status, statements
from games.models.policy import POLICIES
from games.play.starting import pairing_limits
from games.rules import Mark
from games.rules.clock import TimeControl, milliseconds


class SeatedPlayer(NamedTuple):
    """The player in a seat. It is hashable and seldom changes, so its HTML can be cached."""

    player_id: int
    kind: str
    username: str
    rating: int | None
    provisional: bool
    rating_change: int | None
    is_away: bool
    may_offer_draw: bool
    series_points: float | None

    @property
    def display_name(self) -> str:
        return display_name(self.kind, self.username)


class Timers(NamedTuple):
    """Milliseconds left. Pairs are X's, then O's."""

    clocks: tuple[int, ...]
    first_move: int | None
    until_forfeit: tuple[int | None, ...]
    # The side to move lost their connection through the site's fault, so their time is stopped.
    is_stopped: bool


class Snapshot(NamedTuple):
    # All but the last four are the columns of the same name.
    id: str
    version: int
    rules: str
    clock: str
    rated: bool
    rating_withheld: bool
    voided: bool
    voided_for: str
    opening: int
    origin: str
    status: str
    result: str
    ending: str
    abort_reason: str
    aborted_by: str
    transcript: str
    draw_offer: str
    take_back_offer: str
    rematch_offer: str
    offers_made: int
    take_backs_asked: int
    x_declined_offer: str
    o_declined_offer: str
    rematch_id: str | None
    may_meet_again: bool
    rematch_would_be_casual: bool
    players: tuple[SeatedPlayer, ...]
    timers: Timers

    @classmethod
    def of(cls, game: Game, now: datetime, *, for_players: bool = True) -> "Snapshot":
        """With `for_players=False`, it skips the queries for what only the players are shown."""
        is_beginning = game.status == Status.PLAYING and not game.both_have_moved
        deadline = game.deadline if is_beginning and game.clock else None
        x, o = game.seats
        timers = Timers(
            clocks=(game.time_left(x, now), game.time_left(o, now)),
            first_move=milliseconds(game.charged_until(now), deadline) if deadline else None,
            until_forfeit=(game.time_until_forfeit(x, now), game.time_until_forfeit(o, now)),
            is_stopped=game.seat_to_move.cut_off_at is not None,
        )
        casual = bool(game.rematch_offer) and any(
            pairing_limits.would_be_casual(game, player_id, now)
            for player_id in game.player_ids
            if player_id != game.creator_id
        )
        again = for_players and game.is_over and pairing_limits.may_meet_again(game)
        columns = [getattr(game, name) for name in cls._fields[:-4]]
        return cls._make([*columns, again, casual, _seated_players(game), timers])

    def encode(self) -> str:
        return json.dumps(self)

    @staticmethod
    @lru_cache(maxsize=256)
    def decode(text: str) -> "Snapshot":
        *plain, players, (clocks, first_move, until_forfeit, is_stopped) = json.loads(text)
        timers = Timers(tuple(clocks), first_move, tuple(until_forfeit), is_stopped)
        return Snapshot._make([*plain, tuple(map(SeatedPlayer._make, players)), timers])

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.ABORTED)

    @property
    def is_live_between_people(self) -> bool:
        has_live_clock = bool(self.clock) and TimeControl.parse(self.clock).is_live
        is_against_computer = POLICIES[self.origin].against_computer
        return self.status == Status.PLAYING and has_live_clock and not is_against_computer

    def side_of(self, player_id: int | None) -> Mark | None:
        for mark, player in zip((Mark.X, Mark.O), self.players, strict=False):
            if player.player_id == player_id:
                return mark
        return None


def _seated_players(game: Game) -> tuple[SeatedPlayer, ...]:
    if not game.player_ids:
        return ()
    names = statements.kinds_and_names(game)
    rated_and_finished = game.rated and game.status == Status.FINISHED
    changes = list(RatingChange.objects.filter(game=game.id)) if rated_and_finished else []
    before = {each.player_id: each.before for each in changes if not each.is_reversal}
    undone = {each.player_id for each in changes if each.is_reversal}
    gains = {each.player_id: each.difference for each in changes if each.player_id not in undone}
    in_series = game.x_series_points + game.o_series_points > 0
    return tuple(
        SeatedPlayer(
            player_id,
            *names[player_id],
            rating=before.get(player_id, seat.rating),
            provisional=seat.provisional,
            rating_change=gains.get(player_id),
            is_away=seat.away_since is not None,
            may_offer_draw=game.ply >= seat.next_draw_ply,
            series_points=points if in_series else None,
        )
        for seat, player_id, points in zip(
            game.seats, game.player_ids, game.series_score, strict=True
        )
    )
