from django.utils import timezone
from ninja import Router

from games.api.gate import ApiRequest
from games.display.json import GameState
from games.display.snapshot import Snapshot
from games.models import Game
from games.services import presence, programs
from games.services.refusals import NoSuchGame

router = Router(tags=["Games"])


@router.get("/games/{game_id}/", response=GameState, summary="A game")
def game(request: ApiRequest, game_id: str) -> GameState:
    """A bot that sends its token counts as present at its game for the next ten seconds."""
    found = Game.objects.filter(pk=programs.read_game_id(game_id)).first()
    if found is None:
        raise NoSuchGame
    return state_for(request, found)


def state_for(request: ApiRequest, game: Game) -> GameState:
    player = request.holder
    if player and player.kind == player.Kind.BOT and presence.takes_part(game, player.id):
        game = presence.arrive(presence.Visit(game.id, player.id))
    return GameState.of(Snapshot.of(game, timezone.now()))
