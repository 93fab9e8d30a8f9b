"""How likely each layout is: exact within a group, and matching batch sizes on average.

Each batch has a pull on each card. The pulls are scaled, round by round, until every batch
expects as many cards as it has.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .counting import members
from .evidence import Evidence
from .layouts import Layouts

Floats: TypeAlias = NDArray[np.float64]

_MOST_ROUNDS = 40
_CLOSE_ENOUGH = 0.005  # cards
# A card that fills a place keeps the others out, which averages miss. A power of 1 is belief
# propagation, which overshoots in small hands; 0 is plain scaling, which undershoots.
_CROWDING = 0.5
_TINY = 1e-12


def weigh(evidence: Evidence, layouts: Layouts, leaning: Floats | None = None) -> Floats:
    """The chance of each layout. `leaning[card, batch]` weights deals with that card there."""
    sizes = np.array([max(batch.size, _TINY) for batch in evidence.batches])
    allowed = members(layouts.batches, len(sizes)).astype(np.float64)
    if leaning is not None:
        allowed *= leaning[layouts.cards]
    live = allowed.any(axis=0)
    first_origins = np.flatnonzero(np.diff(layouts.cards, prepend=-1))
    never_hidden = layouts.batches == 0
    scale = sizes / sizes.sum()
    crowding = np.ones((len(first_origins), len(sizes)))
    for _ in range(_MOST_ROUNDS):
        pulls = allowed * (scale * crowding)[layouts.cards]
        weights = pulls.sum(axis=1) + never_hidden
        chances = weights[layouts.origins].prod(axis=0)
        chances /= np.add.reduceat(chances, layouts.starts)[layouts.groups]
        shares = origin_chances(layouts, chances) / weights
        started = np.add.reduceat(pulls * shares[:, None], first_origins)
        expected = started.sum(axis=0)
        if np.abs(expected - sizes)[live].max(initial=0) < _CLOSE_ENOUGH:
            break
        scale *= np.where(live, sizes / (expected + _TINY), 1)
        crowding = np.maximum(1 - started / np.maximum(expected, sizes), 0.01) ** -_CROWDING
    return chances


def origin_chances(layouts: Layouts, chances: Floats) -> Floats:
    spread = np.broadcast_to(chances, layouts.origins.shape).ravel()
    totals = np.bincount(layouts.origins.ravel(), spread, len(layouts.cards))
    return np.asarray(totals, np.float64)


class Odds:
    """Chances by place. A place is a seat, or POND (which indexes the last column)."""

    def __init__(self, evidence: Evidence, layouts: Layouts, chances: Floats) -> None:
        seats, groups, size = evidence.rules.seats, len(layouts.starts), len(layouts.origins)
        at = layouts.places[:, None] == np.array([*range(seats), -1])
        self.cards: Floats = np.zeros((groups * size, seats + 1))
        """By card and place, the chance that it is there."""
        np.add.at(self.cards, layouts.cards, at * origin_chances(layouts, chances)[:, None])

        counts = at[layouts.origins].sum(axis=0)
        cells = (layouts.groups[:, None] * (seats + 1) + np.arange(seats + 1)) * (size + 1) + counts
        shape = (groups, seats + 1, size + 1)
        totals = np.bincount(cells.ravel(), np.repeat(chances, seats + 1), np.prod(shape))
        self.counts: Floats = np.asarray(totals, np.float64).reshape(shape)
        """By group, place and number, the chance that exactly so many of its cards are there."""
