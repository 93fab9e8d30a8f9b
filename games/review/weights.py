"""The review's fitted numbers. `python -m training.review.fit` writes them."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np

from games.deduction.teams import Floats
from games.engine import Rules

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

Model = Literal["groups", "lead"]


def kind_of_table(rules: Rules) -> str:
    """Tables of one kind play alike enough to share their fitted numbers."""
    if rules.teams:
        return "must-hold" if rules.must_hold else "ask-anything"
    if not rules.hand_size:
        return "no-pond"
    if rules.book == 2:
        return "pairs"
    if rules.ask == "card":
        return "exact-cards"
    if not rules.extra_turn:
        return "one-ask"
    return "ranks-for-two" if rules.seats == 2 else "ranks"


@cache
def fitted() -> dict[str, dict[str, dict[str, float]]]:
    """By kind of table, model and the name of a measure."""
    return dict(json.loads(WEIGHTS_FILE.read_text()))


def weights_of(rules: Rules, model: Model, names: Iterable[str]) -> Floats:
    weights = fitted()[kind_of_table(rules)][model]
    return np.array([weights[name] for name in names])


def lapse_costs(rules: Rules) -> Mapping[str, float]:
    """In books, for a fault of size 1. A kind that play-outs do not bear out here is left out."""
    return fitted()[kind_of_table(rules)]["lapses"]


def group_points(rules: Rules) -> Floats:
    """What a book of each group scores, where the average is 1."""
    points = np.array([rules.variant.points.get(group, 1) for group in rules.deck.groups])
    return np.asarray(points / points.mean())
