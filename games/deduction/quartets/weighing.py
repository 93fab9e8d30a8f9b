"""How likely each layout is: counted exactly where that is cheap, and otherwise estimated."""

from math import prod

import numpy as np

from .counting import members
from .evidence import GROUP_SIZE, Evidence
from .layouts import Floats, Layouts

_MOST_EXACT_TERMS = 100_000  # about two milliseconds
_MOST_ROUNDS = 40
_CLOSE_ENOUGH = 0.01  # cards
_OVERSHOOT = 1.4  # plain scaling creeps up on the answer; this takes fewer rounds
# A group that fills a batch keeps the others out, which averages miss. A power of 1 is belief
# propagation, which is too sure of itself in small hands; 0 is plain scaling.
_CROWDING = 0.6
_LEAST = 0.01  # no correction may rule anything out
_TINY = 1e-12
_PAIRS = np.array(np.triu_indices(GROUP_SIZE, 1))


def can_count_exactly(evidence: Evidence, layouts: Layouts) -> bool:
    live = sum(evidence.piles)
    points = prod(batch.size + 1 for bit, batch in enumerate(evidence.batches) if live >> bit & 1)
    return points * len(layouts.groups) <= _MOST_EXACT_TERMS


def weigh(evidence: Evidence, layouts: Layouts, leaning: Floats | None = None) -> Floats:
    """The chance of each layout. `leaning[group, batch]` weights a deal for each card there."""
    allowed = members(layouts.batches, len(evidence.batches)).astype(np.float64)
    live = allowed.any(axis=0)
    if not live.any():
        return np.ones(len(layouts.groups))
    if leaning is not None:
        allowed *= leaning[layouts.cards // GROUP_SIZE]
    sizes = np.array([batch.size for batch in evidence.batches], np.float64)
    method = _count if can_count_exactly(evidence, layouts) else _scale
    return method(layouts, allowed[:, live], sizes[live])


def _count(layouts: Layouts, allowed: Floats, sizes: Floats) -> Floats:
    """Each group is a polynomial with a variable for each batch, and the deals are the coefficient
    of the batch sizes in their product. Summing over roots of unity picks that coefficient out."""
    grid = np.indices([int(size) + 1 for size in sizes]).reshape(len(sizes), -1)
    roots = np.exp(2j * np.pi * grid / (sizes[:, None] + 1))
    origins = np.einsum("ob,bp->op", allowed * sizes, roots) + (layouts.batches == 0)[:, None]
    terms = origins[layouts.origins].prod(axis=0)
    groups = np.add.reduceat(terms, layouts.starts)
    # A root to the power of minus its batch's size is the root itself.
    before = np.cumprod([roots.prod(axis=0), *groups[:-1]], axis=0)
    after = np.cumprod([np.ones_like(groups[0]), *groups[:0:-1]], axis=0)[::-1]
    deals = (terms * (before * after)[layouts.groups]).real.sum(axis=1)
    return _within_groups(layouts, np.maximum(deals, _TINY))


def _scale(layouts: Layouts, allowed: Floats, sizes: Floats) -> Floats:
    """Each batch pulls on each group. The pulls are scaled, round by round, until every batch
    expects as many cards as it has."""
    groups = layouts.cards // GROUP_SIZE
    first_origins = np.flatnonzero(np.diff(groups, prepend=-1))
    never_hidden = layouts.batches == 0
    apart = _chance_apart(layouts, allowed * sizes, sizes)
    scale = sizes / sizes.sum()
    crowding = np.ones((len(first_origins), len(sizes)))
    for round_ in range(_MOST_ROUNDS):
        pulls = allowed * (scale * crowding)[groups]
        weights = pulls.sum(axis=1) + never_hidden
        chances = _within_groups(layouts, weights[layouts.origins].prod(axis=0) * apart)
        shares = layouts.origin_chances(chances) / weights
        started = np.add.reduceat(pulls * shares[:, None], first_origins)
        expected = started.sum(axis=0)
        if round_ > 1 and np.abs(expected - sizes).max() < _CLOSE_ENOUGH:
            break
        scale *= (sizes / (expected + _TINY)) ** _OVERSHOOT
        crowding = np.maximum(1 - started / np.maximum(expected, sizes), _LEAST) ** -_CROWDING
    return chances


def _chance_apart(layouts: Layouts, pulls: Floats, sizes: Floats) -> Floats:
    """For each layout, the chance that no two of its cards land on the same spot in a batch."""
    spread = pulls / (pulls.sum(axis=1, keepdims=True) + _TINY)
    # Not `@`, which would wake a pool of threads for these few numbers.
    clash = np.einsum("ab,cb->ac", spread / sizes, spread)
    one, other = layouts.origins[_PAIRS]
    return np.asarray(np.maximum(1 - clash, _LEAST)[one, other].prod(axis=0))


def _within_groups(layouts: Layouts, weights: Floats) -> Floats:
    return weights / np.add.reduceat(weights, layouts.starts)[layouts.groups]
