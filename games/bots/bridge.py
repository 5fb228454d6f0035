"""Plays a program on a site. One thread makes every request and decision; others only wait."""

import math
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue

from pydantic import ValidationError

from games.bots import feed
from games.bots.process import in_thread
from games.bots.program import Program
from games.bots.reports import Fatal
from games.bots.results import Results
from games.bots.running_game import RunningGame
from games.bots.schemas import Challenge, Game, Profile
from games.bots.seeking import Seeker
from games.bots.site import Refused, Site, Throttled, Unreachable

MOST_GAMES_AT_ONCE = 4
# Seconds.
TICK = 0.2
RETRY_AFTER = 1.0


class Bridge:
    def __init__(
        self,
        site: Site,
        program: Program,
        say: Callable[[str], None],
        *,
        clock: str,
        patience: float,
        games: int | None,
    ) -> None:
        self._site, self._program, self._write = site, program, say
        self._last_line = ""
        self._me = _sign_in(site, say)
        self._results = Results(site, self._me.standing, say)
        self._seeker = Seeker(site, clock, patience, self._say)
        self._wanted = games or math.inf
        self._events: SimpleQueue[feed.Event] = SimpleQueue()
        self._running: dict[str, RunningGame] = {}
        # Games that are over, or not for us.
        self._ignored: set[str] = set()
        self._challenges: dict[str, Challenge] = {}
        self._rematches: dict[str, Game] = {}
        self._is_connected = self._was_disconnected = self._must_stop = False
        self._retry_at = self._answer_at = 0.0

    @property
    def is_playing(self) -> bool:
        return bool(self._running)

    def finish(self) -> None:
        """Start no more games. This and `abandon` are safe in a signal handler."""
        self._wanted = 0

    def abandon(self) -> None:
        self._must_stop = True

    def run(self) -> None:
        """Raises Fatal."""
        me, done = self._me, threading.Event()
        self._say(f"Playing as {me.username}, rated {me.standing}, at {self._site.url}")
        listening = in_thread(lambda: feed.listen(self._site, self._events.put, done))
        try:
            while not self._must_stop and (self._running or self._has_room):
                if listening.done():
                    listening.result()
                self._read_events()
                self._try_to_act()
        finally:
            done.set()
            self._shut_down()

    @property
    def _has_room(self) -> bool:
        count = len(self._running)
        return count < MOST_GAMES_AT_ONCE and self._results.games + count < self._wanted

    def _read_events(self) -> None:
        with suppress(Empty):
            self._handle_event(self._events.get(timeout=TICK))
            while True:
                self._handle_event(self._events.get_nowait())

    def _handle_event(self, event: feed.Event) -> None:
        match event:
            case {"type": "hello"}:
                self._is_connected = True
                # Those that are still open come again.
                self._challenges.clear()
                if self._was_disconnected:
                    self._say("Connected again.")
                self._was_disconnected = False
            case {"type": "lost", "cause": cause}:
                if not self._was_disconnected:
                    self._say(f"Lost the connection: {cause}. Reconnecting.")
                self._is_connected, self._was_disconnected = False, True
            case {"type": "no_socket", "cause": cause}:
                raise Fatal(f"Cannot open a WebSocket to {self._site.url}: {cause}.")
            case {"type": "error", "error": {"code": code, "message": message}}:
                self._site.check_not_fatal(code)
                self._say(f"The site says: {message}")
            case {"type": "game", "game": game}:
                self._update_game(Game.model_validate(game))
            case {"type": "challenge", "challenge": challenge}:
                self._challenges[challenge["id"]] = Challenge.model_validate(challenge)
            case {"type": "challenge_gone", "id": game_id}:
                self._challenges.pop(game_id, None)

    def _update_game(self, game: Game | None) -> None:
        side = self._me.side_in(game) if game else None
        if game is None or side is None:
            return
        self._rematches.pop(game.id, None)
        if game.rematch_offer is side.other:
            self._rematches[game.id] = game
        if running := self._running.get(game.id):
            running.update(game)
        elif game.is_over or game.id in self._ignored:
            self._ignored.add(game.id)
        elif game.why_unplayable:
            self._ignored.add(game.id)
            self._say(f"Not playing {self._site.link(game)} because {game.why_unplayable}.")
        else:
            self._running[game.id] = RunningGame(
                game, side, self._program, lambda: self._events.put({})
            )
            verb = "Resuming" if len(game.moves) > 1 else "Playing"
            self._say(f"{verb} against {game.name_of(side.other)}: {self._site.link(game)}")

    def _try_to_act(self) -> None:
        if time.monotonic() < self._retry_at:
            return
        try:
            self._play()
            if self._is_connected:
                self._find_games()
        except Unreachable as error:
            if not self._was_disconnected:
                self._say(f"Cannot reach the site: {error}. Trying again.")
            self._retry_at = time.monotonic() + RETRY_AFTER
        except Throttled as limit:
            self._say(str(limit))
            self._retry_at = time.monotonic() + limit.seconds
        except Refused as refusal:
            raise Fatal(f"The site says: {refusal}") from refusal

    def _play(self) -> None:
        for game_id, running in list(self._running.items()):
            running.act(self._site)
            if running.game.is_over:
                self._results.add(running)
                self._last_line = ""
                del self._running[game_id]
                self._ignored.add(game_id)
                if self._wanted == math.inf:
                    self._results.check_program_works()

    def _find_games(self) -> None:
        for game_id, challenge in list(self._challenges.items()):
            what = f"a challenge from {challenge.challenger}"
            if self._answer(challenge, what, "accept", "decline"):
                del self._challenges[game_id]
        for game_id, game in list(self._rematches.items()):
            if self._answer(game, "a rematch", "rematch", "decline-rematch"):
                self._rematches.pop(game_id, None)
        # The site lets nobody seek while their clock runs.
        if self._has_room and not any(running.game.clock for running in self._running.values()):
            self._update_game(self._seeker.advance(self._results.standing))
        else:
            self._update_game(self._seeker.stop())

    def _answer(self, offer: Challenge | Game, what: str, accept: str, decline: str) -> bool:
        """Whether it is dealt with. One that could be played waits for room."""
        if time.monotonic() < self._answer_at:
            return False
        if not offer.why_unplayable:
            self._update_game(self._seeker.stop() if self._has_room else None)
            if not self._has_room:
                return False
        try:
            if offer.why_unplayable:
                self._site.act(offer.id, decline)
                self._say(f"Declined {what}, because {offer.why_unplayable}.")
            else:
                self._update_game(self._site.act(offer.id, accept))
        except Refused as refusal:
            self._say(f"Could not answer {what}: {refusal}")
        except Throttled as limit:
            # The limit on new games lasts minutes, and must not hold up the running ones.
            self._say(str(limit))
            self._answer_at = time.monotonic() + limit.seconds
            return False
        return True

    def _shut_down(self) -> None:
        """Leave no program running, and nobody waiting for it."""
        for running in self._running.values():
            running.close()
        with suppress(Unreachable, Throttled, Refused, Fatal):
            self._update_game(self._seeker.stop())
            for running in self._running.values():
                if not running.game.is_over:
                    with suppress(Refused):
                        running.update(self._site.act(running.game.id, "resign"))
            for running in self._running.values():
                if running.game.is_over:
                    self._results.add(running)
        for running in self._running.values():
            if not running.game.is_over:
                self._say(f"Left unfinished: {self._site.link(running.game)}")
        self._results.print_summary()

    def _say(self, line: str) -> None:
        if line != self._last_line:
            self._write(line)
        self._last_line = line


def _sign_in(site: Site, say: Callable[[str], None]) -> Profile:
    while True:
        try:
            me = site.me()
        except Throttled as limit:
            say(str(limit))
            time.sleep(limit.seconds)
        except Unreachable as error:
            raise Fatal(f"Cannot reach a Kletka site at {site.url}: {error}.") from error
        except (Refused, ValidationError) as error:
            raise Fatal(f"{site.url} does not answer as a Kletka site does.") from error
        else:
            if me.kind != "bot":
                site.check_not_fatal("bots_only")
            return me
