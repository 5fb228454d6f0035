"""Finds the next rated game: with a bot if one is waiting, or else with a level."""

import time
from collections.abc import Callable, Mapping, Sequence

from games.bots.reports import Fatal
from games.bots.schemas import Game, Standing
from games.bots.site import Refused, Site, Throttled
from games.rules.elo import ESTABLISHED_OPPONENTS

# Seconds.
WAIT_FOR_A_BOT = 5.0
ASK_AGAIN_AFTER = 2.0


class Seeker:
    def __init__(self, site: Site, clock: str, patience: float, say: Callable[[str], None]) -> None:
        self._site, self._clock, self._patience, self._say = site, clock, patience, say
        self._is_seeking = self._was_in_a_game = False
        self._next_step_at = 0.0
        self._has_engine = True
        # The latest last.
        self._levels_met: list[int] = []

    def advance(self, standing: Standing) -> Game | None:
        """Call it again and again while a game is wanted. A pairing comes by the socket."""
        if time.monotonic() < self._next_step_at:
            return None
        try:
            if self._is_seeking or not self._seek():
                return self.stop() or self._play_level(standing)
            self._pause(self._patience)
        except Throttled as limit:
            self._say(str(limit))
            self._pause(limit.seconds)
        except Refused as refusal:
            if refusal.code != "already_playing":
                raise Fatal(f"The site refuses a rated game: {refusal}") from refusal
            # The first time, it may be one of ours that the socket is about to bring.
            if self._was_in_a_game:
                self._say("Waiting for this account's other game to end.")
            self._was_in_a_game = True
            self._pause(ASK_AGAIN_AFTER)
        return None

    def stop(self) -> Game | None:
        """The game, if the seek has been paired already."""
        self._was_in_a_game = False
        if not self._is_seeking:
            return None
        game = self._site.stop_seeking()
        self._is_seeking, self._next_step_at = False, 0.0
        return game

    def _seek(self) -> bool:
        """Whether this bot may meet others now."""
        try:
            self._site.seek(self._clock)
        except Refused as refusal:
            if refusal.code != "too_many_aborts":
                raise
            self._say("This bot has aborted several games, so for now it meets only the levels.")
            return False
        self._is_seeking = True
        return True

    def _play_level(self, standing: Standing) -> Game:
        level = 1
        if self._has_engine:
            level = next_level(standing, self._site.level_ratings(), self._levels_met)
        try:
            game = self._site.play_level(level, self._clock)
        except Refused as refusal:
            if refusal.code != "engine_missing" or not self._has_engine:
                raise
            self._say("This site's engine is missing, so only level 1 can play.")
            self._has_engine = False
            return self._play_level(standing)
        self._levels_met = [*(met for met in self._levels_met if met != level), level]
        return game

    def _pause(self, seconds: float) -> None:
        self._next_step_at = time.monotonic() + seconds


def next_level(standing: Standing, ratings: Mapping[int, int], met: Sequence[int]) -> int:
    """Goes round the two nearest, or round as many as it takes to establish a rating."""
    by_distance = sorted(ratings, key=lambda level: abs(ratings[level] - standing.rating))
    near = by_distance[: ESTABLISHED_OPPONENTS if standing.provisional else 2]
    return min(near, key=lambda level: met.index(level) if level in met else -1)
