"""What the lobby lists: seeks, posted games, games being played, and who is online."""

from collections.abc import Iterable
from datetime import timedelta
from functools import cache
from math import inf
from typing import NamedTuple

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, When
from django.db.models.functions import Coalesce, Length
from django.utils import timezone

from accounts import online
from accounts.models import Block, Player
from core.exists import row_exists
from core.faults import log_and_continue
from games.engine.levels import LAST_GENTLE_LEVEL
from games.models import Ending, Game, Origin, Presence, Rating, Seek, Status, Terms
from games.models.game_managers import GameQuerySet, clock_is_in_days
from games.models.policy import origins_with
from games.play.queries import busy
from games.play.starting import pairing_limits
from games.rules import Result
from games.rules.pairing import distance

# A seek is paused while its player goes from one page to the next. It stays listed meanwhile.
LISTED_AFTER_PAUSE = timedelta(seconds=3)
OFFERS_AFTER = timedelta(seconds=10)
MOST_OFFERS = 3
MOST_LISTED = 30
GOOD_GAME_MOVES = 30
GOOD_GAME_AGE = timedelta(days=7)

# What a game's card shows. The other columns would only slow the query down.
_CARD_FIELDS = (
    *("rules", "clock", "rated", "opening", "status", "transcript", "x_rating", "o_rating"),
    *("x__kind", "x__username", "o__kind", "o__username"),
)
_OWN_GAME_FIELDS = (
    *_CARD_FIELDS,
    *("origin", "audience", "created_at", "started_at", "turn_started_at", "deadline"),
    *("x_cut_off_at", "o_cut_off_at", "invitee__kind", "invitee__username"),
)

_ON_BOTS_LADDER = Q(rated=True, player__kind=Player.Kind.BOT)
_X_IS_PRESENT = Q(x_away_since=None, x_cut_off_at=None, x__level=None)
_O_IS_PRESENT = Q(o_away_since=None, o_cut_off_at=None, o__level=None)
# A beginner's practice is not for the home page's board.
_IS_PRACTICE = Q(x__level__lte=LAST_GENTLE_LEVEL) | Q(o__level__lte=LAST_GENTLE_LEVEL)


class Pool(NamedTuple):
    """The seeks that have the same terms."""

    terms: Terms
    waiting: int
    bots: int


class OpenGame(NamedTuple):
    game: Game
    rating: Rating | None


class Headcount(NamedTuple):
    online: int
    playing: int


def listed_seeks() -> list[Seek]:
    """The seeks that a person could join, the longest wait first."""
    if not _waiting().exists():
        return []
    seeks = _waiting().exclude(_ON_BOTS_LADDER).select_related("player")
    return list(seeks.order_by("created_at")[:MOST_LISTED])


def pools() -> list[Pool]:
    """The pools in which somebody waits, the fullest first."""
    rows = (
        _waiting()
        .values_list(*Terms._fields)
        .annotate(waiting=Count("pk"), bots=Count("pk", filter=Q(player__kind=Player.Kind.BOT)))
        .order_by("-waiting", *Terms._fields)
    )
    return [
        Pool(Terms(rules, clock, rated), waiting, bots)
        for rules, clock, rated, waiting, bots in rows
    ]


def seeks_open_to(player: Player) -> QuerySet[Seek]:
    """Other players' seeks, but for those that a block, the ladder or “people only” rules out."""
    seeks = (
        _waiting()
        .exclude(player=player)
        .exclude(player__in=Block.objects.filter(blocker=player).values("blocked"))
        .exclude(player__in=Block.objects.filter(blocked=player).values("blocker"))
        .select_related("player")
    )
    if player.kind == Player.Kind.BOT:
        return seeks.filter(Q(accepts_bots=True, rated=False) | _ON_BOTS_LADDER)
    return seeks.exclude(_ON_BOTS_LADDER)


def nearest_seeks(
    seeks: QuerySet[Seek], terms: Terms, player: Player, accepts_bots: bool, rated_too: bool
) -> list[Seek]:
    """Those that the player could join: by terms, then by rating, then by length of wait."""
    if not accepts_bots:
        seeks = seeks.exclude(player__kind=Player.Kind.BOT)
    if not (rated_too and may_play_rated(player)):
        seeks = seeks.filter(rated=False)
    found = list(seeks.order_by("created_at")[:MOST_LISTED])
    own = {rating.ladder: rating.value for rating in player.ratings.all()} if found else {}
    return sorted(
        found,
        key=lambda seek: (
            distance(terms, seek.terms),
            abs(seek.rating - own.get(seek.ladder, Rating().value)),
        ),
    )


def offers_for(own: Seek) -> list[Seek]:
    """Once a seek has waited a while: one seek from each of the nearest other pools."""
    if own.game_id or timezone.now() - own.created_at < OFFERS_AFTER:
        return []
    # Every seeker asks this every two seconds, and most often the short query settles it.
    if not _waiting().exclude(**own.terms._asdict()).exists():
        return []
    others = seeks_open_to(own.player).exclude(**own.terms._asdict())
    by_pool: dict[Terms, Seek] = {}
    for seek in nearest_seeks(others, own.terms, own.player, own.accepts_bots, rated_too=True):
        by_pool.setdefault(seek.terms, seek)
    return list(by_pool.values())[:MOST_OFFERS]


def may_play_rated(player: Player) -> bool:
    is_account = player.kind == Player.Kind.ACCOUNT
    return is_account and not pairing_limits.wait_after_aborts(player.id, timezone.now())


def open_games() -> list[OpenGame]:
    """Posted games. One with a live clock is listed only while its creator has it open."""
    posted = Game.objects.in_lobby()
    if not posted.exists():
        return []
    present = Presence.objects.filter(game=OuterRef("pk"), player=OuterRef("creator"))
    waiting = posted.exclude(pk__in=posted.with_live_clock().filter(~Exists(present)))
    games = readable(waiting.select_related("creator").order_by("-created_at")[:MOST_LISTED])
    ratings = {
        (rating.player_id, rating.ladder): rating
        for rating in Rating.objects.filter(player__in=[game.creator_id for game in games])
    }
    return [OpenGame(game, ratings.get((game.creator_id, game.ladder))) for game in games]


def being_played() -> GameQuerySet:
    """Every game under way: first those with somebody at the board, and the strongest of them."""
    return _strongest_first(Case(When(_X_IS_PRESENT | _O_IS_PRESENT, then=0), default=1))


def live_game() -> Game | None:
    """The strongest game in which somebody is at the board."""
    return _first_readable(_attended_games())


def good_game() -> Game | None:
    """The latest Ultimate game that was played out to a mega-win, on a well-filled board."""
    won = Game.objects.alias(length=Length("transcript")).filter(
        status=Status.FINISHED,
        # The limit on age also bounds the search, on a site that has no such game.
        ended_at__gt=timezone.now() - GOOD_GAME_AGE,
        ending=Ending.BOARD,
        voided=False,
        length__gte=len(" ".join(["5-5"] * GOOD_GAME_MOVES)),
    )
    games = won.exclude(Q(result=Result.DRAW) | _IS_PRACTICE).select_related("x", "o")
    return _first_readable(games.only(*_CARD_FIELDS).order_by("-ended_at", "-id"))


def games_of(player_id: int) -> list[Game]:
    """A player's unfinished games: those in which it is their turn first, then the waiting."""

    def urgency(game: Game) -> tuple[bool, bool, float, float]:
        is_opponents_turn = game.seat_to_move.player_id != player_id
        due = game.deadline.timestamp() if game.deadline else inf
        return is_opponents_turn, game.status == Status.WAITING, due, -game.created_at.timestamp()

    is_waiting = row_exists(Game, creator_id=player_id, status=Status.WAITING)
    if not (is_waiting or busy.has_running_game(player_id)):
        return []
    # Each of the three conditions has an index.
    games = Game.with_private.filter(
        Q(x=player_id, status=Status.PLAYING)
        | Q(o=player_id, status=Status.PLAYING)
        | Q(creator=player_id, status=Status.WAITING)
    )
    games = games.select_related("x", "o", "invitee").only(*_OWN_GAME_FIELDS)
    return sorted(games, key=urgency)


def headcount() -> Headcount:
    """People only. They are playing if they are busy, or have any game open."""
    people = {pk for pk, kind in online.kinds().items() if kind != Player.Kind.BOT}
    if not people:
        return Headcount(0, 0)
    playing = set()
    seats = Game.objects.filter(status=Status.PLAYING).values_list(
        "clock", "origin", "x", "x_away_since", "x_cut_off_at", "o", "o_away_since", "o_cut_off_at"
    )
    for clock, origin, x, x_away, x_cut_off, o, o_away, o_cut_off in seats:
        if not (x_away or x_cut_off) or busy.terms_make_busy(clock, origin):
            playing.add(x)
        if not (o_away or o_cut_off) or busy.terms_make_busy(clock, origin):
            playing.add(o)
    return Headcount(len(people), len(people & playing))


def readable(games: Iterable[Game]) -> list[Game]:
    """Leave out games with damaged rows, so that one cannot break a list that everybody sees."""
    found = []
    for game in games:
        with log_and_continue("list game", game.id):
            _terms_and_moves = game.time_control, game.position
            found.append(game)
    return found


@cache
def _attended_games() -> QuerySet[Game]:
    """Built once, since that is half of the query's cost. Read only slices of it."""
    return _strongest_first().filter(_X_IS_PRESENT | _O_IS_PRESENT).exclude(_IS_PRACTICE)


def _strongest_first(*first_by: Case) -> GameQuerySet:
    playing = Game.objects.filter(status=Status.PLAYING).select_related("x", "o")
    games = playing.only(*_CARD_FIELDS).annotate(
        # There is little to watch in a game of days.
        takes_days=clock_is_in_days(),
        # Bots' ratings cannot be compared with people's, and bots play all day.
        of_bots=Q(origin__in=origins_with(on_bots_ladder=True)),
        strength=Case(
            When(origin=Origin.SOLO, then=0), default=Coalesce(F("x_rating") + F("o_rating"), 0)
        ),
        with_computer=Q(origin__in=origins_with(against_computer=True)),
    )
    order = ("takes_days", "of_bots", "-strength", "with_computer", "started_at", "id")
    return games.order_by(*first_by, *order)


def _first_readable(games: QuerySet[Game]) -> Game | None:
    first = list(games[:1])
    # The next ones are read only if the first is damaged.
    return next(iter(first and (readable(first) or readable(games[1:MOST_LISTED]))), None)


def _waiting() -> QuerySet[Seek]:
    return Seek.objects.filter(game=None, expires_at__gt=timezone.now() - LISTED_AFTER_PAUSE)
