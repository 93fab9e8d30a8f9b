"""What is counted for `/metrics`. Under `serve`, each process keeps its figures in shared files."""

import asyncio
import os
import time
from collections.abc import Callable

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram
from prometheus_client.multiprocess import MultiProcessCollector

MOVE_SECONDS = Histogram(
    "fish_move_seconds",
    "From a move's arrival, by socket or from a bot, until it is stored or refused.",
    buckets=(0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 5),
)
REQUEST_SECONDS = Histogram(
    "fish_request_seconds", "From a request's arrival until its answer is ready.", ["lane"]
)
QUEUE_DEPTH = Gauge(
    "fish_queue_depth", "Work that is waiting.", ["queue"], multiprocess_mode="livesum"
)
SOCKETS = Gauge("fish_sockets", "Open sockets.", multiprocess_mode="livesum")
CORES = Gauge("fish_cpu_cores", "Cores used in the last second.", multiprocess_mode="livesum")
REFUSALS = Counter("fish_refusals", "Errors sent by the API and sockets, and all shed.", ["code"])
BOT_FAILURES = Counter("fish_bot_failures", "Bots that raised, overran or chose an illegal move.")
PUSHES = Counter("fish_pushes", "Notifications posted to push services.", ["outcome"])
FEATURED_RENDERINGS = Counter(
    "fish_featured_renderings", "Messages made for all who watch the featured game.", ["part"]
)
BACKED_UP_AT = Gauge(
    "fish_backup_timestamp_seconds",
    "When the newest daily backup was made.",
    multiprocess_mode="livemax",
)
RUNNER_AT = Gauge(
    "fish_runner_timestamp_seconds",
    "When bots and clocks last stored their pulse.",
    multiprocess_mode="livemax",
)

_watched: dict[Gauge, Callable[[], float]] = {}


def watch(gauge: Gauge, measure: Callable[[], float]) -> None:
    """The client's own `set_function` cannot be read from another process."""
    _watched[gauge] = measure


async def sample() -> None:
    """Takes a second, and then sets the gauges."""
    before = time.process_time()
    await asyncio.sleep(1)
    CORES.set(time.process_time() - before)
    for gauge, measure in _watched.items():
        gauge.set(measure())


def of_all_processes() -> CollectorRegistry:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return REGISTRY
    MultiProcessCollector(registry := CollectorRegistry())  # type: ignore[no-untyped-call]
    return registry


def read(name: str) -> float:
    return of_all_processes().get_sample_value(name) or 0
