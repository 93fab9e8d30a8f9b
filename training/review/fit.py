"""Fits every number of the review, to games between the simulator's `regular` players.

python -m training.review.fit [--only habits|prospects|moves] [--kind KIND] [--scale X]

Each stage uses those before it. Habits in Russian Fish are also fitted to `medium` and `hard` bots,
and the worth of asks in the team games to `hard`'s choices.
"""

import argparse
import json
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.bots.arena import Match
from games.deduction.habits import Heard, quartets, reading, teams
from games.deduction.quartets import QuartetKnowledge
from games.deduction.teams import Floats
from games.engine import Action, Ask, Claim, Replay, Rules, rules_for, view_of, visible_events
from games.review import Sight, prospects, weights
from games.review.appraisal import Appraisal

from .imitation import Choices
from .simulator import attentive, like_minded, play_game, play_out, regular

Hands: TypeAlias = Sequence[Sequence[str]]
Table: TypeAlias = tuple[str, int, Mapping[str, object]]
# For each group and seat: the measures and the chance of each count, and the true count.
Counts: TypeAlias = tuple[Floats, Floats, NDArray[np.int64]]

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
POSITIONS_A_GAME = 10
# People are less regular than any program, so the fitted habits are stored at this strength.
TRUST = {"ask-anything": 0.85, "must-hold": 0.6}
USUAL_TRUST = 0.8
# In team games a bare hit is worth too little to measure. This much breaks ties in its favour.
LEAST_HIT = 0.04


def games(kind: str, stage: str, count: float) -> Iterator[tuple[Replay, Random]]:
    share, tables = KINDS[kind]
    for number, table in enumerate(islice(cycle(tables), round(count * share))):
        random = Random(f"fit {kind} {stage} {number}")
        rules = rules_for(*table)
        if stage == "choices":
            yield _bot_game(rules, "hard", number), random
        elif stage != "habits" or not rules.teams:
            yield play_game(rules, regular, random), random
        elif rules.must_hold or number % 3:
            yield play_game(rules, like_minded(random), random), random
        else:
            yield _bot_game(rules, "medium" if number % 2 else "hard", number), random


def _bot_game(rules: Rules, level: str, number: int) -> Replay:
    return Match(rules, (level,) * rules.seats, 1, seed=-number).play(0).replay


def positions(replay: Replay, random: Random) -> Iterator[tuple[int, Sight, Hands]]:
    """Some positions of the game, each with its mover's sight and the true hands."""
    steps = list(replay.steps())
    chosen = set(random.sample(range(len(steps) - 1), POSITIONS_A_GAME))
    if replay.rules.teams:  # Claims are few, and so are the positions that invite one.
        claims = [n for n, action in enumerate(replay.actions) if not isinstance(action, Ask)]
        chosen |= {max(0, n - random.randrange(3)) for n in random.sample(claims, 3)}
    for position in sorted(chosen):
        state = steps[position].state
        events = (event for step in steps[: position + 1] for event in step.events)
        sight = Sight(view_of(state, state.turn), visible_events(events, state.turn))
        yield position, sight, state.hands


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


def fit_habits(kind: str, scale: float) -> dict[str, list[float]]:
    """Each round fits a seat's count of a group, with the rest of the deal as it stood."""
    cases = [
        (sight.reading, hands)
        for replay, random in games(kind, "habits", 150 * scale)
        for _, sight, hands in positions(replay, random)
    ]
    is_team = cases[0][0].view.rules.teams
    signs = teams.SIGNS if is_team else quartets.SIGNS
    fitted = np.zeros((len(signs), teams.STEPS) if is_team else len(signs))
    for _ in range(3):
        rows = [_counts(*case, fitted) for case in cases]
        measures, chances, truth = map(np.concatenate, zip(*rows, strict=True))
        open_ = chances.max(axis=1) < 0.999
        measures, chances, truth = measures[open_], chances[open_], truth[open_]
        offsets = np.log(np.maximum(chances, 1e-12)) - measures @ fitted.ravel()
        chosen = np.eye(chances.shape[1])[truth]
        fitted = fit_choices(measures, chosen, offsets, ridge=10).reshape(fitted.shape)
    fitted *= TRUST.get(kind, USUAL_TRUST)
    return dict(zip(signs, fitted.reshape(len(signs), -1).round(3).tolist(), strict=True))


def _counts(read: reading.Reading, hands: Hands, fitted: Floats) -> Counts:
    if isinstance(read, teams.TeamReading):
        return _team_counts(read, hands, fitted)
    assert isinstance(read, quartets.QuartetReading)
    return _quartet_counts(read, hands, fitted)


def _true_counts(heard: Heard, hands: Hands) -> NDArray[np.int64]:
    counts = np.zeros_like(heard.shown_counts)
    for seat, hand in enumerate(hands):
        np.add.at(counts[:, seat], [heard.numbers[card] for card in hand], 1)
    return counts


def _team_counts(read: teams.TeamReading, hands: Hands, fitted: Floats) -> Counts:
    """Of hidden cards, at the other seats."""
    sets, counts, spread_chances = read.weighed(fitted).spreads()
    measures = read.signs.by_count()
    chances: Floats = np.zeros(measures.shape[:3])
    np.add.at(chances, (sets[:, None], np.arange(len(hands)), counts), spread_chances[:, None])
    truth = _true_counts(read.heard, hands) - read.heard.shown_counts
    cells = (chances.sum(axis=2) > 0.5) & (np.arange(len(hands)) != read.view.seat)
    return measures[cells].reshape(-1, chances.shape[2], fitted.size), chances[cells], truth[cells]


def _quartet_counts(read: quartets.QuartetReading, hands: Hands, fitted: Floats) -> Counts:
    """A seat's signs are averaged over the batches that its hidden cards come from."""
    assert isinstance(read.knowledge, QuartetKnowledge)
    evidence = read.knowledge.evidence
    batches = list(enumerate(evidence.batches))
    sizes = np.array([[b.size * (held >> n & 1) for n, b in batches] for held in evidence.held])
    signs = np.einsum("gbm,sb->gsm", read.signs, sizes / np.maximum(sizes.sum(1, keepdims=True), 1))
    chances = read.weighed(fitted).counts[:, :-1]
    measures = signs[:, :, None] * np.arange(chances.shape[2])[:, None]
    truth = _true_counts(read.heard, hands)
    return np.concatenate(measures), np.concatenate(chances), truth.ravel()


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


def fit_moves(kind: str, scale: float) -> dict[str, dict[str, float]]:
    """Least squares on how the moves of one position differ, in books won when played out."""
    asks, claims = [], []
    for replay, random in games(kind, "moves", 300 * scale):
        for position, sight, _ in positions(replay, random):
            appraisal = Appraisal(sight)
            if len(appraisal.asks) < 2:
                continue
            measures = {n: m for part in appraisal.ask_measures.values() for n, m in part.items()}
            rows = _asks_to_try(measures, random)
            guesses = [claim for claim, chance in appraisal.claims.items() if chance < 1]
            if replay.rules.teams and not guesses and random.random() < 0.3:
                fullest = [*replay.rules.deck.groups][appraisal.position.share.argmax()]
                guesses = [Claim(appraisal.asks[0].seat, sight.reading.best_claim(fullest))]
            options: list[Action] = [*(appraisal.asks[row] for row in rows), *guesses]
            repeats = 5 if replay.rules.teams else 16
            won = play_out(replay, position, options, attentive, repeats, random)[:, 0]
            won /= _average_points(replay.rules)
            table = np.array([*measures.values()]).T
            middle, mean = table[rows].mean(axis=0), won[: len(rows)].mean()
            asks.append((table[rows] - middle, won[: len(rows)] - mean))
            claims += [
                (appraisal.claim_measures(claim), table - middle, result - mean)
                for claim, result in zip(guesses, won[len(rows) :], strict=True)
            ]
    signs = [
        1 if concern == "gain" and not name.startswith(("miss_", "none_", "bluff")) else -1
        for concern, part in appraisal.ask_measures.items()
        for name in part
    ]
    table, results = map(np.concatenate, zip(*asks, strict=True))
    least = LEAST_HIT * replay.rules.teams * (np.array([*measures]) == "hit")
    squares, products = table.T @ table + 4 * np.eye(len(signs)), table.T @ results
    fitted = least + _signed_solution(squares, products - squares @ least, signs)
    if replay.rules.teams:
        choices = Choices.of_hard(replay for replay, _ in games(kind, "choices", 12 * scale))
        for _ in range(6):
            more_squares, more_products = choices.as_least_squares(fitted)
            both, wanted = squares + more_squares, products + more_products
            fitted += 0.8 * (least + _signed_solution(both, wanted - both @ least, signs) - fitted)
    models = {"asks": _by_name(measures, fitted)}
    if claims:
        table = np.array([[*own.values()] for own, _, _ in claims])
        gains = np.array([won - (rivals @ fitted).max() for _, rivals, won in claims])
        signs = [1 if name in ("chance", "cancelled", "threat") else -1 for name in claims[0][0]]
        squares = table.T @ table + 0.1 * np.eye(len(signs))
        models["claims"] = _by_name(claims[0][0], _signed_solution(squares, table.T @ gains, signs))
    return models


def _asks_to_try(measures: dict[str, Floats], random: Random, count: int = 8) -> list[int]:
    """Mostly asks that a sensible player might make, since those are the ones to tell apart."""
    appeal = measures["hit"] + 0.5 * measures["share"] + measures["run"] - measures["bluff"]
    appeal -= 0.4 * measures["none_held"]
    whims = np.random.default_rng(random.getrandbits(32)).gumbel(size=len(appeal))
    return [int(row) for row in np.argsort(-appeal - 0.25 * whims)[:count]]


def _signed_solution(squares: Floats, products: Floats, signs: list[int]) -> Floats:
    """Least squares, by coordinate descent. A weight of the wrong sign could not be a reason."""
    fitted = np.zeros(len(signs))
    for _ in range(1000):
        for at, sign in enumerate(signs):
            free = fitted[at] + (products[at] - squares[at] @ fitted) / squares[at, at]
            fitted[at] = free if free * sign > 0 else 0
    return fitted


def _average_points(rules: Rules) -> float:
    return float(np.mean([*rules.variant.points.values()] or [1]))


def _by_name(names: Iterable[str], values: Floats) -> dict[str, float]:
    return dict(zip(names, values.round(3).tolist(), strict=True))


def _write(path: Path, data: object) -> None:
    path.write_text(json.dumps(data, indent=1) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("habits", "prospects", "moves"))
    parser.add_argument("--kind", choices=KINDS, action="append")
    parser.add_argument("--scale", type=float, default=1, help="of the number of games")
    given = parser.parse_args()
    for stage in [given.only] if given.only else ["habits", "prospects", "moves"]:
        for kind in given.kind or KINDS:
            began = time.process_time()
            if stage == "habits":
                reading.fitted_habits()[kind] = fit_habits(kind, given.scale)
                _write(reading.WEIGHTS_FILE, reading.fitted_habits())
            else:
                models = (fit_prospects if stage == "prospects" else fit_moves)(kind, given.scale)
                weights.fitted().setdefault(kind, {}).update(models)
                _write(weights.WEIGHTS_FILE, weights.fitted())
            print(f"{stage:<10} {kind:<14} {time.process_time() - began:4.0f} s", flush=True)


if __name__ == "__main__":
    main()
