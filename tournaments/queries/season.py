"""Who may see a series, and a season's table, from the scores that its events have stored."""

import re
from collections import defaultdict
from typing import NamedTuple

from django.db.models import Count, Max, Q, QuerySet, Sum
from django.utils.translation import gettext_lazy as _

from core.refusals import NotFound
from tournaments.models import ID_PATTERN, Entry, EventStatus, Member, Series, Tournament
from tournaments.rules.season import Total, ranked


class SeasonStanding(NamedTuple):
    # The player's last entry of the season, which has their name.
    entry: Entry
    place: int | None
    points: float
    events: int


def visible_to(player_id: int | None) -> QuerySet[Series]:
    """Public series, and the private ones that the player organises or is a member of."""
    if player_id is None:
        return Series.objects.filter(private=False)
    memberships = Member.objects.filter(player=player_id, is_removed=False)
    organises = Q(organiser=player_id) | Q(second_organiser=player_id)
    is_theirs = organises | Q(pk__in=memberships.values("series"))
    return Series.objects.filter(Q(private=False) | is_theirs)


def find(series_id: str, viewer_id: int | None) -> Series:
    is_id = re.fullmatch(ID_PATTERN, series_id)
    if is_id and (found := visible_to(viewer_id).filter(pk=series_id).first()):
        return found
    raise NotFound("no_such_series", _("There is no such series."))


def season_number(series: Series, asked: str | int | None) -> int:
    """The current season, unless another is asked for."""
    if asked in (None, ""):
        return series.season
    if re.fullmatch("[1-9][0-9]{0,4}", str(asked)) and int(str(asked)) <= series.season:
        return int(str(asked))
    raise NotFound("no_such_season", _("There is no such season."))


def finished_events(series: Series, season: int) -> QuerySet[Tournament]:
    """Those that count, the newest first."""
    return series.events.filter(season=season, status=EventStatus.FINISHED).order_by("-number")


def standings_of(series: Series, season: int) -> list[SeasonStanding]:
    """Call `services.seasons.store_scores` first."""
    scored = Entry.objects.filter(
        tournament__in=finished_events(series, season), points__isnull=False
    )
    sums = list(scored.values_list("player").annotate(Sum("points"), Count("id"), Max("id")))
    last_entries = (
        Entry.objects.select_related("player")
        .only("nickname", "state", "player__kind", "player__username", "player__is_active")
        .in_bulk([last for *_sums, last in sums])
    )
    removed = set(series.members.filter(is_removed=True).values_list("player", flat=True))
    entries = {player: last_entries[last] for player, _points, _events, last in sums}
    totals = (
        Total(player, points, events, player in removed or entries[player].is_out)
        for player, points, events, _last in sums
    )
    return [
        SeasonStanding(entries[total.player], place, total.points, total.events)
        for place, total in ranked(totals)
    ]


def winners_of(events: list[Tournament]) -> dict[str, list[Entry]]:
    """By the event's id. Nobody wins with no points."""
    first = Entry.objects.filter(tournament__in=events, place=1, points__gt=0)
    winners = defaultdict(list)
    for entry in first.select_related("player").order_by("id"):
        winners[entry.tournament_id].append(entry)
    return winners
