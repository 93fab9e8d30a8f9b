"""Counting across sets: one spread from each, adding up to what every hand has room for."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .spreads import Floats, Indexes, Spreads

# Rounding must never turn a possible spread into an impossible one.
_LEAST_CHANCE = 1e-18


class Candidates(NamedTuple):
    """The spreads that the sets might have, a row each, grouped by set."""

    sets: Indexes
    counts: Indexes  # [row, seat]
    weights: Floats

    @property
    def starts(self) -> Indexes:
        return first_rows(self.sets)


def first_rows(sets: Indexes) -> Indexes:
    return np.searchsorted(sets, np.arange(sets[-1] + 1))


def fit_the_hands(
    spreads: Spreads, sets: Indexes, numbers: Indexes, room: Indexes
) -> NDArray[np.bool_]:
    """Which spreads are part of some whole deal. This is logic, in whole numbers.

    A spread is out if, with the fewest cards that the other sets must give them, it overfills some
    subset of the seats. The clues form a flow network, so by Hall's theorem no other spread is.
    """
    given = spreads.subset_counts[numbers]
    fewest = np.minimum.reduceat(given, first_rows(sets))
    spare = spreads.subsets @ room - fewest.sum(axis=0)
    return np.asarray((given <= (fewest + spare).astype(np.int8)[sets]).all(axis=1))


def exact_cost(room: Indexes) -> int:
    """The number of points at which `exact_chances` evaluates each set."""
    return int((room + 1).prod() // (room.min() + 1))


def exact_chances(candidates: Candidates, room: Indexes) -> Floats:
    """The chance of each candidate.

    A set is a polynomial with a variable per seat, and the deals are the coefficient of `room` in
    the product of the sets, taken here by Fourier transform. The seat with least room is implied,
    which also leaves no cards for a count to wrap round with.
    """
    sets, counts, weights = candidates
    if sets[-1] == 0 or len(room) == 1:
        return np.ones(len(sets))
    seats = np.argsort(room)[1:]
    shape, axes = (room[seats] + 1).tolist(), range(1, len(room))
    # Favouring the roomy seats cancels out, and keeps the one coefficient clear of rounding.
    weights = _shares(candidates, weights * np.exp(np.einsum("vs,s->v", counts, np.log(room))))
    polynomials = np.zeros((sets[-1] + 1, *shape))
    polynomials[sets, *counts[:, seats].T] = weights
    values = np.fft.rfftn(polynomials, axes=axes)
    others = np.empty_like(values)
    others[0] = 1
    for index in range(1, len(values)):
        others[index] = others[index - 1] * values[index - 1]
    later = values[-1]
    for index in reversed(range(len(values) - 1)):
        others[index] *= later
        later = later * values[index]
    rest = np.fft.irfftn(others, shape, axes=axes)[sets, *(room - counts)[:, seats].T]
    return np.maximum(_shares(candidates, weights * np.maximum(rest, 1e-300)), _LEAST_CHANCE)


def approximate_chances(candidates: Candidates, room: Indexes) -> Floats:
    """As `exact_chances`, but taking the sum of the other sets to be normally distributed.

    That is close once the seats are weighted to fill every hand on average (Newton's method).
    """
    sets, counts, weights = candidates
    starts, cards = candidates.starts, counts.astype(float)
    steady = 0.02 * np.eye(len(room))
    favour = np.log(room)
    for _ in range(30):
        chances = _shares(candidates, weights * np.exp(np.einsum("vs,s->v", cards, favour)))
        means = np.add.reduceat(cards * chances[:, None], starts)
        offsets = cards - means[sets]
        weighted = offsets * chances[:, None]
        shortfall = room - means.sum(axis=0)
        if np.abs(shortfall).max() < 0.05:
            break
        step = np.linalg.solve(np.einsum("vs,vt->st", weighted, offsets) + steady, shortfall)
        favour = favour + step / max(1.0, np.abs(step).max())
    own = np.add.reduceat(weighted[:, :, None] * offsets[:, None, :], starts)
    precision = np.linalg.inv(own.sum(axis=0) - own + steady)
    offsets -= shortfall
    distance = np.einsum("vs,vst,vt->v", offsets, precision[sets], offsets)
    chances *= np.exp(-0.5 * np.minimum(distance, 60))
    return np.maximum(_shares(candidates, chances), _LEAST_CHANCE)


def _shares(candidates: Candidates, weights: Floats) -> Floats:
    return weights / np.bincount(candidates.sets, weights)[candidates.sets]
