"""Scores for forecasts, and intervals for means."""

from collections.abc import Iterable, Sequence

import numpy as np

# With this many cases, chance alone seldom moves a tenth's rate by five points.
WELL_FILLED = 300


class Forecasts:
    """Chances that were given, what happened, and a plainer forecast to beat."""

    def __init__(self) -> None:
        self.cases: list[tuple[float, float, float]] = []

    @classmethod
    def joined(cls, parts: Iterable["Forecasts"]) -> "Forecasts":
        whole = cls()
        whole.cases = [case for part in parts for case in part.cases]
        return whole

    def add(self, said: float, happened: float, plain: float) -> None:
        self.cases.append((said, happened, plain))

    def __str__(self) -> str:
        """The gain in Brier score, and in each well-filled tenth the rate minus the forecast."""
        said, happened, plain = np.array(self.cases).T
        gain = 1 - np.mean((said - happened) ** 2) / np.mean((plain - happened) ** 2)
        tenths = np.minimum(said * 10, 9).astype(int)
        errors = [
            f"{100 * np.mean((happened - said)[tenths == tenth]):+5.1f}"
            if np.sum(tenths == tenth) >= WELL_FILLED
            else "    ."
            for tenth in range(10)
        ]
        bias = 100 * np.mean(happened - said)
        return f"{len(said):>7}  Brier {gain:+6.1%}  bias {bias:+5.1f}  tenths {' '.join(errors)}"


def interval(values: Sequence[float], clusters: np.ndarray | None = None) -> str:
    """The mean and its 95% interval. Values of one cluster need not be independent."""
    mean = np.mean(values)
    clusters = np.arange(len(values)) if clusters is None else clusters
    sums = np.bincount(clusters, np.array(values) - mean)
    error = np.sqrt(sums @ sums * len(sums) / max(len(sums) - 1, 1)) / len(values)
    return f"{mean:.1f} ± {1.96 * error:.1f}"
