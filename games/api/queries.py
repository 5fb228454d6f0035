"""A bot's own games and challenges."""

from datetime import datetime

from django.db.models import Q

from games.models import EventCursor, Game, Status
from games.play.queries.challenges import open_challenges

MOST_LISTED = 200


def challenges_to(player_id: int) -> list[Game]:
    """The oldest first, with `creator` loaded."""
    wanted = open_challenges(player_id).select_related("creator")
    return list(wanted.order_by("created_at")[:MOST_LISTED])


def unfinished_games(player_id: int) -> list[Game]:
    """Those being played, and those in which the player waits for an answer. The oldest first."""
    playing = Game.with_private.filter(status=Status.PLAYING)
    waiting = Game.with_private.filter(status=Status.WAITING, creator=player_id)
    games = playing.filter(x=player_id).union(playing.filter(o=player_id), waiting, all=True)
    return list(games.order_by("created_at")[:MOST_LISTED])


def ids_of_games_ended(player_id: int, since: datetime) -> list[str]:
    own = Q(x=player_id) | Q(o=player_id) | Q(creator=player_id)
    ended = Game.with_private.filter(
        status__in=[Status.FINISHED, Status.ABORTED], ended_at__gte=since
    )
    return list(ended.filter(own).order_by("-ended_at").values_list("id", flat=True)[:MOST_LISTED])


def games_with_rematch_offer(player_id: int) -> list[Game]:
    offered = Game.with_private.exclude(rematch_offer="")
    games = offered.filter(x=player_id).union(offered.filter(o=player_id), all=True)
    return list(games.order_by("-ended_at")[:MOST_LISTED])


def ids_of_challenges_gone(player_id: int, since: datetime) -> list[str]:
    """Challenges to the player that were open at some time since then, or may have been."""
    unanswered = Q(status=Status.WAITING) | Q(started_at=None, ended_at__gte=since)
    made = Game.with_private.filter(unanswered | Q(started_at__gte=since), invitee=player_id)
    gone = made.exclude(pk__in=open_challenges(player_id))
    return list(gone.order_by("-created_at").values_list("id", flat=True)[:MOST_LISTED])


def sent_until(player_id: int) -> datetime | None:
    return EventCursor.objects.filter(player=player_id).values_list("sent_until", flat=True).first()
