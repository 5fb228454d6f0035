"""One-click pairing."""

from collections import defaultdict
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core import limits, places
from core.faults import isolated
from core.refusals import Refusal
from games.models import Game, Origin, Rating, Seek, Terms
from games.queries import fairness
from games.queries.lobby import live_game_of
from games.rules import RULE_SETS
from games.rules.pairing import Seeker, opponent_for, pair_up
from games.services import eligibility, invitations, outages, starting

LEASE = timedelta(seconds=10)
# A lapsed seek is never paired, but a reload or a reconnect within this time keeps its place.
KEPT_FOR = timedelta(seconds=30)


def seek(terms: Terms, *, by: Player, accepts_bots: bool = False) -> Seek:
    """Look for an opponent, in place of any earlier seek. `keep` must follow within the lease."""
    now = timezone.now()
    terms = eligibility.agreed(terms, by, now)
    if live_game_of(by.id):
        raise Refusal("already_playing", _("Finish the game you are playing first."))
    limits.spend("new_game", by.id)
    rating = by.ratings.filter(ladder=RULE_SETS[terms.rules].ladder).first() or Rating()
    wish, _created = Seek.objects.update_or_create(
        player=by,
        defaults={
            **terms._asdict(),
            "accepts_bots": accepts_bots or by.kind == Player.Kind.BOT,
            "rating": rating.value,
            "created_at": now,
            "expires_at": now + LEASE,
            "game": None,
        },
    )
    # In a crowd, `pair_waiting` does it within a second, and has more to choose from.
    if not places.pages.is_crowded:
        _pair_newcomer(terms, by.id)
    return keep(by.id) or wish


def keep(player_id: int) -> Seek | None:
    """Renew the player's seek and return it; its `game` is set once they are paired."""
    own = Seek.objects.filter(player=player_id)
    own.filter(game=None).update(expires_at=timezone.now() + LEASE)
    return own.first()


def pause(player_id: int) -> None:
    Seek.objects.filter(player=player_id, game=None).update(expires_at=timezone.now())


def cancel(player_id: int) -> None:
    Seek.objects.filter(player=player_id, game=None).delete()


def pair_waiting() -> None:
    now = timezone.now()
    outages.credit(now)
    pools: dict[Terms, dict[int, Seek]] = defaultdict(dict)
    for wish in _waiting(now):
        pools[Terms(wish.rules, wish.clock, wish.rated)][wish.player_id] = wish
    for terms, pool in pools.items():
        for one, other in pair_up(_seekers(pool, now), partial(_may_meet, pool)):
            with isolated("pair player", one):
                _seat(terms, pool[one], pool[other])


def forget_lapsed() -> None:
    Seek.objects.filter(expires_at__lte=timezone.now() - KEPT_FOR).delete()


def _pair_newcomer(terms: Terms, player_id: int) -> None:
    """Start one game at most, so that no request does the work of everybody who waits."""
    now = timezone.now()
    outages.credit(now)
    pool = {seek.player_id: seek for seek in _waiting(now).filter(**terms._asdict())}
    if other := opponent_for(player_id, _seekers(pool, now), partial(_may_meet, pool)):
        _seat(terms, pool[other], pool[player_id])


def _waiting(now: datetime) -> QuerySet[Seek]:
    return Seek.objects.filter(game=None, expires_at__gt=now).select_related("player")


def _seekers(pool: dict[int, Seek], now: datetime) -> list[Seeker]:
    return [
        Seeker(seek.player_id, seek.rating, (now - seek.created_at).total_seconds())
        for seek in pool.values()
    ]


def _may_meet(pool: dict[int, Seek], one: int, other: int) -> bool:
    pair = (pool[one], pool[other])
    has_bot = any(seek.player.kind == Player.Kind.BOT for seek in pair)
    if has_bot and not all(seek.accepts_bots for seek in pair):
        return False
    return not fairness.either_blocks(one, other)


def _seat(terms: Terms, one: Seek, other: Seek) -> None:
    # The time is read anew, or the last of a hundred games would begin with less of it.
    if game := _start(terms, one, other, timezone.now()):
        invitations.withdraw_live_posts(game)


def _start(terms: Terms, one: Seek, other: Seek, now: datetime) -> Game | None:
    with transaction.atomic():
        starting.lock_players(one.player_id, other.player_id)
        # Another process may be pairing either of them, or they may have just left.
        still_waiting = Seek.objects.filter(
            pk__in=[one.pk, other.pk], game=None, expires_at__gt=now, **terms._asdict()
        )
        if len(still_waiting.select_for_update(skip_locked=True)) < 2:
            return None
        # A seek can be stored just after another game began, too late to be deleted by it.
        if busy := [wish.pk for wish in (one, other) if live_game_of(wish.player_id)]:
            still_waiting.filter(pk__in=busy).delete()
            return None
        game = Game(**terms._asdict(), origin=Origin.PAIRING, creator=one.player)
        # First, since the start deletes its players' unpaired seeks.
        still_waiting.update(game=game.id)
        starting.start_new(game, other.player, now)
    return game
