"""A mean result, with its 95% interval."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, pvariance
from typing import NamedTuple

_Z = 1.96


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, shares: Sequence[float]) -> "Estimate":
        """Wilson's interval for independent results from 0 to 1, using their own variance.

        Unlike mean ± 1.96 standard errors, it stays honest for few games and one-sided matches.
        """
        count, mean = len(shares), fmean(shares)
        centre = (mean + _Z**2 / (2 * count)) / (1 + _Z**2 / count)
        variance = pvariance(shares) / count + _Z**2 / (4 * count**2)
        reach = _Z * sqrt(variance) / (1 + _Z**2 / count)
        return cls(mean, max(0.0, min(mean, centre - reach)), min(1.0, max(mean, centre + reach)))

    def __str__(self) -> str:
        return f"{self.mean:.1%} ({self.low:.1%} to {self.high:.1%})"
