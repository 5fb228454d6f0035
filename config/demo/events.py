"""The demo's two series: a cup that is over, and arenas that follow one another."""

from contextlib import suppress

from django.http import HttpRequest
from django.urls import reverse

from accounts.models import Player
from config.demo import players
from core.refusals import Refusal
from tournaments.models import Entry, EventStatus, Kind, Tournament
from tournaments.services import creating, entries, organising, series

CUP = "Demo Cup · Демо-кубок"
ARENA = "Demo Arena · Демо-арена"


def create_cup(organiser: Player) -> Tournament:
    return creating.create(by=organiser, name=CUP, kind=Kind.SWISS, rounds=3, rated=True)


def cup_address() -> str:
    # The visitor, as staff, may have renamed or deleted it.
    cup = Tournament.objects.filter(name=CUP).first()
    return cup.series.get_absolute_url() if cup and cup.series else reverse("tournaments:list")


def keep_arena_running() -> Tournament:
    samples = players.named(players.IN_ARENA)
    arena = _latest_arena()
    if arena is None or arena.is_over:
        arena = _next_arena(arena, organiser=samples[0])
    # A sample that has missed a first move is paused, and joins again.
    joined = set(arena.entries.exclude(state=Entry.State.ABSENT).values_list("player", flat=True))
    for sample in samples:
        if sample.id not in joined:
            entries.join(arena.id, by=sample)
    if arena.status == EventStatus.WAITING:
        organising.start(arena.id, by=samples[0])
    return arena


def context_processor(request: HttpRequest) -> dict[str, object]:
    return {"demo_arena": _latest_arena}


def _latest_arena() -> Tournament | None:
    ours = Tournament.objects.filter(name=ARENA, organiser__username__in=players.IN_ARENA)
    return ours.order_by("created_at").last()


def _next_arena(last: Tournament | None, organiser: Player) -> Tournament:
    # The visitor, as staff, may have ended the series or closed its organiser's account.
    with suppress(Refusal):
        if last:
            return series.again(last.id, by=organiser)
    # Unrated, so that a guest can join.
    return creating.create(by=organiser, name=ARENA, minutes=60)
