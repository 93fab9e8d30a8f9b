"""Keeping Python's garbage collector from stopping every table.

A full collection walks each open socket's objects, which takes half a second with thousands.
"""

import asyncio
import gc
import sys

YOUNG_COLLECTION_SECONDS = 0.25
GROWTH_BEFORE_A_FULL_COLLECTION = 1.25


class Collector:
    """Python decides by counting allocations, which suits a server with steady memory badly."""

    def __init__(self) -> None:
        self._least_blocks = sys.getallocatedblocks()

    def step(self) -> None:
        # Young objects that replace old ones trip no threshold, and would pile up into one pause.
        gc.collect(1)
        blocks = sys.getallocatedblocks()
        self._least_blocks = min(self._least_blocks, blocks)
        if blocks > self._least_blocks * GROWTH_BEFORE_A_FULL_COLLECTION:
            gc.collect()
            self._least_blocks = sys.getallocatedblocks()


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
