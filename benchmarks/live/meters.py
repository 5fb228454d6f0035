import asyncio
from statistics import median, quantiles

import psutil

from benchmarks.live.crowd import Server


def cpu_seconds(server: Server) -> float:
    """User and system time of the serving process; not of the database, Redis or the engine."""
    times = psutil.Process(server.pid).cpu_times()
    return float(times.user + times.system)


def memory(server: Server) -> int:
    return int(psutil.Process(server.pid).memory_info().rss)


async def cpu_per_second(server: Server, seconds: float) -> float:
    before = cpu_seconds(server)
    await asyncio.sleep(seconds)
    return (cpu_seconds(server) - before) / seconds


def percentile_99(delays: list[float]) -> float:
    return quantiles(delays, n=100)[-1]


def spread(delays: list[float]) -> str:
    return f"median {ms(median(delays))}, 99th percentile {ms(percentile_99(delays))}"


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.2f} ms"
