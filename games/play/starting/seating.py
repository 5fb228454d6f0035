"""Seats two players at a game, however they found each other."""

from datetime import datetime
from random import SystemRandom

from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.refusals import Refusal
from games.engine.levels import LEVELS
from games.models import Game, Rating, Seek, Sides, Status
from games.play import events, notices
from games.play.queries import busy
from games.play.services import ratings
from games.play.starting import openings, pairing_limits, solo
from games.play.timing import clocks
from games.rules import SOLO_LADDER, Mark, pairing

dice = SystemRandom()


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__("busy", _("This player has begun another game meanwhile."))


def start(game: Game, opponent: Player, now: datetime) -> None:
    """Begin a stored, locked game between its creator and `opponent`.

    An opening is drawn only now, so that nobody can choose a game by it. A rematch brings its own.
    """
    creator = game.creator
    if busy.makes_busy(game):
        lock_players(creator.id, opponent.id)
        Seek.objects.filter(player__in=[creator, opponent], game=None).delete()
    if game.ladder == SOLO_LADDER:
        lock_players(creator.id)
        solo.prepare(game)

    if game.rated and game.ladder != SOLO_LADDER:
        # The lock also makes games that start at once count each other, for sides and the limit.
        known = ratings.lock(game.ladder, creator.id, opponent.id)
        if pairing_limits.would_be_casual(game, opponent.id, now):
            game.rated, game.rating_withheld = False, True
    else:
        known = list(Rating.objects.filter(ladder=game.ladder, player__in=[creator, opponent]))

    side = _creator_side(game, opponent)
    game.x, game.o = (creator, opponent) if side is Mark.X else (opponent, creator)
    present = set(game.presences.values_list("player", flat=True))
    for seat, player in zip(game.seats, (game.x, game.o), strict=True):
        if game.ladder == SOLO_LADDER and player.level is not None:
            seat.rating = LEVELS[player.level].solo_rating(game.rules)
        # A rating would tell who is behind a nickname.
        elif (player.kind == Player.Kind.ACCOUNT and not game.nicknames) or game.policy.ladder:
            rating = next((found for found in known if found.player_id == player.id), Rating())
            seat.rating = rating.value
            seat.provisional = not rating.established and player.level is None
        if player.id not in present and player.kind != Player.Kind.COMPUTER:
            seat.away_since = now

    game.status, game.started_at = Status.PLAYING, now
    clocks.set_starting_times(game)
    if openings.is_required(game):
        game.opening = openings.moves_to_draw(game.rules, by_lot=True)
    if game.opening:
        openings.store(game, game.moves or openings.draw(game), now)
    clocks.begin_turn(game, now)
    events.inboxes_changed(game)
    notices.started(game)


def start_new(game: Game, opponent: Player, now: datetime) -> Game:
    """Store and begin a game that needs no invitation. Call it inside a transaction."""
    game.created_at = now
    game.save(force_insert=True)
    start(game, opponent, now)
    game.save()
    events.game_changed(game, now)
    return game


def lock_players(*player_ids: int) -> None:
    """Makes live games of the same player start one after the other, so each sees the last."""
    players = Player.objects.filter(pk__in=player_ids).order_by("id")
    list(players.select_for_update(no_key=True).values_list("id"))


def _creator_side(game: Game, opponent: Player) -> Mark:
    if not game.rated or game.policy.sides is Sides.AS_GIVEN:
        return Mark(game.creator_side) if game.creator_side else dice.choice(list(Mark))
    if game.policy.sides is Sides.BY_BALANCE:
        own, opponents = (
            pairing_limits.side_balance(player_id, game.ladder)
            for player_id in (game.creator_id, opponent.id)
        )
        return pairing.side_by_balance(own, opponents, dice)
    return pairing.side_by_turns(
        pairing_limits.last_side(game.creator_id, opponent.id, game.ladder), dice
    )
