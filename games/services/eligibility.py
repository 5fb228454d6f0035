"""Who may start what game with whom."""

import math
from datetime import datetime

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from accounts.models import Player
from core.refusals import BadRequest, Forbidden
from games.models import Terms
from games.queries import fairness
from games.rules import RULE_SETS
from games.rules.clock import BadTimeControl, TimeControl

# So that nobody can stall a loss for ever.
RATED_FALLBACK_CLOCK = "3d"


def agreed(terms: Terms, by: Player, now: datetime) -> Terms:
    """The terms as they will be stored, if this player may play on them."""
    terms = well_formed(terms)
    if terms.rated:
        check_may_play_rated(by, now)
    return terms


def well_formed(terms: Terms) -> Terms:
    if terms.rules not in RULE_SETS:
        raise BadRequest("bad_rules", _("There is no such rule set."))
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


def check_may_play_rated(player: Player, now: datetime) -> None:
    if player.kind == Player.Kind.BOT:
        raise Forbidden("casual_only", _("Bots play casual games only."))
    if player.kind != Player.Kind.ACCOUNT:
        raise Forbidden("account_needed", _("Rated games need an account. Sign up or log in."))
    if wait := fairness.wait_after_aborts(player.id, now):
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


def check_may_meet(player: Player, other: Player, *, rated: bool) -> None:
    if fairness.either_blocks(player.id, other.id):
        raise Forbidden("unavailable", _("You cannot start a game with this player."))
    check_can_be_seated(other, player, rated=rated)


def check_can_be_seated(other: Player, against: Player, *, rated: bool) -> None:
    if against.id == other.id:
        raise Forbidden("own_game", _("You cannot play against yourself."))
    if not other.is_active:
        raise Forbidden("unavailable", _("You cannot start a game with this player."))
    if rated and other.kind != Player.Kind.ACCOUNT:
        raise Forbidden("casual_only", _("A game against this player can only be casual."))
