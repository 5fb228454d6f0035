"""Tournaments at their full size."""

import asyncio
import statistics
import time
from functools import partial
from itertools import pairwise

from benchmarks.bursts.entrants import Event
from benchmarks.bursts.people import CROWD_PACE
from benchmarks.bursts.players import Seat
from benchmarks.bursts.scene import Figure, Scene, until

ARENA_SECONDS = 100


async def swiss_round(scene: Scene) -> list[Figure]:
    """A Swiss round of 256 begins. Each player goes from the event's page to their game."""
    event = await _gather(scene, 256, kind="swiss")
    await scene.start_games()
    began = time.time()
    scene.spawn(event.organise("start"))
    await until(lambda: event.games_running == 128)
    meanwhile = max(seat.longest_wait for seat in scene.running)
    await until(lambda: len(event.seats) == 256 and all(seat.ply >= 0 for seat in event.seats))
    all_live = time.time() - began
    await until(lambda: all(seat.ply >= 6 for seat in event.seats))
    times = await asyncio.to_thread(_times_of_games, event)
    last_start = max(games[0][0] for games in times.values())
    return [
        Figure("Until the round is paired and started", last_start - began, "s", 5),
        Figure("Longest wait of a move meanwhile", meanwhile, "s", 0.5),
        Figure("Until every board is live", all_live, "s", 20),
    ]


async def arena(scene: Scene) -> list[Figure]:
    """200 players play classic games in an arena, and go back to its page after each."""
    event = await _gather(scene, 200, kind="arena", rules="classic")
    await scene.start_games(pace=2)
    await event.organise("start")
    await asyncio.sleep(ARENA_SECONDS)
    times, now = await asyncio.to_thread(_times_of_games, event), time.time()
    # Whoever is still waiting counts with the wait so far.
    waits = [
        start - end
        for games in times.values()
        for (_, end), (start, _) in pairwise([*games, (now, None)])
        if end
    ]
    assert waits, f"No game ended in {ARENA_SECONDS} s."
    return [
        Figure("Never paired", 200 - len(times), most=0),
        Figure(f"Median of {len(waits)} waits between games", statistics.median(waits), "s", 5),
        Figure("Longest of them", max(waits), "s"),
    ]


async def _gather(scene: Scene, players: int, **terms: object) -> Event:
    event = await asyncio.to_thread(Event, scene.site, players, **terms)
    scene.newcomers = event.seats
    scene.spawn(event.attend(partial(Seat, scene.site, pace=CROWD_PACE), apart=0.15))
    await until(lambda: len(event.pages_open) == players)
    return event


def _times_of_games(event: Event) -> dict[int, list[tuple[float, float | None]]]:
    """For each player, when each of their games began and ended."""
    from tournaments.models import Pairing

    times: dict[int, list[tuple[float, float | None]]] = {}
    pairings = Pairing.objects.filter(tournament=event.id).select_related("game").order_by("id")
    for game in (pairing.game for pairing in pairings):
        for player_id in game.player_ids:
            end = game.ended_at and game.ended_at.timestamp()
            times.setdefault(player_id, []).append((game.started_at.timestamp(), end))
    return times
