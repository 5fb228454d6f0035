from django.db.models import Exists, OuterRef

from accounts.models import Block
from games.models import Phrase


def heard_by(player_id: int, game_id: str) -> list[Phrase]:
    """Oldest first, without the words of someone whom the player has blocked since."""
    is_blocked = Exists(Block.objects.filter(blocker=player_id, blocked=OuterRef("speaker")))
    return list(Phrase.objects.filter(~is_blocked, game=game_id).order_by("id"))
