"""What is happening in an event now: who can be paired, and who is playing."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet

from accounts import online
from accounts.models import Block, Player
from games.models.game_managers import clock_is_in_days
from games.play.queries import busy
from tournaments.models import OPEN, ORIGIN, Entry, EventStatus, Pairing, Tournament
from tournaments.rules.results import Pair

# For this long after joining, a player counts as online even without an open socket.
JUST_JOINED = timedelta(seconds=10)


def eligible(tournament: Tournament) -> QuerySet[Entry]:
    """Those who are not paused, and may be seated at this event's games."""
    kinds = [Player.Kind.ACCOUNT, *([] if tournament.needs_account else [Player.Kind.GUEST])]
    return tournament.entries.filter(
        state=Entry.State.ACTIVE, player__is_active=True, player__kind__in=kinds
    )


def present(tournament: Tournament, now: datetime) -> list[Entry]:
    here = Q(online.lease_exists("player")) | Q(ready_at__gt=now - JUST_JOINED)
    return list(eligible(tournament).filter(here))


def not_playing(entries: list[Entry]) -> list[Entry]:
    """Those who are not busy, in this event or anywhere else."""
    playing = busy.among([entry.player_id for entry in entries])
    return [entry for entry in entries if entry.player_id not in playing]


def blocks_among(entries: list[Entry]) -> set[Pair]:
    entry_ids = {entry.player_id: entry.id for entry in entries}
    blocks = Block.objects.filter(blocker__in=entry_ids).values_list("blocker", "blocked")
    return {Pair((entry_ids[one], entry_ids[other])) for one, other in blocks if other in entry_ids}


class Seat(NamedTuple):
    """One player's state in an event."""

    state: str
    nickname: str
    game_id: str | None
    has_bye: bool


def seats_of(tournament: Tournament, only: int | None = None) -> dict[int, Seat]:
    """By player id: everybody's, or `only` one player's."""
    entries = tournament.entries.all()
    pairings = tournament.pairings.filter(round=tournament.round)
    if only:
        entries = entries.filter(player=only)
        pairings = pairings.filter(Q(x__player=only) | Q(o__player=only))
    games: dict[int, str | None] = {}
    byes: set[int] = set()
    for x, o, game_id in pairings.filter(game__ended_at=None).values_list("x", "o", "game"):
        if o is None:
            byes.add(x)
        else:
            games[x] = games[o] = game_id
    return {
        player_id: Seat(state, nickname, games.get(pk), pk in byes)
        for pk, player_id, state, nickname in entries.values_list(
            "id", "player", "state", "nickname"
        )
    }


def current_pairings(tournament: Tournament) -> list[Pairing]:
    """Those being played. A round keeps its finished games too, so that no board changes place."""
    pairings = tournament.pairings.filter(round=tournament.round).exclude(game=None)
    if tournament.is_arena:
        pairings = pairings.unfinished()
    columns = ("tournament", "x", "o", "game__transcript", "game__ended_at")
    return list(pairings.select_related("game").only(*columns).order_by("id"))


def open_entry(player_id: int) -> Entry | None:
    """The entry for the player's banner: in a running event, or else in a waiting class's."""
    entries = (
        Entry.objects.filter(player=player_id, tournament__status__in=OPEN)
        .filter(Q(tournament__status=EventStatus.RUNNING) | Q(tournament__private=True))
        .exclude(state=Entry.State.REMOVED)
        # With days a move nobody waits at the screen, so only one who has dropped out is told.
        .filter(~clock_is_in_days("tournament__clock") | Q(state=Entry.State.ABSENT))
        .select_related("tournament")
    )
    return max(entries, key=_priority, default=None)


def running_game_id(player_id: int) -> str | None:
    return busy.games_of(player_id).filter(origin=ORIGIN).values_list("id", flat=True).first()


def game_without_clock(entry: Entry) -> str | None:
    """The id of the entry's running game, unless its player is busy in a live one."""
    if entry.tournament.clock or busy.game_of(entry.player_id):
        return None
    own = Pairing.objects.filter(Q(x=entry) | Q(o=entry))
    return own.unfinished().values_list("game", flat=True).first()


def is_in_game(entry: Entry, game_id: str) -> bool:
    return Pairing.objects.filter(Q(x=entry) | Q(o=entry), game=game_id).exists()


def pairing_of(game_id: str) -> Pairing | None:
    return Pairing.objects.select_related("tournament").filter(game=game_id).first()


def _priority(entry: Entry) -> tuple[bool, bool, int]:
    return entry.tournament.status == EventStatus.RUNNING, not entry.is_paused, entry.id
