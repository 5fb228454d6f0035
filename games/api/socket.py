"""The socket on which a bot follows and plays all of its games, in JSON."""

import asyncio
import json
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.utils import timezone

from accounts.models import Player
from core.concurrency.arrivals import Arrival
from core.concurrency.executors import move_executor, socket_executor
from core.concurrency.tasks import spawn
from core.publishing import player_topic
from core.refusals import DATABASE_DOWN, REFUSABLE, Refusal, as_refusal
from core.sockets.base import REFUSED, Socket
from games.api import queries, services
from games.api.schemas import Challenge, Error, GameState
from games.browse.queries.bots import CURSOR_SAVED_EVERY
from games.lobby import seeks
from games.play.display.snapshot import Snapshot
from games.play.queries.finding import hiding_private, read_game_id
from games.play.services import moves
from games.play.sockets.subscriptions import Subscription

# Seconds. Well inside a seek's lease.
POLL_EVERY = 3
# A game is followed past its end, for an offer of a rematch. A new socket also resends this much
# from before the last one's `EventCursor`, in case it was sent into a dead connection.
FOLLOWED_AFTER_END = timedelta(minutes=5)


class Updates(NamedTuple):
    read_at: datetime
    game_ids: list[str]
    challenges: dict[str, Challenge]


class ApiSocket(Socket):
    _polling: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        self._saved_at: datetime | None = None
        self._followed: dict[str, Subscription] = {}
        self._challenge_ids: set[str] = set()
        self._has_push = asyncio.Event()
        await super().connect()

    def identify(self) -> int:
        bot = self._bot()
        self._username = bot.username
        return bot.id

    async def open(self) -> None:
        assert self.player_id
        self.listen(player_topic(self.player_id), self._inbox_changed)
        await self._send(
            "hello", username=self._username, seeking=await socket_executor.run(self._resume)
        )
        await self._send_updates()
        self._polling = spawn(self._poll())

    async def closed(self) -> None:
        if self._polling:
            self._polling.cancel()
            await asyncio.wait([self._polling])
        for game_id in list(self._followed):
            with suppress(*DATABASE_DOWN):
                await self._followed.pop(game_id).end()
        if self._polling:
            await socket_executor.run(seeks.pause, self.player_id)

    async def handle(self, action: str, message: dict[str, Any]) -> None:
        if action == "ping":
            await self._send("pong")
        elif action == "move" or action in services.BOT_ACTIONS:
            game_id = read_game_id(message.get("game"))
            try:
                with Arrival() as now:
                    await move_executor.run(self._act, action, game_id, message, now)
            except REFUSABLE as error:
                await self.refuse(as_refusal(error), game_id)
        else:
            await super().handle(action, message)

    async def refuse(self, refusal: Refusal, game_id: str | None = None) -> None:
        body = Error.of(refusal.code, refusal.message)
        await self._send("error", **body.model_dump(), game=game_id)

    def _bot(self) -> Player:
        """Checked on every use, since a token can be revoked while its socket is open."""
        header = dict(self.scope["headers"]).get(b"authorization", b"")
        return services.as_bot(services.token_holder(header.decode("latin-1")))

    def _act(self, action: str, game_id: str, message: dict[str, Any], at: datetime) -> None:
        bot = self._bot()
        with hiding_private(game_id, bot.id):
            if action == "move":
                move, ply = moves.read_move(message.get("move"), message.get("ply"))
                moves.play(game_id, move, ply, by=bot, arrived_at=at)
            else:
                services.BOT_ACTIONS[action](game_id, by=bot)

    async def _inbox_changed(self, body: str) -> None:
        self._has_push.set()

    async def _poll(self) -> None:
        """Send updates after each push, and on a timer in case a push was lost."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_EVERY):
                    await self._has_push.wait()
            self._has_push.clear()
            try:
                with suppress(*DATABASE_DOWN):
                    await self._send_updates()
            except Refusal as refusal:
                await self.refuse(refusal)
                await self.close(REFUSED + refusal.status)
                return

    async def _send_updates(self) -> None:
        read_at, game_ids, challenges = await socket_executor.run(self._read_updates)
        for game_id in self._challenge_ids - challenges.keys():
            await self._send("challenge_gone", id=game_id)
        for game_id, challenge in challenges.items():
            if game_id not in self._challenge_ids:
                await self._send("challenge", challenge=challenge.model_dump())
        self._challenge_ids = set(challenges)

        for game_id in self._followed.keys() - game_ids:
            await self._followed.pop(game_id).end()
        for game_id in game_ids:
            if game_id not in self._followed:
                await self._follow(game_id)

        self._sent_until = read_at
        if self._saved_at is None or read_at - self._saved_at >= CURSOR_SAVED_EVERY:
            await socket_executor.run(services.save_sent_until, self.player_id, read_at)
            self._saved_at = read_at

    async def _follow(self, game_id: str) -> None:
        subscription = Subscription(self, game_id, self._show)
        try:
            await subscription.begin()
        except BaseException:
            # The socket closed or the database went away. In that case the next poll retries.
            await subscription.end()
            raise
        self._followed[game_id] = subscription

    def _resume(self) -> bool:
        """Go on from where the bot's last socket stopped. Returns whether its seek still waits."""
        assert self.player_id
        self._sent_until = queries.sent_until(self.player_id) or timezone.now()
        since = self._sent_until - FOLLOWED_AFTER_END
        self._challenge_ids = set(queries.ids_of_challenges_gone(self.player_id, since))
        seek = seeks.renew(self.player_id)
        return seek is not None and seek.game_id is None

    def _read_updates(self) -> Updates:
        """Renew the bot's seek, and read its games and challenges."""
        bot_id = self._bot().id
        seeks.renew(bot_id)
        now = timezone.now()
        # The unfinished first: a game that ends between the two queries is then in both.
        unfinished = queries.unfinished_games(bot_id)
        ended = queries.ids_of_games_ended(bot_id, self._sent_until - FOLLOWED_AFTER_END)
        # Running games are sent first, since their clocks are ticking.
        game_ids = [game.id for game in unfinished + queries.games_with_rematch_offer(bot_id)]
        game_ids += reversed(ended)
        challenges = {game.id: Challenge.of(game) for game in queries.challenges_to(bot_id)}
        return Updates(now, game_ids, challenges)

    async def _show(self, snapshot: Snapshot) -> None:
        game = GameState.of(snapshot).model_dump()
        await self._send("game", side=snapshot.side_of(self.player_id), game=game)

    async def _send(self, kind: str, **fields: object) -> None:
        await self.send(json.dumps({"type": kind, **fields}))
