"""Keeping Python's garbage collector from stopping every table.

A full collection walks each open socket's objects, which takes half a second with thousands.
"""

import asyncio
import gc
import sys

from games.live import sockets
from games.tables.state import cache

YOUNG_COLLECTION_SECONDS = 0.25
GROWTH_BEFORE_A_FULL_COLLECTION = 1.25
BLOCKS_A_SOCKET, BLOCKS_A_TABLE = 220, 320
STEPS_BETWEEN_COUNTS = 20  # Counting the blocks takes a millisecond or two.


class Collector:
    """Python decides by counting allocations, which suits a server with steady memory badly."""

    def __init__(self) -> None:
        self._steps = 0
        self._least = _unexplained_blocks()

    def step(self) -> None:
        # Young objects that replace old ones trip no threshold, and would pile up into one pause.
        gc.collect(1)
        self._steps += 1
        if self._steps % STEPS_BETWEEN_COUNTS == 0:
            self.collect_if_grown()

    def collect_if_grown(self) -> None:
        """What new sockets and tables explain is no garbage: a crowd must not set this off."""
        unexplained = _unexplained_blocks()
        self._least = min(self._least, unexplained)
        expected = self._least + _explained_blocks()
        if unexplained - self._least > expected * (GROWTH_BEFORE_A_FULL_COLLECTION - 1):
            gc.collect()
            self._least = _unexplained_blocks()


def _unexplained_blocks() -> int:
    return sys.getallocatedblocks() - _explained_blocks()


def _explained_blocks() -> int:
    return BLOCKS_A_SOCKET * sockets.number_open() + BLOCKS_A_TABLE * cache.number_cached()


def take_over_collection() -> None:
    """Call once on the event loop, when everything has been imported."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 2**30)  # Python itself never starts a full collection.
    collector, loop = Collector(), asyncio.get_running_loop()

    def step() -> None:
        collector.step()
        loop.call_later(YOUNG_COLLECTION_SECONDS, step)

    step()
