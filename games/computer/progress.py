"""How far a player has come against the computer, and what to offer them next."""

from collections.abc import Iterable
from typing import NamedTuple

from accounts.models import Player
from games.computer.workers import engine_is_missing
from games.engine.levels import LAST_GENTLE_LEVEL, LEVELS
from games.models import Game, Rating, Status
from games.models.policy import origins_with
from games.play.services.ratings import opponents_met
from games.rules import LADDERS, RULE_SETS, SOLO_LADDER, Result, elo

# The least that is offered to somebody who has won a rated game. The solo ladder is too, from here.
LEVEL_FOR_RATED_WINNER = 3


class NextStep(NamedTuple):
    level: int
    # A newcomer has finished no game, and is offered the lesson first.
    is_newcomer: bool

    @property
    def is_gentle(self) -> bool:
        return self.level <= LAST_GENTLE_LEVEL


class SoloOffer(NamedTuple):
    """A rated game against the level nearest the player's rating."""

    level: int
    rules: str
    rating: int
    # The nearest level that they have not met, if only more opponents can establish their rating.
    unmet_level: int | None = None


class _Ratings(NamedTuple):
    # None until a game on the solo ladder counts.
    solo: Rating | None = None
    has_rated_win: bool = False
    has_rated_game: bool = False

    @property
    def solo_value(self) -> int:
        return self.solo.value if self.solo else elo.INITIAL_RATING


def home_offer(player: Player | None, rules: str) -> NextStep | SoloOffer:
    """The solo ladder, unless they are a beginner, who would lose a dozen games there first."""
    ratings = _ratings_of(player)
    if ratings.solo is None and not ratings.has_rated_win:
        step = _next_step(player, rules, ratings)
        if step.level < LEVEL_FOR_RATED_WINNER or RULE_SETS[rules].is_classic:
            return step
    rules, rating = solo_rules(rules), ratings.solo_value
    return SoloOffer(nearest_level(rating, rules), rules, rating, _unmet_level(ratings.solo, rules))


def solo_rules(usual: str) -> str:
    return "ultimate" if RULE_SETS[usual].is_classic else usual


def next_step(player: Player | None, rules: str) -> NextStep:
    return _next_step(player, rules, _ratings_of(player))


def own_level(player: Player | None, rules: str) -> int:
    return _own_level(player, rules, _ratings_of(player))


def solo_level(player: Player | None, rules: str) -> int:
    return nearest_level(_ratings_of(player).solo_value, rules)


def nearest_level(rating: int, rules: str, among: Iterable[int] = LEVELS) -> int:
    """Of two that are as near, the weaker."""
    playable = [level for level in among if not engine_is_missing(rules, level)]
    return min(playable, key=lambda level: abs(LEVELS[level].solo_rating(rules) - rating))


def levels_beaten(player_id: int) -> dict[str, set[int]]:
    """The computer's levels, for each ladder on which the player has beaten any."""
    played = Game.with_private.filter(
        creator=player_id, status=Status.FINISHED, origin__in=origins_with(against_computer=True)
    )
    # Those who play only people are spared the longer query.
    if not played.exists():
        return {}
    computers = Player.objects.filter(level__isnull=False).values("pk")
    as_x = Game.with_private.filter(x=player_id, o__in=computers, result=Result.X)
    as_o = Game.with_private.filter(o=player_id, x__in=computers, result=Result.O)
    wins = as_x.values_list("rules", "o__level").union(as_o.values_list("rules", "x__level"))
    beaten: dict[str, set[int]] = {ladder: set() for ladder in LADDERS}
    for rules, level in wins:
        assert level is not None
        beaten[RULE_SETS[rules].ladder].add(level)
    return {ladder: levels for ladder, levels in beaten.items() if levels}


def _ratings_of(player: Player | None) -> _Ratings:
    if player is None:
        return _Ratings()
    played = Rating.objects.filter(player=player.id, last_played_at__isnull=False)
    solo = next((rating for rating in played if rating.ladder == SOLO_LADDER), None)
    return _Ratings(solo, any(rating.wins for rating in played), bool(played))


def _unmet_level(solo: Rating | None, rules: str) -> int | None:
    if solo is None or solo.established or solo.games < elo.ESTABLISHED_GAMES:
        return None
    met = set(Player.objects.filter(pk__in=opponents_met(solo)).values_list("level", flat=True))
    unmet = [level for level in LEVELS if level not in met and not engine_is_missing(rules, level)]
    if len(met) >= elo.ESTABLISHED_OPPONENTS or not unmet:
        return None
    return nearest_level(solo.value, rules, unmet)


def _next_step(player: Player | None, rules: str, ratings: _Ratings) -> NextStep:
    level = _own_level(player, rules, ratings)
    if level or player is None or ratings.has_rated_game:
        return NextStep(level, is_newcomer=player is None)
    finished = Game.with_private.of(player.id, status=Status.FINISHED)
    return NextStep(level, is_newcomer=not finished.exists())


def _own_level(player: Player | None, rules: str, ratings: _Ratings) -> int:
    """By the solo rating, or else one above the highest beaten. Classic counts apart."""
    if player is None:
        return 0
    is_classic = RULE_SETS[rules].is_classic
    if ratings.solo is not None and not is_classic:
        return nearest_level(ratings.solo_value, rules)
    beaten = levels_beaten(player.id)
    highest = [max(beaten[ladder]) for ladder in beaten if (ladder == "classic") == is_classic]
    level = max(highest, default=-1) + 1
    if ratings.has_rated_win:
        level = max(level, LEVEL_FOR_RATED_WINNER)
    return max(each for each in LEVELS if each <= level and not engine_is_missing(rules, each))
