"""Games that are waiting or under way."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from accounts.models import Block, Player
from core.faults import isolated
from games.models import Game, Presence, Rating, Status
from games.models.game import GameQuerySet
from games.models.policy import origins_with
from games.queries import fairness

MOST_OPEN_GAMES = 30
MOST_LIVE_GAMES = 6
MOST_OWN_GAMES = 50
MOST_NOTICES = 3


class OpenGame(NamedTuple):
    game: Game
    rating: Rating | None


class Inbox(NamedTuple):
    """What a player is told on whatever page they are."""

    challenges: list[Game]
    running: list[Game]


def open_games() -> list[OpenGame]:
    """A game with a live clock is listed only while its creator has it open."""
    posted = Game.objects.in_lobby()
    attended = Presence.objects.filter(game=OuterRef("pk"), player=OuterRef("creator"))
    waiting = posted.exclude(pk__in=posted.with_live_clock().filter(~Exists(attended)))
    games = _readable(waiting.select_related("creator").order_by("-created_at")[:MOST_OPEN_GAMES])
    ratings = {
        (rating.player_id, rating.ladder): rating
        for rating in Rating.objects.filter(player__in=[game.creator_id for game in games])
    }
    return [OpenGame(game, ratings.get((game.creator_id, game.ladder))) for game in games]


def live_games() -> list[Game]:
    """The strongest games in which somebody is at the board."""
    attended = Q(x_away_since=None, x__level=None) | Q(o_away_since=None, o__level=None)
    playing = Game.objects.filter(attended, status=Status.PLAYING).select_related("x", "o")
    strength = (F("x_rating") + F("o_rating")).desc(nulls_last=True)
    return _readable(playing.order_by(strength, "started_at")[:MOST_LIVE_GAMES])


def games_of(player_id: int) -> list[Game]:
    """A player's unfinished games: those in which it is their turn first, then the waiting."""
    games = Game.objects.filter(
        Q(status=Status.PLAYING) & (Q(x=player_id) | Q(o=player_id))
        | Q(status=Status.WAITING, creator=player_id)
    ).select_related("x", "o", "invitee")
    ordered = sorted(
        games.order_by(F("deadline").asc(nulls_last=True), "-created_at"),
        key=lambda game: (game.seat_to_move.player_id != player_id, game.status == Status.WAITING),
    )
    return ordered[:MOST_OWN_GAMES]


def live_game_of(player_id: int) -> Game | None:
    """The newest game in which the player is on a live clock."""
    running = Game.objects.of(player_id).filter(status=Status.PLAYING).with_live_clock()
    return running.order_by("started_at").last()


def is_at(game: Game, player_id: int) -> bool:
    return game.presences.filter(player=player_id).exists()


def open_challenges(player_id: int) -> GameQuerySet:
    """The challenges that the player could accept now."""
    waiting = Game.objects.filter(invitee=player_id, status=Status.WAITING)
    begun_since = Game.objects.with_live_clock().filter(
        Q(x=OuterRef("creator")) | Q(o=OuterRef("creator")),
        status=Status.PLAYING,
        started_at__gt=OuterRef("created_at"),
    )
    on_hold = (
        waiting.with_live_clock()
        .filter(Exists(begun_since), origin__in=origins_with(needs_free_creator=True))
        .exclude(creator__kind=Player.Kind.BOT)
    )
    return (
        waiting.exclude(pk__in=on_hold)
        .exclude(creator__in=Block.objects.filter(blocker=player_id).values("blocked"))
        .exclude(creator__in=Block.objects.filter(blocked=player_id).values("blocker"))
    )


def inbox_of(player_id: int, viewed_game_id: str = "") -> Inbox:
    challenging = Game.objects.filter(invitee=player_id, status=Status.WAITING)
    running = Game.objects.of(player_id).filter(status=Status.PLAYING).with_live_clock()
    games = list((challenging | running).exclude(pk=viewed_game_id).order_by("-created_at"))
    challenges = []
    # Every page and socket asks this, and few have a challenge to be worth the longer query.
    if any(game.status == Status.WAITING for game in games):
        acceptable = open_challenges(player_id).exclude(pk=viewed_game_id)
        challenges = list(acceptable.order_by("-created_at")[:MOST_NOTICES])
    for game in challenges:
        game.rating_withheld = fairness.would_be_casual(game, player_id, timezone.now())
    return Inbox(challenges, [game for game in games if game.status == Status.PLAYING][:1])


def _readable(games: Iterable[Game]) -> list[Game]:
    """Everybody shares these lists, so one damaged game must not spoil them."""
    readable = []
    for game in games:
        with isolated("list game", game.id):
            _terms_and_moves = game.time_control, game.position
            readable.append(game)
    return readable
