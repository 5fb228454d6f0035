"""Web Push of the notices that no page has shown to their player."""

from collections.abc import Iterator
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone, translation

from accounts import online
from accounts.guests import player_in_session
from accounts.models import Notice, Player, PushSubscription
from accounts.notices import push_services, services
from accounts.notices.kinds import KINDS, Entry, Kind
from core.cleanup import in_batches
from core.concurrency.executors import DatabaseExecutor
from core.faults import log_and_continue

# Time for an open page to say that its player is looking at it.
WAIT_IF_ONLINE = timedelta(seconds=5)
TOO_OLD = timedelta(hours=1)
MOST_BROWSERS = 10
# Pushes for one player in one run, so that a long backlog does not delay other players.
MOST_AT_ONCE = 3

# A thread of its own, so that a slow push service and a slow mail server do not delay each other.
executor = DatabaseExecutor("pushes")


@transaction.atomic
def subscribe(
    player: Player, session_key: str, *, endpoint: str, public_key: str, secret: str
) -> None:
    """A browser has one subscription, which lasts as long as its log-in."""
    subscriptions = PushSubscription.objects
    subscriptions.filter(session_key=session_key).exclude(endpoint=endpoint).delete()
    subscriptions.update_or_create(
        endpoint=endpoint,
        defaults={
            "player": player,
            "session_key": session_key,
            "public_key": public_key,
            "secret": secret,
            "created_at": timezone.now(),
        },
    )
    oldest = player.push_subscriptions.order_by("-created_at", "-pk")[MOST_BROWSERS:]
    subscriptions.filter(pk__in=list(oldest.values_list("pk", flat=True))).delete()


def unsubscribe(player: Player, session_key: str) -> None:
    player.push_subscriptions.filter(session_key=session_key).delete()


def follow_session(player: Player, old_key: str, new_key: str) -> None:
    player.push_subscriptions.filter(session_key=old_key).update(session_key=new_key)


def mark_seen(player: Player) -> None:
    player.notices.filter(owes_push=True).update(owes_push=False)


def send_due() -> None:
    # This is polled, and the full query is slow to build.
    if not PushSubscription.objects.exists():
        return
    now = timezone.now()
    due = Notice.objects.filter(
        ~online.lease_exists("player") | Q(given_at__lte=now - WAIT_IF_ONLINE),
        owes_push=True,
        given_at__gt=now - TOO_OLD,
        kind__in=KINDS,
        player__in=PushSubscription.objects.values("player"),
    )
    for player in Player.objects.filter(pk__in=due.values("player")):
        with log_and_continue("push the notices of player", player.id):
            _push(player, due.filter(player=player))


def delete_logged_out() -> Iterator[None]:
    session = Session.objects.filter(pk=OuterRef("session_key"), expire_date__gt=timezone.now())
    dead = ~Exists(session) | Q(player__is_active=False)
    yield from in_batches(PushSubscription.objects.filter(dead))


def _push(player: Player, due: QuerySet[Notice]) -> None:
    with translation.override(player.language):
        shown = services.read(player, due.order_by("given_at", "pk"))
    for row, kind, entry in shown[:MOST_AT_ONCE]:
        # Claimed before it is sent, and never again: another process may have found it too.
        if due.filter(pk=row.pk, given_at=row.given_at).update(owes_push=False):
            _send(player, _as_push(kind, entry))


def _as_push(kind: Kind, entry: Entry) -> push_services.Push:
    lifetime = kind.time_to_live
    if entry.deadline:
        lifetime = min(lifetime, entry.deadline - timezone.now())
    return push_services.Push(
        message={"title": entry.text, "body": entry.detail, "url": entry.url},
        time_to_live=max(0, int(lifetime.total_seconds())),
        urgency=kind.urgency,
        topic=entry.url,
    )


def _send(player: Player, push: push_services.Push) -> None:
    for subscription in player.push_subscriptions.all():
        # After a log-out or a change of password, the browser may be somebody else's. The row is
        # left to `delete_logged_out`, since its session may only be getting a new key.
        is_theirs = player_in_session(subscription.session_key) == player
        if is_theirs and push_services.send(subscription, push) is push_services.PushResult.GONE:
            subscription.delete()
