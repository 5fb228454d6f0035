"""Who may start what game with whom."""

import math
from datetime import datetime

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from accounts.models import Player
from core.refusals import BadRequest, Forbidden
from games.models import Origin, Terms
from games.models.policy import BOT_ORIGINS
from games.play.starting import pairing_limits
from games.rules import BOTS_RULES, RULE_SETS, RuleSet
from games.rules.clock import BadTimeControl, TimeControl

# So that nobody can stall a loss for ever.
RATED_FALLBACK_CLOCK = "3d"

_BOTS_PLAY_APART = _(
    "Bots play rated games only under CodinGame’s rules, against other bots and the computer."
)


def allowed_terms(terms: Terms, by: Player, now: datetime) -> Terms:
    """The terms as they will be stored, if this player may play on them."""
    terms = well_formed(terms)
    if terms.rated:
        check_may_play_rated(by, now, among_bots=is_for_bots_ladder(terms, by))
    return terms


def is_for_bots_ladder(terms: Terms, by: Player) -> bool:
    return terms.rated and terms.rules == BOTS_RULES and by.kind == Player.Kind.BOT


def origin_for(usual: Origin, terms: Terms, by: Player) -> Origin:
    """The origin to store for a game that this player starts in this way."""
    if not is_for_bots_ladder(terms, by):
        return usual
    if usual not in BOT_ORIGINS:
        raise Forbidden("casual_only", _BOTS_PLAY_APART)
    return BOT_ORIGINS[usual]


def read_rules(key: str) -> RuleSet:
    if key not in RULE_SETS:
        raise BadRequest("bad_rules", _("There is no such rule set."))
    return RULE_SETS[key]


def well_formed(terms: Terms) -> Terms:
    read_rules(terms.rules)
    try:
        clock = terms.clock and str(TimeControl.parse(terms.clock))
    except BadTimeControl:
        raise BadRequest(
            "bad_clock",
            _(
                "A clock runs from 15 seconds to 3 hours, with up to 180 seconds added a move,"
                " or gives 1 to 7 days a move."
            ),
        ) from None
    return terms._replace(clock=clock or (RATED_FALLBACK_CLOCK if terms.rated else ""))


def check_may_play_rated(player: Player, now: datetime, *, among_bots: bool = False) -> None:
    if player.kind == Player.Kind.BOT and not among_bots:
        raise Forbidden("casual_only", _BOTS_PLAY_APART)
    if not player.has_account:
        raise Forbidden("account_needed", _("Rated games need an account."))
    if wait := pairing_limits.wait_after_aborts(player.id, now):
        minutes = math.ceil(wait.total_seconds() / 60)
        raise Forbidden(
            "too_many_aborts",
            ngettext_lazy(
                "You have aborted several rated games. Wait %(minutes)d minute, or play casual.",
                "You have aborted several rated games. Wait %(minutes)d minutes, or play casual.",
                minutes,
            ),
            minutes=minutes,
        )


def check_may_meet(player: Player, other: Player, *, rated: bool, among_bots: bool = False) -> None:
    if pairing_limits.either_blocks(player.id, other.id):
        raise Forbidden("unavailable", _("You cannot start a game with this player."))
    check_can_be_seated(other, player, rated=rated, among_bots=among_bots)


def check_can_be_seated(
    other: Player, against: Player, *, rated: bool, among_bots: bool = False
) -> None:
    if against.id == other.id:
        raise Forbidden("own_game", _("You cannot play against yourself."))
    if not other.is_active:
        raise Forbidden("unavailable", _("You cannot start a game with this player."))
    kinds = (Player.Kind.BOT, Player.Kind.COMPUTER) if among_bots else (Player.Kind.ACCOUNT,)
    if rated and other.kind not in kinds:
        raise Forbidden("casual_only", _("A game against this player can only be casual."))
