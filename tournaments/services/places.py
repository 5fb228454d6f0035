"""Moves a place in a private event to another player, with its nickname, points and games.

So a child who has lost their cookie gets the place and nothing else that the cookie opened, and
whoever finds that cookie no longer has the place.
"""

from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.publishing import nudge
from core.refusals import Forbidden, Refusal
from games.services import privacy
from games.services.starting import lock_players
from tournaments.models import OPEN, Entry, ReturnCode
from tournaments.queries.finding import entry_of
from tournaments.services.codes import NoSuchCode
from tournaments.services.locking import changing
from tournaments.services.nicknames import hold_still


@transaction.atomic
def take_back(code: ReturnCode, *, by: Player) -> Entry:
    # Of two who type the code at once, only one deletes it.
    deleted, _kinds = ReturnCode.objects.in_force().filter(pk=code.pk, code=code.code).delete()
    if not deleted:
        raise NoSuchCode
    if code.entry.player_id != by.id:
        _hand_over(code.entry, by)
    return code.entry


def on_guest_logged_in(guest: Player, player: Player, **_signal: object) -> None:
    """A teacher who logs in at a child's computer does not become that child."""
    entries = guest.tournament_entries.filter(tournament__private=True, tournament__status__in=OPEN)
    entries = entries.exclude(state=Entry.State.REMOVED).exclude(tournament__organiser=player)
    for entry in entries.order_by("tournament"):
        with suppress(Refusal):
            _hand_over(entry, player)


@transaction.atomic
def _hand_over(entry: Entry, to: Player) -> None:
    if to.kind == Player.Kind.BOT:
        raise Forbidden("people_only", _("Tournaments are for people, not bots."))
    lock_players(entry.player_id, to.id)
    hold_still(entry)
    # Before the games, in which `to` may be the opponent, and again once nobody can be paired.
    _spare_entry(entry, to)
    privacy.hand_over(entry.tournament.audience, entry.player, to)
    with changing(entry.tournament_id):
        if spare := _spare_entry(entry, to):
            spare.delete()
        nudge(entry.player_id, entry.tournament_id)
        entry.player = to
        entry.save(update_fields=["player"])
        nudge(to.id, entry.tournament_id)


def _spare_entry(entry: Entry, to: Player) -> Entry | None:
    """A child who lost their place may have joined afresh. That one goes, unless it has counted."""
    own = entry_of(entry.tournament, to.id)
    if own and (own.pairings_as_x.exists() or own.pairings_as_o.exists()):
        raise Refusal(
            "has_a_place",
            _("“%(name)s” already plays in this browser. Use another browser or device."),
            name=own.name,
        )
    return own
