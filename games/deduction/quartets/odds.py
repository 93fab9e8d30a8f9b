"""The chances of layouts, added up into tables of cards and groups against places."""

import numpy as np

from .evidence import POND, Evidence
from .layouts import Floats, Layouts


class Odds:
    """Chances by place. A place is a seat, or POND (which indexes the last column)."""

    def __init__(self, evidence: Evidence, layouts: Layouts, chances: Floats) -> None:
        seats, groups, size = evidence.rules.seats, len(layouts.starts), len(layouts.origins)
        at = layouts.places[:, None] == np.array([*range(seats), POND])
        self.cards: Floats = np.zeros((groups * size, seats + 1))
        """By card and place, the chance that it is there."""
        np.add.at(self.cards, layouts.cards, at * layouts.origin_chances(chances)[:, None])

        counts = at[layouts.origins].sum(axis=0)
        cells = (layouts.groups[:, None] * (seats + 1) + np.arange(seats + 1)) * (size + 1) + counts
        shape = (groups, seats + 1, size + 1)
        totals = np.bincount(cells.ravel(), np.repeat(chances, seats + 1), np.prod(shape))
        self.counts: Floats = np.asarray(totals, np.float64).reshape(shape)
        """By group, place and number, the chance that exactly so many of its cards are there."""
