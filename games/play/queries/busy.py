"""Is this player busy? They are while they play a game on a live clock.

A game against the computer does not count, since the computer waits. The exception is the bots'
ladder, where a level is an opponent like any other.
"""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Q

from core.exists import row_exists
from games.models import Game, Status
from games.models.game_managers import GameQuerySet
from games.models.policy import origins_with


def waiting_origins() -> list[str]:
    """The origins of the games in which the computer waits for a player who is needed elsewhere."""
    return origins_with(against_computer=True, on_bots_ladder=False)


def games() -> GameQuerySet:
    """The games whose players are busy, private ones included."""
    return _making_busy(Game.with_private.filter(status=Status.PLAYING))


def games_of(player_id: int) -> GameQuerySet:
    return _making_busy(Game.with_private.of(player_id, status=Status.PLAYING))


def _making_busy(playing: GameQuerySet) -> GameQuerySet:
    return playing.with_live_clock().exclude(origin__in=waiting_origins())


def makes_busy(game: Game) -> bool:
    """Whether the game is among `games` while it is played."""
    return terms_make_busy(game.clock, game.origin)


def terms_make_busy(clock: str, origin: str) -> bool:
    return "+" in clock and origin not in waiting_origins()


def game_of(player_id: int) -> Game | None:
    """The newest game that keeps the player busy, or None if they are free."""
    return games_of(player_id).order_by("started_at").last()


def is_busy_since(player_id: int, offered_at: datetime) -> bool:
    """Whether the player is in a game that began after they made an offer of another."""
    return games_of(player_id).filter(started_at__gt=offered_at).exists()


def among(player_ids: list[int]) -> set[int]:
    """Those of these players who are busy."""
    theirs = games().filter(Q(x__in=player_ids) | Q(o__in=player_ids))
    return {each for both in theirs.values_list("x", "o") for each in both} & set(player_ids)


def has_running_game(player_id: int) -> bool:
    """With any clock. Every page asks this first, and most readers have none."""
    seats = {"x_id": player_id}, {"o_id": player_id}
    return any(row_exists(Game, **seat, status=Status.PLAYING) for seat in seats)


def clock_to_warn_of(player_id: int, viewed_game_id: str = "") -> Game | None:
    """A game on another page in which the player could lose on time."""
    if not has_running_game(player_id):
        return None
    theirs = Game.with_private.of(player_id, status=Status.PLAYING)
    columns = ("status", "clock", "origin", "started_at", "x_cut_off_at", "o_cut_off_at")
    return most_urgent(game for game in theirs.only(*columns) if game.id != viewed_game_id)


def most_urgent(own_games: Iterable[Game]) -> Game | None:
    """Of one player's games, the one whose clock to warn of. A busy one comes first."""
    running = [
        game
        for game in own_games
        if game.status == Status.PLAYING and game.has_live_clock
        if makes_busy(game) or not (game.x_cut_off_at or game.o_cut_off_at)
    ]
    return max(running, key=lambda game: (makes_busy(game), game.started_at), default=None)
