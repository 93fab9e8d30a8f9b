"""What `hard`'s choices say about the worth of asks.

Play-outs settle the large differences, but leave the small ones to noise. `hard` has learnt those
from far more games, so its asks are taken as noisy choices of the one that is worth most.
"""

from collections.abc import Iterable

import numpy as np

from games.deduction.teams import Floats
from games.engine import Replay
from games.review.appraisal import Appraisal
from games.review.perspective import Perspective

# In sets: an ask that is worth this much more is e times as likely to be chosen.
TEMPERATURE = 0.02
# What one choice counts for, beside the squared error of one move's play-outs.
WEIGHT = 0.01


class Choices:
    def __init__(self, cases: list[tuple[Floats, int]]) -> None:
        """Each case has measures[ask, measure], and the row of the ask that was chosen."""
        sizes = [len(measures) for measures, _ in cases]
        self._measures = np.concatenate([measures for measures, _ in cases])
        self._chosen = np.array([measures[row] for measures, row in cases])
        self._starts = np.cumsum([0, *sizes[:-1]])
        self._cases = np.repeat(np.arange(len(cases)), sizes)

    @classmethod
    def of_hard(cls, replays: Iterable[Replay]) -> "Choices":
        cases = []
        for replay in replays:
            for seat in range(replay.rules.seats):
                for move, _, sight in Perspective(replay, seat).before_own_moves():
                    appraisal, action = Appraisal(sight), replay.actions[move - 1]
                    if action in appraisal.asks:
                        parts = appraisal.ask_measures.values()
                        measures = np.array([each for part in parts for each in part.values()])
                        cases.append((measures.T, appraisal.asks.index(action)))
        return cls(cases)

    def as_least_squares(self, weights: Floats) -> tuple[Floats, Floats]:
        """The normal equations of the choices' log-likelihood, as it curves at these weights."""
        scores = self._measures @ weights / TEMPERATURE
        odds = np.exp(scores - np.maximum.reduceat(scores, self._starts)[self._cases])
        weighted = self._measures * (odds / np.bincount(self._cases, odds)[self._cases])[:, None]
        means = np.add.reduceat(weighted, self._starts)
        curvature = (weighted.T @ self._measures - means.T @ means) / TEMPERATURE**2
        slope = (self._chosen - means).sum(axis=0) / TEMPERATURE
        return WEIGHT * curvature, WEIGHT * (curvature @ weights + slope)
