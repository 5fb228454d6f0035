"""Games that are played at full speed, to give the site a past."""

import time
from contextlib import suppress
from random import Random

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from config.demo import events, players
from config.demo.players import LEVEL_OF, PLAYER, SAMPLES, STAFF, WHOLE_GAME
from core.refusals import Refusal
from games.analysis import services as reviews
from games.analysis.queries import unfinished
from games.computer import workers
from games.models import Game, Origin, Status
from games.play.services import moves
from games.play.starting import seating
from games.play.timing import outages
from tournaments.models import Tournament
from tournaments.services import arena, entries, organising, seasons, series

GAMES_AT_OPENING, GAMES_IN_ALL = 300, 600
# They are among those at the opening, since one takes a quarter of the time.
CLASSIC_GAMES = 150
CUP_EVENTS, CUP_PLAYERS = 3, 8
# More for the account that the visitor logs in to, under each of two rule sets.
OWN_GAMES = 6
ARENA_ROUNDS = 2
REVIEWS_AT_OPENING, REVIEW_EVERY = 8, 15
ULTIMATE_RULES = ("ultimate", "ultimate", "closed")
CLOCKS = ("3+2", "5+3", "10+5")

dice = Random()


@transaction.atomic
def fill(deadline: float) -> None:
    """It does not wait for the engine to compile, and plays fewer games if `deadline` passes."""
    accounts = players.create()
    visitor, organiser = accounts[PLAYER], accounts[STAFF]
    everyone = players.named(LEVEL_OF)
    for _ in range(CLASSIC_GAMES):
        one, other = dice.sample(everyone, 2)
        _play(_start_rated(one, other, "classic"))
    _play_cup(organiser, visitor)
    for opponent in dice.sample(players.named(SAMPLES), OWN_GAMES):
        for rules in "classic", "ultimate":
            _play(_start_rated(visitor, opponent, rules))
    while Game.objects.count() < GAMES_AT_OPENING and time.monotonic() < deadline:
        one, other = dice.sample(everyone, 2)
        _play(_start_rated(one, other, dice.choice(ULTIMATE_RULES)))
    _begin_arena()
    # Classic games first: their reviews need no compiled engine.
    own = Game.objects.of(visitor.id).order_by("-ended_at")
    for games in own.filter(rules="classic"), own.exclude(rules="classic"):
        for game in games[:REVIEWS_AT_OPENING]:
            _request_review(game)


def add_game() -> None:
    """One more game while the site runs. The later ones wait until every level can play."""
    count = Game.objects.count()
    if count >= (GAMES_AT_OPENING if workers.pool.is_loading else GAMES_IN_ALL):
        return
    # If the game is held up, `live` moves in it first, and plays it to its end.
    with suppress(Refusal):
        one, other = dice.sample(players.named(SAMPLES), 2)
        game = _play(_start_rated(one, other, dice.choice(ULTIMATE_RULES)), use_engine=True)
        # One at a time, or the visitor's own review would wait behind them.
        if count % REVIEW_EVERY == 0 and not unfinished().exists():
            _request_review(game)


def _play_cup(organiser: Player, visitor: Player) -> None:
    regulars = dice.sample(players.named(SAMPLES), CUP_PLAYERS + 1)
    event = events.create_cup(organiser)
    for number in range(CUP_EVENTS):
        if number:
            event = series.again(event.id, by=organiser)
        for player in [visitor, *dice.sample(regulars, CUP_PLAYERS - 1)]:
            entries.join(event.id, by=player)
        while not event.is_over:
            organising.start(event.id, by=organiser)
            for game in Game.objects.filter(status=Status.PLAYING):
                _play(game)
            event.refresh_from_db()
    assert event.series_id
    series.end(event.series_id, by=organiser)
    seasons.store_all_scores()


def _begin_arena() -> None:
    """It opens with points in its table, and with games at every stage."""
    event = events.keep_arena_running()
    for _ in range(ARENA_ROUNDS):
        for game in Game.objects.filter(status=Status.PLAYING):
            _play(game)
        _pair_without_rest(event)
    for index, game in enumerate(Game.objects.filter(status=Status.PLAYING)):
        _play(game, most=10 + 4 * index)


def _pair_without_rest(event: Tournament) -> None:
    event.refresh_from_db()
    event.entries.update(ready_at=timezone.now())
    event.pairs_at = timezone.now()
    event.save(update_fields=["pairs_at"])
    arena.advance(event, timezone.now())


@transaction.atomic
def _start_rated(one: Player, other: Player, rules: str) -> Game:
    clock = dice.choice(CLOCKS)
    game = Game(rules=rules, clock=clock, rated=True, origin=Origin.PAIRING, creator=one)
    return seating.start_new(game, other, timezone.now())


def _play(game: Game, most: int = WHOLE_GAME, *, use_engine: bool = False) -> Game:
    chosen = players.choose_moves(game, most, use_engine=use_engine)
    sides = game.x, game.o
    # Before the server runs there is no heartbeat, and its absence would count as an outage.
    outages.record_heartbeat(timezone.now())
    for move in chosen:
        player = sides[game.ply % 2]
        assert player
        game = moves.play(game.id, move, game.ply, by=player, took=players.thinking_time(game))
    return game


def _request_review(game: Game) -> None:
    # Without numba only classic games have reviews.
    with suppress(Refusal):
        reviews.request(game, asker=STAFF)
