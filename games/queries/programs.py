"""What a program needs to know in order to play."""

from datetime import datetime

from django.db.models import Q

from accounts.models import Block
from games.models import Game, Status

MOST_LISTED = 200


def challenges_to(player_id: int) -> list[Game]:
    """The oldest first, with `creator` loaded."""
    blocked = Block.objects.filter(blocker=player_id).values("blocked")
    waiting = Game.objects.filter(invitee=player_id, status=Status.WAITING)
    wanted = waiting.exclude(creator__in=blocked).select_related("creator")
    return list(wanted.order_by("created_at")[:MOST_LISTED])


def unfinished_games(player_id: int) -> list[Game]:
    """Those being played, and those in which the player waits for an answer. The oldest first."""
    playing = Game.objects.filter(status=Status.PLAYING)
    waiting = Game.objects.filter(status=Status.WAITING, creator=player_id)
    games = playing.filter(x=player_id).union(playing.filter(o=player_id), waiting, all=True)
    return list(games.order_by("created_at")[:MOST_LISTED])


def ids_of_games_ended(player_id: int, since: datetime) -> list[str]:
    own = Q(x=player_id) | Q(o=player_id) | Q(creator=player_id)
    ended = Game.objects.filter(status__in=[Status.FINISHED, Status.ABORTED], ended_at__gte=since)
    return list(ended.filter(own).order_by("-ended_at").values_list("id", flat=True)[:MOST_LISTED])
