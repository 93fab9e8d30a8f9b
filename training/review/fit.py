"""Fits every number of the review, to games between the simulator's `regular` players.

python -m training.review.fit [--only prospects|lapses] [--kind KIND] [--scale X]
"""

import argparse
import json
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import cycle, islice
from random import Random
from typing import TypeAlias

import numpy as np

from games.deduction.teams import Floats
from games.engine import Replay, rules_for
from games.review import prospects, weights
from games.review.heard import Heard

from .lapses import fit_costs
from .simulator import play_game, regular

Table: TypeAlias = tuple[str, int, Mapping[str, object]]

LOOSE = {"bluff": True, "claim_anytime": True, "misplaced": "opponents"}
# Each kind of table: its games, and how much of the work it gets.
KINDS: dict[str, tuple[float, Sequence[Table]]] = {
    "ask-anything": (1.5, [("russian-fish", 6, {})]),
    "must-hold": (
        1,
        [("literature", 6, {}), ("canadian-fish", 6, {}), ("literature", 6, LOOSE)] * 2
        + [("literature", 8, {})],
    ),
    "no-pond": (1, [(game, n, {}) for game in ("authors", "happy-families") for n in (3, 4, 4, 6)]),
    "ranks": (1, [("go-fish", seats, {}) for seats in (3, 4)]),
    "ranks-for-two": (0.6, [("go-fish", 2, {})]),
    "exact-cards": (0.3, [("go-fish", seats, {"ask": "card"}) for seats in (2, 3, 4)]),
    "one-ask": (0.3, [("go-fish", seats, {"extra_turn": False}) for seats in (2, 3, 4)]),
    "pairs": (
        0.3,
        [("go-fish", n, {"book": 2, "ask": ask}) for n in (2, 3, 4) for ask in ("rank", "card")],
    ),
}


def games(kind: str, stage: str, count: float) -> Iterator[tuple[Replay, Random]]:
    share, tables = KINDS[kind]
    for number, table in enumerate(islice(cycle(tables), round(count * share))):
        random = Random(f"fit {kind} {stage} {number}")
        yield play_game(rules_for(*table), regular, random), random


def fit_choices(
    measures: Floats, chosen: Floats, offsets: Floats | float = 0, ridge: float = 1
) -> Floats:
    """Logistic regression of chosen[case, option] on measures[case, option, measure]."""
    fitted = np.zeros(measures.shape[2])
    for _ in range(12):
        chances = prospects.softmax(measures @ fitted + offsets)
        centred = measures - np.einsum("co,com->cm", chances, measures)[:, None]
        flat = centred.reshape(-1, len(fitted))
        curvature = flat.T @ (flat * chances.reshape(-1, 1)) + ridge * np.eye(len(fitted))
        step = np.linalg.solve(curvature, chosen.ravel() @ flat - ridge * fitted)
        fitted += step / max(1, np.abs(step).max() / 3)
        if np.abs(step).max() < 1e-3:
            break
    return fitted


def fit_prospects(kind: str, scale: float) -> dict[str, dict[str, float]]:
    samples = []
    for replay, random in games(kind, "prospects", 1000 * scale):
        steps, heard = list(replay.steps()), Heard(replay.rules)
        end = steps[-1].state
        for step in steps[:-1]:
            for event in step.events:
                heard.note(0, event)
            if random.random() < 8 / len(steps):
                held = prospects.held_counts(step.state, heard)
                measures = prospects.group_measures(step.state, held, heard)
                samples.append((step.state, measures, end))
    rows = [
        (np.stack([*measures.values()], -1)[[*end.rules.deck.groups].index(book.group)], book.owner)
        for state, measures, end in samples
        for book in end.books[len(state.books) :]
        if book.owner is not None
    ]
    groups = _fit_sides([(each, np.eye(len(each))[owner]) for each, owner in rows])
    fitted = {"groups": _by_name(samples[0][1], groups)}
    weights.fitted().setdefault(kind, {}).update(fitted)
    lead = _fit_sides(
        [
            (
                prospects.standing_of(state, measures).lead_measures(),
                np.array(prospects.win_chances(end, Heard(end.rules))),
            )
            for state, measures, end in samples
        ]
    )
    return fitted | {"lead": _by_name(prospects.LEAD_MEASURES, lead)}


def _fit_sides(cases: list[tuple[Floats, Floats]]) -> Floats:
    """Tables differ in size, so the smaller are filled up with sides that cannot win."""
    shape = (len(cases), max(len(chosen) for _, chosen in cases))
    measures = np.zeros((*shape, cases[0][0].shape[1]))
    chosen, offsets = np.zeros(shape), np.full(shape, -50.0)
    for case, (own, result) in enumerate(cases):
        measures[case, : len(own)], chosen[case, : len(own)] = own, result
        offsets[case, : len(own)] = 0
    return fit_choices(measures, chosen, offsets)


def fit_lapses(kind: str, scale: float) -> dict[str, dict[str, float]]:
    return {"lapses": fit_costs(games(kind, "lapses", 500 * scale))}


def _by_name(names: Iterable[str], values: Floats) -> dict[str, float]:
    return dict(zip(names, values.round(3).tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    stages = {"prospects": fit_prospects, "lapses": fit_lapses}
    parser.add_argument("--only", choices=stages)
    parser.add_argument("--kind", choices=KINDS, action="append")
    parser.add_argument("--scale", type=float, default=1, help="of the number of games")
    given = parser.parse_args()
    for stage in [given.only] if given.only else stages:
        for kind in given.kind or KINDS:
            began = time.process_time()
            weights.fitted().setdefault(kind, {}).update(stages[stage](kind, given.scale))
            weights.WEIGHTS_FILE.write_text(json.dumps(weights.fitted(), indent=1) + "\n")
            print(f"{stage:<10} {kind:<14} {time.process_time() - began:4.0f} s", flush=True)


if __name__ == "__main__":
    main()
