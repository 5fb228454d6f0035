"""The sample accounts, and how each chooses its moves."""

from contextlib import suppress
from functools import partial
from random import Random

from django.contrib.auth.hashers import make_password
from django.utils.crypto import salted_hmac

from accounts.models import Player
from config.demo.self_play import play_on
from core.pool import PoolFull, Priority
from games.computer import workers
from games.engine import EngineUnavailable
from games.models import Game

# Each name says that it is a sample, in a word that English and Russian share, and has a level.
IN_ARENA = {
    "Demo_Compass": 6,
    "Demo_Abacus": 5,
    "Demo_Atlas": 5,
    "Demo_Ruler": 4,
    "Demo_Inkwell": 4,
    "Demo_Pencil": 3,
    "Demo_Chalk": 3,
    "Demo_Eraser": 2,
    "Demo_Crayon": 2,
    "Demo_Sticker": 1,
    "Demo_Blot": 0,
}
# These stay free for a visitor who presses “Play now”.
IN_LOBBY = {"Demo_Satchel": 2, "Demo_Globe": 3, "Demo_Magnet": 4, "Demo_Prism": 6}
SAMPLES = IN_ARENA | IN_LOBBY
# The two to log in as. The player's first games are played for them.
PLAYER, STAFF = "Demo_Player", "Demo_Staff"
LEVEL_OF = SAMPLES | {PLAYER: 3}

# Seconds. A sample does not lose on time because the engine is busy.
LONGEST_WAIT = 2
WHOLE_GAME = 81


def create() -> dict[str, Player]:
    created = {
        name: Player.objects.create(username=name, password=make_password(None))
        for name in [*LEVEL_OF, STAFF]
    }
    created[STAFF].is_staff = created[STAFF].is_superuser = True
    for name in PLAYER, STAFF:
        created[name].set_password(password(name))
        created[name].save()
    return created


def password(name: str) -> str:
    """The same at each start, and different in every demo, since it comes from the secret key."""
    return salted_hmac("demo password", name).hexdigest()[:12]


def named(names: dict[str, int]) -> list[Player]:
    """Less any that the visitor has closed or renamed, as staff."""
    return list(Player.objects.filter(username__in=names, is_active=True).order_by("id"))


def choose_moves(game: Game, most: int = WHOLE_GAME, *, use_engine: bool) -> list[str]:
    """The game's next moves, each by the level of the sample whose turn it is."""
    levels = [LEVEL_OF.get(player.username, 0) for player in (game.x, game.o) if player]
    if game.position.rules.is_classic:
        return play_on(game.position, levels, most)
    if use_engine and not (workers.engine_is_missing() or workers.pool.is_loading):
        with suppress(EngineUnavailable, PoolFull, TimeoutError):
            job = workers.pool.submit(
                Priority.URGENT, partial(play_on, game.position, levels, most)
            )
            try:
                return job.result(LONGEST_WAIT)
            finally:
                job.cancel()
    # Levels 0 and 1 need no compiled engine. They stand in for the weaker and the stronger.
    return play_on(game.position, [0 if level < 3 else 1 for level in levels], most)


def thinking_time(game: Game) -> int:
    """For the next move, in milliseconds. It is the same whenever it is asked for."""
    usual = Random(f"{game.id} {game.ply}").randint(700, 2500)
    return min(usual, game.seat_to_move.time // 40) if game.clock else usual
