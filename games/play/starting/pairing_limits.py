"""What a player's earlier rated games mean for their next one."""

from datetime import datetime, timedelta

from django.db.models import Count, Q

from accounts.models import Block, Player
from games.models import AbortReason, Excused, Game, Sides, Status
from games.models.game_managers import GameQuerySet
from games.models.policy import origins_with
from games.rules import Mark
from games.rules.clock import FIRST_MOVE

DAILY_LIMIT_PER_PAIR = 10

FREE_ABORTS = 2
ABORTS_COUNT_FOR = timedelta(hours=3)
FIRST_WAIT = timedelta(minutes=5)
MOST_DOUBLINGS = 4
# A seat is not empty while its player's page may still be loading.
PAGE_LOAD_TIME = timedelta(seconds=5)


def side_balance(player_id: int, ladder: str) -> int:
    """Games as X minus games as O, among rated games against strangers."""
    games = _rated(ladder).of(player_id).filter(origin__in=origins_with(sides=Sides.BY_BALANCE))
    counts = games.aggregate(as_x=Count("x", Q(x=player_id)), as_o=Count("o", Q(o=player_id)))
    return int(counts["as_x"] - counts["as_o"])


def last_side(player_id: int, opponent_id: int, ladder: str) -> Mark | None:
    last = _rated(ladder).between(player_id, opponent_id).order_by("started_at").last()
    seat = last.seat_of(player_id) if last else None
    return seat.mark if seat else None


def has_reached_daily_limit(one_id: int, other_id: int, ladder: str, now: datetime) -> bool:
    limited = _rated(ladder).filter(origin__in=origins_with(daily_limit=True))
    recent = limited.between(one_id, other_id).filter(started_at__gt=now - timedelta(days=1))
    return recent.count() >= DAILY_LIMIT_PER_PAIR


def would_be_casual(game: Game, opponent_id: int, now: datetime) -> bool:
    """Whether the game's creator and this player are out of rated games on its terms."""
    asked_for_rated = game.rated or game.rating_withheld
    is_limited = asked_for_rated and game.policy.daily_limit
    return is_limited and has_reached_daily_limit(game.creator_id, opponent_id, game.ladder, now)


def wait_after_aborts(player_id: int, now: datetime) -> timedelta | None:
    """How long the player must still wait. Each abort past the free ones doubles it."""
    aborted = Game.objects.filter(
        Q(x=player_id, aborted_by=Mark.X) | Q(o=player_id, aborted_by=Mark.O),
        status=Status.ABORTED,
        rated=True,
        ended_at__gt=now - ABORTS_COUNT_FOR,
    ).exclude(origin__in=origins_with(against_computer=True))
    aborts = [game.ended_at for game in aborted if not _is_excused(game, player_id)]
    if len(aborts) <= FREE_ABORTS:
        return None
    wait: timedelta = FIRST_WAIT * 2 ** min(len(aborts) - FREE_ABORTS - 1, MOST_DOUBLINGS)
    until = max(filter(None, aborts)) + wait
    return until - now if until > now else None


def either_blocks(one_id: int, other_id: int) -> bool:
    pair = (one_id, other_id)
    return Block.objects.filter(blocker__in=pair, blocked__in=pair).exists()


def may_meet_again(game: Game) -> bool:
    """Whether the players of a game that is over could still start another like it."""
    players = Player.objects.filter(pk__in=game.player_ids, is_active=True)
    if (game.rated or game.rating_withheld) and game.policy.ladder is None:
        players = players.filter(kind=Player.Kind.ACCOUNT)
    return players.count() == 2 and not either_blocks(*game.player_ids)


def _is_excused(game: Game, player_id: int) -> bool:
    """Whether this player aborted the game for a fair reason, and so carries no penalty."""
    if _was_left_alone(game, player_id):
        return True
    if game.abort_reason == AbortReason.NO_FIRST_MOVE:
        excused = game.policy.excused_no_show
        is_creator = game.creator_id == player_id
        return excused is Excused.EITHER or (excused is Excused.CREATOR and is_creator)
    waited = game.time_on_turn(game.ended_at) if game.ended_at else 0
    was_kept_waiting = game.seat_to_move.player_id != player_id and waited >= FIRST_MOVE
    return game.has_live_clock and was_kept_waiting


def _was_left_alone(game: Game, player_id: int) -> bool:
    (other,) = (seat for seat in game.seats if seat.player_id != player_id)
    if not (game.has_live_clock and game.ended_at and other.away_since):
        return False
    was_offered = game.policy.in_lobby or game.policy.by_invitation
    is_host = was_offered and other.player_id == game.creator_id
    return is_host or game.ended_at - other.away_since >= PAGE_LOAD_TIME


def _rated(ladder: str) -> GameQuerySet:
    counted = [Status.PLAYING, Status.FINISHED]
    return Game.objects.on_ladder(ladder).filter(rated=True, status__in=counted)
