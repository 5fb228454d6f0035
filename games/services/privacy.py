"""Changes to who is who in an audience's private games."""

from django.db import transaction
from django.db.models import F

from accounts.models import Notice, Player
from games import events
from games.models import Game, Nickname, Status
from games.services.locking import changing


def name(audience: str, player_id: int, nickname: str) -> None:
    Nickname.objects.update_or_create(
        audience=audience, player_id=player_id, defaults={"text": nickname}
    )


@transaction.atomic
def rename(audience: str, player_id: int, nickname: str) -> None:
    """In past games too. Open pages catch up with the new version."""
    name(audience, player_id, nickname)
    Game.with_private.of(player_id).filter(audience=audience).update(version=F("version") + 1)


@transaction.atomic
def hand_over(audience: str, old: Player, new: Player) -> None:
    """Give `new`, who has not played there, the nickname and every seat of `old`."""
    Nickname.objects.filter(audience=audience, player=new).delete()
    Nickname.objects.filter(audience=audience, player=old).update(player=new)
    games = Game.with_private.of(old.id).filter(audience=audience)
    for game_id in list(games.order_by("id").values_list("id", flat=True)):
        _reseat(game_id, old, new)
    events.audience_left(old.id)


def _reseat(game_id: str, old: Player, new: Player) -> None:
    with changing(game_id) as (game, now):
        if not (seat := game.seat_of(old.id)):
            return
        seat.player_id, game.known_names = new.id, None
        if game.creator_id == old.id:
            game.creator_id = new.id
        if game.status == Status.PLAYING:
            seat.away_since = now
            events.inboxes_changed(game)
        # A lease that the site still owes goes along, and with it the stopped clock.
        game.presences.filter(player=old).update(player=new)
        game.phrases.filter(speaker=old).update(speaker=new)
        Notice.objects.filter(player=old, subject=game.id).update(player=new)
