"""How tournaments appear on other apps' pages, which cannot import them."""

from django import template

from accounts.models import Player
from core.exists import row_exists
from core.sockets.shared import SharedPart
from games.lobby import shared_parts
from games.models.policy import POLICIES
from games.rules import clock
from tournaments import models
from tournaments.models import Entry, Kind, Tournament
from tournaments.queries import lookup, standings
from tournaments.rules import timetable

MAX_ON_A_PROFILE = 5
MAX_ON_HOME_PAGE = 4

register = template.Library()

_next_arena = SharedPart(lookup.next_recurring)


@register.simple_tag
def next_tournament() -> Tournament | None:
    return _next_arena.get(shared_parts.max_age()).content


@register.inclusion_tag("tournaments/profile_card.html")
def tournament_record(player: Player) -> dict[str, object]:
    # Most players have entered none, and are spared the longer query.
    has_entries = row_exists(Entry, player_id=player.id)
    events = lookup.played_by(player.id)[:MAX_ON_A_PROFILE] if has_entries else []
    return {"player": player, "events": events}


@register.inclusion_tag("tournaments/home_card.html")
def own_tournaments(player: Player) -> dict[str, object]:
    # Most players have organised none, and are spared the longer query.
    organises = player.has_account and lookup.organised_by(player.id).exists()
    return {"events": lookup.latest_organised(player.id)[:MAX_ON_HOME_PAGE] if organises else []}


@register.simple_tag
def placing_in(tournament: Tournament, player: Player) -> standings.Placing:
    return standings.placing_of(tournament, player.id)


@register.inclusion_tag("tournaments/rules.html")
def tournament_rules() -> dict[str, object]:
    """The numbers are read from the code that enforces them."""
    return {
        "fewest_minutes": timetable.MIN_MINUTES,
        "most_minutes": timetable.MAX_MINUTES,
        "fewest_rounds": models.MIN_ROUNDS,
        "most_rounds": models.MAX_ROUNDS,
        "arena_size": models.MAX_PLAYERS[Kind.ARENA],
        "swiss_size": models.MAX_PLAYERS[Kind.SWISS],
        "draws_from": POLICIES[models.ORIGIN].draws_from,
        "class_minutes": clock.FIRST_MOVE_IN_CLASS // clock.MINUTE,
    }
