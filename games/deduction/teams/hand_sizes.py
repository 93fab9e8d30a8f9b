"""Counting across sets: one spread from each, adding up to what every hand has room for."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .spreads import Floats, Indexes, Spreads

# Rounding must never turn a possible spread into an impossible one.
_LEAST_CHANCE = 1e-18
# The counts have a fixed total, so their covariance needs this much more to be invertible.
_STEADYING = 0.02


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
    given = spreads.subset_counts.take(numbers, axis=0)
    fewest = np.minimum.reduceat(given, first_rows(sets))
    spare = spreads.subsets @ room - fewest.sum(axis=0)
    most = (fewest + spare).astype(np.int8).take(sets, axis=0)
    return np.asarray((given <= most).all(axis=1))


def exact_cost(room: Indexes) -> int:
    """The number of points at which `exact_chances` evaluates each set."""
    return int((room + 1).prod() // (room.min() + 1))


def exact_chances(candidates: Candidates, room: Indexes) -> Floats:
    """The chance of each candidate.

    A set is a polynomial with a variable per seat, and the deals are the coefficient of `room` in
    the product of the sets, taken here by Fourier transform. The seat with least room is implied,
    which also leaves no cards for a count to wrap round with.
    """
    sets, counts, _ = candidates
    if sets[-1] == 0 or len(room) == 1:
        return np.ones(len(sets))
    seats = np.argsort(room)[1:]
    shape, axes = (room[seats] + 1).tolist(), range(1, len(room))
    # Favouring the roomy seats cancels out, and keeps the one coefficient clear of rounding.
    weights = _favour(candidates, np.log(room))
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

    That is close once the seats are weighted so that every hand is filled on average.
    """
    chances = _fill_on_average(candidates, _favour(candidates, np.log(room)), room)
    offsets = _offsets(candidates, chances)
    by_set = [slice(*ends) for ends in pairwise([*candidates.starts.tolist(), len(chances)])]
    own = np.array([offsets[rows].T * chances[rows] @ offsets[rows] for rows in by_set])
    precision = np.linalg.inv(own.sum(axis=0) - own + _STEADYING * np.eye(len(room)))
    scaled = np.concatenate([offsets[rows] @ precision[n] for n, rows in enumerate(by_set)])
    distance = np.einsum("vs,vs->v", scaled, offsets)
    chances = _shares(candidates, chances * np.exp(-0.5 * np.minimum(distance, 60)))
    return np.maximum(_fill_on_average(candidates, chances, room, 0.01), _LEAST_CHANCE)


def _fill_on_average(
    candidates: Candidates, chances: Floats, room: Indexes, within: float = 0.1
) -> Floats:
    """Weight the seats until each expects as many cards as it has room for (Newton's method)."""
    for _ in range(30):
        shortfall = room - chances @ candidates.counts
        if np.abs(shortfall).max() < within:
            break
        offsets = _offsets(candidates, chances)
        covariance = offsets.T * chances @ offsets
        step = np.linalg.solve(covariance + _STEADYING * np.eye(len(room)), shortfall)
        chances = _favour(candidates._replace(weights=chances), step / max(1, np.abs(step).max()))
    return chances


def _offsets(candidates: Candidates, chances: Floats) -> Floats:
    """How far each spread is from its set's mean."""
    means = np.add.reduceat(candidates.counts * chances[:, None], candidates.starts)
    return np.asarray(candidates.counts - means.take(candidates.sets, axis=0))


def _favour(candidates: Candidates, logarithms: Floats) -> Floats:
    """The chances when each card at a seat multiplies a spread's weight by that seat's factor."""
    factors = np.exp(candidates.counts @ logarithms)
    return _shares(candidates, candidates.weights * factors)


def _shares(candidates: Candidates, weights: Floats) -> Floats:
    return weights / np.bincount(candidates.sets, weights)[candidates.sets]
