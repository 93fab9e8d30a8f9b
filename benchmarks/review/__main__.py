"""Whether the review tells the truth, on seeds and players that nothing was fitted to.

python -m benchmarks.review [--table NAME] [--scale X] [--seed N] [--bot-pairs N]
"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random
from statistics import fmean, median

import numpy as np

from games.bots import LEVELS, choose_action
from games.bots.arena import Match
from games.deduction.habits import Heard
from games.engine import (
    Action,
    Ask,
    Pass,
    Replay,
    Rules,
    action_from_json,
    action_to_json,
    apply,
    rules_for,
    view_of,
    visible_events,
)
from games.review import Sight, grid, review_game
from games.review.advice import advise
from games.review.appraisal import Appraisal
from games.review.perspective import Perspective
from games.review.prospects import win_chances

from . import simulator
from .figures import Forecasts, interval

# As groups of people often play.
LOOSE = {"bluff": True, "claim_anytime": True, "play_out": True}
# Each table: its rules, and how many games each crowd plays at it.
TABLES = {
    "russian-fish": (rules_for("russian-fish", 6), 10),
    "literature": (rules_for("literature", 6), 4),
    "canadian-fish": (rules_for("canadian-fish", 6), 3),
    "loose-eight": (rules_for("literature", 8, LOOSE), 2),
    "go-fish-2": (rules_for("go-fish", 2), 6),
    "go-fish": (rules_for("go-fish", 3), 8),
    "authors": (rules_for("authors", 4), 4),
    "happy-families": (rules_for("happy-families", 4), 4),
}
CROWDS = {"bluffers": simulator.bluffer, "casual": simulator.casual}
RARER = {
    *("dangerous_turn", "set_given_away", "rank_given_away", "sure_card_taken"),
    *("partner_ignored", "early_claim", "misnamed_claim"),
}
# Each kind's flagged moves share this many pairs of play-outs, half by each of two crowds.
PAIRS = 4000
# Further games between the crowds: for the chart, and for the rarer remarks (a multiple).
CHART_GAMES, MORE_GAMES = 500, 10


def games_at(rules: Rules, count: int, seed: int) -> Iterator[tuple[str, Replay]]:
    for level in LEVELS:
        match = Match(rules, (level,) * rules.seats, count * 2, seed)
        yield from ((level, match.play(2 * number).replay) for number in range(count))
    for name, crowd in CROWDS.items():
        for number in range(count):
            yield name, simulator.play_game(rules, crowd, Random(f"{seed} {name} {number}"))


class Findings:
    """What the reviews at one table said, beside what happened."""

    def __init__(self) -> None:
        self.asks: defaultdict[str, Forecasts] = defaultdict(Forecasts)  # by crowd
        self.squares: defaultdict[str, Forecasts] = defaultdict(Forecasts)
        self.chart = Forecasts()
        self.accuracy: defaultdict[str, list[float]] = defaultdict(list)  # a mean for each game
        self.moments: Counter[str] = Counter()
        self.seconds: list[float] = []
        self.flagged: list[tuple[Replay, dict]] = []
        self.moves = 0

    def add(self, crowd: str, replay: Replay, random: Random) -> None:
        began = time.process_time()
        review = review_game(replay)
        self.seconds.append(time.process_time() - began)
        self.moves += len(replay.actions)
        for move in review["moves"]:
            if move["type"] == "ask" and 0 < move["chance"] < 1:
                self.asks[crowd].add(move["likely"], move["success"], move["chance"])
            if move["better"]:
                self.flagged.append((replay, move))
        for player in review["players"]:
            self.moments.update(_kind(review["moves"][move - 1]) for move in player["moments"])
        if scored := [p["accuracy"] for p in review["players"] if p["accuracy"] is not None]:
            self.accuracy[crowd].append(fmean(scored))
        self._add_squares(crowd, replay, random)

    def _add_squares(self, crowd: str, replay: Replay, random: Random) -> None:
        states, groups = [step.state for step in replay.steps()], replay.rules.deck.groups
        seen = Perspective(replay, random.randrange(replay.rules.seats))
        for position in random.sample(range(len(replay.actions)), 12):
            for row in grid(seen.at(position))["rows"]:
                subject = row["subject"]
                cards = set(groups[subject].cards if subject in groups else [subject])
                for seat, hand in enumerate(states[position].hands):
                    if 0 < (chance := row["chances"][seat]) < 1:
                        held = not cards.isdisjoint(hand)
                        self.squares[crowd].add(row["likely"][seat], held, chance)

    def add_chart(self, replay: Replay, random: Random) -> None:
        steps, heard = list(replay.steps()), Heard(replay.rules)
        result = win_chances(steps[-1].state, heard)
        for step in steps[:-1]:
            for event in step.events:
                heard.note(0, event)
            if random.random() < 6 / len(steps):
                for said, won in zip(win_chances(step.state, heard), result, strict=True):
                    self.chart.add(said, won, 1 / len(result))


def rarer_remarks(replay: Replay) -> Iterator[tuple[Replay, dict]]:
    """Judges only the claims, and each seat's first ask in a group: a fifth of a review's work."""
    steps, opened = list(replay.steps()), set()
    for position, action in enumerate(replay.actions):
        if isinstance(action, Ask):
            point = action.seat, replay.rules.deck.group_of.get(action.wanted, action.wanted)
            if point in opened or action.card in steps[position].state.hands[action.seat]:
                continue
            opened.add(point)
        elif isinstance(action, Pass):
            continue
        events = (event for step in steps[: position + 1] for event in step.events)
        view = view_of(steps[position].state, action.seat)
        advice = advise(Appraisal(Sight(view, visible_events(events, action.seat))), action)
        if advice and advice.kind in RARER:
            said = {"better": action_to_json(advice.better), "remarks": [{"kind": advice.kind}]}
            yield replay, {"move": position + 1, "cost": advice.cost, **said}


def _kind(move: dict) -> str:
    return move["remarks"][0]["kind"]


def _options(replay: Replay, move: dict) -> list[Action]:
    return [replay.actions[move["move"] - 1], action_from_json(move["better"])]


def simulated_gain(replay: Replay, move: dict, pairs: int, random: Random) -> float:
    position, options = move["move"] - 1, _options(replay, move)
    wins = [
        simulator.play_out(replay, position, options, crowd, pairs // 2, random)
        for crowd in (simulator.casual, simulator.attentive)
    ]
    return fmean(won[1, 1] - won[0, 1] for won in wins)


def gain_between_bots(replay: Replay, move: dict, random: Random) -> float:
    """One pair of play-outs, by the engine and `medium` bots."""
    rules, seed, shares = replay.rules, random.random(), []
    before = list(replay.steps())[: move["move"]]
    for action in _options(replay, move):
        state, chance = before[-1].state, Random(seed)
        events = [event for step in before for event in step.events]
        while action:
            state, new = apply(state, action)
            events += new
            seat = state.turn
            action = seat is not None and choose_action(
                "medium", view_of(state, seat), visible_events(events, seat), chance
            )
        shares.append(win_chances(state, Heard(rules))[rules.side(move["seat"])])
    return shares[1] - shares[0]


def report(name: str, found: Findings) -> None:
    luck = sum(found.moments[kind] for kind in ("lucky_hit", "unlucky_miss"))
    print(
        f"\n== {name}: {len(found.seconds)} games, {len(found.flagged) / found.moves:.1%} of moves "
        f"flagged, {luck / found.moments.total():.1%} of moments luck, CPU a review "
        f"{median(found.seconds):.2f} s (most {max(found.seconds):.2f})"
    )
    for title, forecasts in (("asks", found.asks), ("squares", found.squares)):
        print(f"likely, {title:<8} all       {Forecasts.joined(forecasts.values())}")
        for crowd, own in forecasts.items():
            print(f"{'':<17}{crowd:<10}{own}")
    print(f"win_chance{'':<17}{found.chart}")
    print("accuracy", *(f" {c} {interval(each)}" for c, each in found.accuracy.items()))
    print("moments ", dict(found.moments.most_common()), flush=True)


def report_gain(title: str, flagged: list[tuple[Replay, dict]], gains: list[float], pairs: int):
    """The moves of one game share a deal, so the interval counts games."""
    games = np.unique([id(replay) for replay, _ in flagged], return_inverse=True)[1]
    found = interval([100 * gain for gain in gains], games)
    said = fmean(move["cost"] for _, move in flagged)
    print(
        f"{title:<30}{len(gains):>5} moves {len(gains) * pairs:>6} pairs  {found}, said {said:.1f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", choices=TABLES, action="append")
    parser.add_argument("--scale", type=float, default=1, help="of the number of games")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--bot-pairs", type=int, default=0, help="play-outs by bots, a table")
    given = parser.parse_args()
    by_kind, by_table = defaultdict(list), {}
    for name in given.table or TABLES:
        (rules, count), found, random = TABLES[name], Findings(), Random(f"{given.seed} {name}")
        for crowd, replay in games_at(rules, round(count * given.scale), given.seed):
            found.add(crowd, replay, random)
            found.add_chart(replay, random)
        more = []
        for number in range(round(CHART_GAMES * given.scale)):
            replay = simulator.play_game(rules, random.choice([*CROWDS.values()]), random)
            found.add_chart(replay, random)
            if number < MORE_GAMES * count * given.scale:
                more += rarer_remarks(replay)
        report(name, found)
        by_table[name] = random.sample(found.flagged, min(given.bot_pairs, len(found.flagged)))
        for replay, move in found.flagged + more:
            by_kind[_kind(move)].append((replay, move))

    print("\n== Points of win chance that `better` gains, played out by the simulator")
    for kind, flagged in sorted(by_kind.items()):
        pairs = 2 * max(4, -(-PAIRS // (2 * len(flagged))))
        report_gain(
            kind, flagged, [simulated_gain(*each, pairs, random) for each in flagged], pairs
        )
    for name, flagged in by_table.items():
        if flagged:
            gains = [gain_between_bots(*each, random) for each in flagged]
            report_gain(f"{name}, by bots", flagged, gains, 1)


if __name__ == "__main__":
    main()
