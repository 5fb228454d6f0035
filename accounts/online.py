"""Who is on the site: accounts and guests with a page open, and bots on the API's socket.

Each process renews the leases of its own players, in bulk. Nobody ends a lease, since another
process may hold another of the player's pages. It expires within `LEASE` of the last page's closing
or of its process's exit, so a reload does not show as leaving.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import OnlineLease, Player
from core.cleanup import in_batches
from core.concurrency.executors import periodic_executor
from core.publishing import PLAYER_TOPICS
from core.sockets.hub import hub

LEASE = timedelta(seconds=10)
RENEWED_AFTER = timedelta(seconds=3)
# All that such a browser tells us is that it has loaded another page.
LEASE_WITHOUT_SCRIPTS = timedelta(minutes=1)
# An expired lease still says how long its player has been away.
KEPT_FOR = timedelta(days=1)


def players() -> QuerySet[Player]:
    """Everybody who is online, to count or to filter further."""
    return Player.objects.filter(is_active=True, pk__in=_leases().values("player"))


def kinds() -> dict[int, str]:
    """The kind of everybody who is online, by their id."""
    return dict(_leases().filter(player__is_active=True).values_list("player", "player__kind"))


def among(player_ids: Iterable[int], **conditions: object) -> set[int]:
    """Those of these players who are online, in one query."""
    leases = _leases().filter(player__pk__in=player_ids, player__is_active=True, **conditions)
    return set(leases.values_list("player_id", flat=True))


def lease_exists(player_field: str = "pk", *, within: timedelta = timedelta()) -> Exists:
    """A condition on rows that point at a player: online now, or `within` so long.

    `Seek.objects.filter(~lease_exists("player"))` gives the seeks of those who have left.
    """
    return Exists(_leases(within).filter(player=OuterRef(player_field)))


def _leases(within: timedelta = timedelta()) -> QuerySet[OnlineLease]:
    return OnlineLease.objects.filter(expires_at__gt=timezone.now() - within)


class LeaseRenewer:
    """Writes the leases of this process's players."""

    def __init__(self) -> None:
        self._page_loads: dict[int, timedelta] = {}
        self._renewed_at: dict[int, datetime] = {}

    def note_page_load(self, player_id: int, *, runs_scripts: bool) -> None:
        """Costs no query: the next renewal writes it."""
        self._page_loads[player_id] = LEASE if runs_scripts else LEASE_WITHOUT_SCRIPTS

    async def renew_connected(self) -> None:
        # Each of a player's sockets listens to their topic, so the hub knows who is connected.
        topics = [topic for topic in hub.topics() if topic.startswith(PLAYER_TOPICS)]
        await periodic_executor.run(
            self.renew, {int(topic.removeprefix(PLAYER_TOPICS)) for topic in topics}
        )

    def renew(self, connected: set[int]) -> None:
        now = timezone.now()
        # One at a time, since requests add to it meanwhile.
        due = dict(self._page_loads.popitem() for _ in range(len(self._page_loads)))
        fresh = {
            player_id: renewed_at
            for player_id, renewed_at in self._renewed_at.items()
            if player_id in connected and player_id not in due and now - renewed_at < RENEWED_AFTER
        }
        due |= dict.fromkeys(connected - fresh.keys(), LEASE)
        # In id order, or two processes that share players could deadlock.
        leases = [OnlineLease(player_id=pk, expires_at=now + due[pk]) for pk in sorted(due)]
        OnlineLease.objects.bulk_create(
            leases, update_conflicts=True, unique_fields=["player"], update_fields=["expires_at"]
        )
        self._renewed_at = dict.fromkeys(connected, now) | fresh


renewer = LeaseRenewer()


def delete_expired() -> Iterator[None]:
    yield from in_batches(OnlineLease.objects.filter(expires_at__lt=timezone.now() - KEPT_FOR))
