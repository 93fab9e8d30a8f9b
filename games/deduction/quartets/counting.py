"""Ruling out layouts by counting: a set of batches has room for only so many cards.

Each group must put some least number of its cards into the set. Whatever room that leaves is the
most by which any one group can exceed its least. This is Hall's condition, in whole numbers.
"""

from dataclasses import replace
from functools import lru_cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from .evidence import GROUP_SIZE, Evidence
from .layouts import Layouts, Masks


def count_out(evidence: Evidence, layouts: Layouts) -> Layouts:
    """Drop the layouts, and narrow the origins, that the sizes of the batches do not allow."""
    sets = _sets_to_count(tuple(evidence.piles))
    sizes = np.array([batch.size for batch in evidence.batches])
    room = members(sets, len(sizes)) @ sizes
    while True:
        batches = layouts.batches[:, None]
        inside = ((batches & ~sets == 0) & (batches != 0)).astype(np.int8)
        counts = inside[layouts.origins].sum(axis=0, dtype=np.int8)
        least = np.minimum.reduceat(counts, layouts.starts)
        spare = room - least.sum(axis=0)
        tight = spare < GROUP_SIZE
        most = (least[:, tight] + spare[tight]).astype(np.int8)
        fits = (counts[:, tight] <= most[layouts.groups]).all(axis=1)
        # A full set has no room for a card that could just as well have started outside it.
        full = np.where(inside[:, spare == 0], np.uint64(0), sets[spare == 0])
        narrowed = layouts.batches & ~np.bitwise_or.reduce(full, axis=1)
        if not fits.all():
            layouts = replace(layouts, origins=layouts.origins[:, fits])
        elif (narrowed != layouts.batches).any():
            emptied = (narrowed == 0) & (layouts.batches != 0)
            fits = ~emptied[layouts.origins].any(axis=0)
            layouts = replace(layouts, batches=narrowed, origins=layouts.origins[:, fits])
        else:
            return layouts


def members(masks: Masks, batches: int) -> NDArray[np.int64]:
    """A row for each mask, with a 1 for each batch in it."""
    return (masks[:, None] >> np.arange(batches, dtype=np.uint64) & np.uint64(1)).astype(np.int64)


@lru_cache(maxsize=64)
def _sets_to_count(piles: tuple[int, ...]) -> Masks:
    """Any whole piles together; each run of one seat's batches, and all that is not in the run.

    Facts bound when a card came to a seat from either side, so runs are where room runs out.
    """
    sets = {0}
    for pile in piles:
        sets |= {pile | others for others in sets}
    for pile in piles:
        bits = [1 << bit for bit in range(pile.bit_length()) if pile >> bit & 1]
        for first in range(len(bits)):
            for run in accumulate(bits[first:]):
                sets |= {run, sum(piles) - run}
    return np.array(sorted(sets), np.uint64)
