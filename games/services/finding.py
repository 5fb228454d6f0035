import re

from games.models import Game
from games.models.game import ID_PATTERN
from games.services.refusals import NoSuchGame


def read_game_id(text: object) -> str:
    """A game's id as a program or a link gives it, in a form that is safe to look up."""
    if isinstance(text, str) and re.fullmatch(ID_PATTERN, text):
        return text
    raise NoSuchGame


def find_game(game_id: object) -> Game:
    """The game as it stands, for reading. `locking.changing` is for changing it."""
    try:
        return Game.objects.get(pk=read_game_id(game_id))
    except Game.DoesNotExist:
        raise NoSuchGame from None
