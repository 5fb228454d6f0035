"""One-click pairing."""

from collections import defaultdict
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core import limits
from core.refusals import Refusal
from games.models import Game, Origin, Rating, Seek, Terms
from games.queries import fairness
from games.queries.lobby import live_game_of
from games.rules import RULE_SETS
from games.rules.pairing import Seeker, pair_up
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
    pair_waiting()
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
    for wish in Seek.objects.filter(game=None, expires_at__gt=now).select_related("player"):
        pools[Terms(wish.rules, wish.clock, wish.rated)][wish.player_id] = wish
    for terms, pool in pools.items():
        _pair_pool(terms, pool, now)


def forget_lapsed() -> None:
    Seek.objects.filter(expires_at__lte=timezone.now() - KEPT_FOR).delete()


def _pair_pool(terms: Terms, pool: dict[int, Seek], now: datetime) -> None:
    def may_meet(one: int, other: int) -> bool:
        pair = (pool[one], pool[other])
        has_bot = any(wish.player.kind == Player.Kind.BOT for wish in pair)
        if has_bot and not all(wish.accepts_bots for wish in pair):
            return False
        return not fairness.either_blocks(one, other)

    seekers = [
        Seeker(wish.player_id, wish.rating, (now - wish.created_at).total_seconds())
        for wish in pool.values()
    ]
    for one, other in pair_up(seekers, may_meet):
        if game := _start(terms, pool[one], pool[other], now):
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
