"""Seeks: a player asks for a game on some terms, and is paired with another who does."""

from collections import defaultdict
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core import limits
from core.concurrency import admission
from core.exists import row_exists
from core.faults import log_and_continue
from core.publishing import nudge
from core.refusals import Refusal
from games.lobby.queries import nearest_seeks, seeks_open_to
from games.models import Game, Origin, Rating, Seek, Terms
from games.play.queries import busy
from games.play.starting import eligibility, invitations, pairing_limits, seating
from games.play.timing import outages
from games.rules import BOTS_LADDER
from games.rules.pairing import SECONDS_UNTIL_ANYONE, Seeker, opponent_for, pair_up

LEASE = timedelta(seconds=10)
# A lapsed seek is never paired, but a reload or a reconnect within this time keeps its place.
KEPT_FOR = timedelta(seconds=30)
# Pairs. Setting their players' other games aside costs as much for ten as for one.
BATCH_SIZE = 10


def seek(terms: Terms, *, by: Player, accepts_bots: bool = False) -> Seek:
    """Look for an opponent, in place of any earlier seek. `renew` must follow within the lease."""
    own = _store(terms, by, accepts_bots)
    # Under load, `pair_waiting` does it within a second, and has more to choose from.
    if admission.is_overloaded():
        return own
    _pair_newcomer(own.terms, by.id)
    return renew(by.id) or own


def play_now(
    usual: Terms, *, by: Player, accepts_bots: bool = False, rated_too: bool = True
) -> Seek:
    """Join the seek that is nearest to the player's usual terms, or else start one on them."""
    waiting = nearest_seeks(seeks_open_to(by), usual, by, accepts_bots, rated_too)
    if waiting and not admission.is_overloaded():
        return _join(waiting[0], by, accepts_bots)
    return seek(waiting[0].terms if waiting else usual, by=by, accepts_bots=accepts_bots)


def join(seek_id: int, *, by: Player) -> Seek:
    """Play whoever made this seek, on its terms, however far apart the two ratings are."""
    if other := seeks_open_to(by).filter(pk=seek_id).first():
        return _join(other, by, accepts_bots=other.player.kind == Player.Kind.BOT)
    raise Refusal("seek_gone", _("This player is no longer waiting."))


def for_page(player: Player, page: str) -> Seek | None:
    """The player's seek, as the page at this path should show it.

    A waiting seek is renewed. A paired one is returned until its game's page has been opened.
    """
    # A bot's seek must not depend on the pages that its owner opens.
    if player.kind == Player.Kind.BOT or not row_exists(Seek, player_id=player.id):
        return None
    if not (own := Seek.objects.filter(player=player.id).first()):
        return None
    if own.game_id is None:
        return renew(player.id)
    if page == reverse("game", args=[own.game_id]):
        own.delete()
        return None
    return own


def renew(player_id: int) -> Seek | None:
    """Renew the player's seek and return it; its `game` is set once they are paired."""
    own = Seek.objects.filter(player=player_id)
    own.filter(game=None).update(expires_at=timezone.now() + LEASE)
    return own.first()


def pause(player_id: int) -> None:
    Seek.objects.filter(player=player_id, game=None).update(expires_at=timezone.now())


def cancel(player_id: int) -> None:
    deleted, _kinds = Seek.objects.filter(player=player_id, game=None).delete()
    if deleted:
        nudge(player_id)


def pair_waiting() -> None:
    now = timezone.now()
    outages.credit(now)
    pools: dict[Terms, dict[int, Seek]] = defaultdict(dict)
    for seek in _waiting(now):
        pools[seek.terms][seek.player_id] = seek
    for terms, pool in pools.items():
        pairs = pair_up(_seekers(pool, now), partial(_may_meet, pool))
        for first in range(0, len(pairs), BATCH_SIZE):
            begun: list[Game | None] = []
            for one, other in pairs[first : first + BATCH_SIZE]:
                with log_and_continue("pair player", one):
                    begun.append(_start(terms, pool[one], pool[other]))
            with log_and_continue("set aside the games of player", one):
                _set_other_games_aside(*begun)


def delete_expired() -> None:
    Seek.objects.filter(expires_at__lte=timezone.now() - KEPT_FOR).delete()


def _store(terms: Terms, by: Player, accepts_bots: bool) -> Seek:
    now = timezone.now()
    terms = eligibility.allowed_terms(terms, by, now)
    if busy.game_of(by.id):
        raise Refusal("already_playing", _("Finish the game you are playing first."))
    limits.spend("new_game", by.id)
    own = Seek(
        **terms._asdict(),
        player=by,
        accepts_bots=accepts_bots or by.kind == Player.Kind.BOT,
        created_at=now,
        expires_at=now + LEASE,
    )
    own.rating = (by.ratings.filter(ladder=own.ladder).first() or Rating()).value
    with transaction.atomic():
        seating.lock_players(by.id)
        # A new row, so that whoever joins a seek by its id gets the terms that they saw.
        Seek.objects.filter(player=by).delete()
        nudge(by.id)
        own.save(force_insert=True)
    return own


def _join(other: Seek, by: Player, accepts_bots: bool) -> Seek:
    """If somebody else is quicker, the player is left seeking on the same terms."""
    own = _store(other.terms, by, accepts_bots)
    outages.credit(timezone.now())
    _set_other_games_aside(_start(own.terms, other, own))
    return renew(by.id) or own


def _pair_newcomer(terms: Terms, player_id: int) -> None:
    """Start one game at most, so that no request does the work of everybody who waits."""
    now = timezone.now()
    outages.credit(now)
    pool = {seek.player_id: seek for seek in _waiting(now).filter(**terms._asdict())}
    if other := opponent_for(player_id, _seekers(pool, now), partial(_may_meet, pool)):
        _set_other_games_aside(_start(terms, pool[other], pool[player_id]))


def _waiting(now: datetime) -> QuerySet[Seek]:
    return Seek.objects.filter(game=None, expires_at__gt=now).select_related("player")


def _seekers(pool: dict[int, Seek], now: datetime) -> list[Seeker]:
    return [Seeker(seek.player_id, seek.rating, _waited(seek, now)) for seek in pool.values()]


def _waited(seek: Seek, now: datetime) -> float:
    # A bot soon turns to the computer, so it does not hold out for a close rating.
    head_start = SECONDS_UNTIL_ANYONE if seek.ladder == BOTS_LADDER else 0
    return head_start + (now - seek.created_at).total_seconds()


def _may_meet(pool: dict[int, Seek], one: int, other: int) -> bool:
    pair = (pool[one], pool[other])
    has_bot = any(seek.player.kind == Player.Kind.BOT for seek in pair)
    if has_bot and not all(seek.accepts_bots for seek in pair):
        return False
    if pool[one].ladder != pool[other].ladder:
        return False
    # Their game would be casual, while the computer still has rated ones for them.
    if pool[one].ladder == BOTS_LADDER and pairing_limits.has_reached_daily_limit(
        one, other, BOTS_LADDER, timezone.now()
    ):
        return False
    return not pairing_limits.either_blocks(one, other)


def _set_other_games_aside(*started: Game | None) -> None:
    invitations.set_other_games_aside(*(game for game in started if game))


def _start(terms: Terms, one: Seek, other: Seek) -> Game | None:
    # The time is read anew, or the last of a hundred games would begin with less of it.
    now = timezone.now()
    with transaction.atomic():
        seating.lock_players(one.player_id, other.player_id)
        # Another process may be pairing either of them, or they may have just left.
        still_waiting = Seek.objects.filter(
            pk__in=[one.pk, other.pk], game=None, expires_at__gt=now, **terms._asdict()
        )
        if len(still_waiting.select_for_update(skip_locked=True).values_list("pk")) < 2:
            return None
        # A seek can be stored just after another game began, too late to be deleted by it.
        if playing := busy.among([one.player_id, other.player_id]):
            still_waiting.filter(player__in=playing).delete()
            return None
        origin = eligibility.origin_for(Origin.PAIRING, terms, one.player)
        game = Game(**terms._asdict(), origin=origin, creator=one.player)
        # First, since the start deletes its players' unpaired seeks.
        still_waiting.update(game=game.id)
        seating.start_new(game, other.player, now)
    return game
