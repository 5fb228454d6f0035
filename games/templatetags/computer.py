from django import template
from django.http import QueryDict

from games.display.levels import LEVEL_WORDS, LevelWords
from games.display.pointers import Pointer
from games.models import Game
from games.queries.engine import engine_is_missing

register = template.Library()

register.simple_tag(engine_is_missing)


@register.filter
def level_words(level: int) -> LevelWords:
    return LEVEL_WORDS[level]


@register.simple_tag
def hint_in_address(game: Game, query: QueryDict) -> Pointer | None:
    """Without JavaScript a hint comes back in the page's address, and lasts for one move."""
    if query.get("at") != str(game.ply):
        return None
    moves = game.position.legal_moves()
    return next((Pointer(move) for move in moves if str(move) == query.get("hint")), None)
