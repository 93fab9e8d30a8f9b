"""The review's fitted numbers. `python -m training.review.fit` writes them."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np

from games.deduction.habits import kind_of_table
from games.deduction.teams import Floats
from games.engine import Rules

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

Model = Literal["asks", "claims", "groups", "lead"]


@cache
def fitted() -> dict[str, dict[str, dict[str, float]]]:
    """By kind of table, model and the name of a measure."""
    return dict(json.loads(WEIGHTS_FILE.read_text()))


def weights_of(rules: Rules, model: Model, names: Iterable[str]) -> Floats:
    weights = fitted()[kind_of_table(rules)][model]
    return np.array([weights[name] for name in names])


def group_points(rules: Rules) -> Floats:
    """What a book of each group scores, where the average is 1."""
    points = np.array([rules.variant.points.get(group, 1) for group in rules.deck.groups])
    return np.asarray(points / points.mean())
