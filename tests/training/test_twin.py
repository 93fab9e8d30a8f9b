"""The weights are fitted in C++ and used in Python, so the two must see a position alike."""

import json
import subprocess
from dataclasses import replace
from random import Random
from unittest.mock import patch

import numpy as np
import pytest

from games.bots import choose_action
from games.bots.teams import turn as turns
from games.bots.teams.hard import Conduct, read_habits
from games.bots.teams.hard.choice import list_options
from games.bots.teams.hard.habits import describe_cards, describe_habits
from games.bots.teams.hard.network import Network, networks
from games.bots.teams.heuristic import STYLES
from games.engine import Deal, rules_for
from tests.deduction.teams.positions import Game
from tests.training import needs_compiler
from training import twin
from training.encoding import decode_action

pytestmark = needs_compiler
TABLES = [
    rules_for("russian-fish", 6),
    rules_for("canadian-fish", 6),
    rules_for("literature", 8, {"bluff": True}),
]
SEATS = ["hard", "bluffer", "hard", "medium", "easy", "hard", "medium", "hard"]
CLOSE = 0.01  # The twin counts in single precision.


def test_the_twin_agrees_with_the_site_and_writes_weights_that_it_can_read(tmp_path, monkeypatch):
    """One test, so that the twin is built once however the tests are shared out."""
    program = twin.build(["-O1"])
    monkeypatch.setattr(turns, "EXACT_LIMIT", 0)  # The twin always approximates.
    for name, style in STYLES.items():
        monkeypatch.setitem(STYLES, name, replace(style, whim=0, bluffs=0))
    monkeypatch.setitem(STYLES, "bluffer", replace(STYLES["stranger"], bluffs=0.2))
    compared = set()
    for seed, rules in enumerate(TABLES, 1):
        seats = [word for name in SEATS[: rules.seats] for word in twin.player(rules, name)]
        lines = subprocess.check_output(twin.command(program, "trace", seed, rules, *seats))
        compared |= follow(rules, lines.splitlines())
    assert compared == {"habits", "cards", "ask", "claim", "easy", "medium"}

    seats = (twin.player(TABLES[0], "easy") + twin.player(TABLES[0], "hard")) * 3
    lines = subprocess.check_output(twin.command(program, "match", 1, TABLES[0], 2, *seats))
    assert "in 4 games, ahead by -" in twin.Results(lines.decode().splitlines()).report()

    new = tmp_path / "new"
    subprocess.check_output(twin.command(program, "train", 1, TABLES[0], 8, new, new))
    for name, network in networks(must_hold=False)._asdict().items():
        assert Network(new / f"{name}.txt").inputs == network.inputs


def follow(rules, lines):
    deal, *rest = map(json.loads, lines)
    placed = list(zip(rules.deck.cards, deal["holders"], strict=True))
    hands = [tuple(card for card, at in placed if at == seat) for seat in range(rules.seats)]
    game, rows, kinds = Game(rules, Deal(tuple(hands), (), deal["first"])), [], set()
    for line in rest:
        if line["kind"] != "action":
            rows.append(line)
            continue
        if rows:
            compare(*game.seen_by(game.state.turn), rows)
            kinds |= {row["kind"] for row in rows}
            rows = []
        action = decode_action(rules, line["action"] + line["named"])
        if SEATS[action.seat] in ("easy", "medium"):
            compare_choice(SEATS[action.seat], *game.seen_by(action.seat), action)
            kinds.add(SEATS[action.seat])
        game.play(action)
        assert game.state.scores[0] - game.state.scores[1] == line["lead"]
        assert game.state.turn in (line["turn"], None)
    assert game.state.finished
    return kinds


def compare_choice(level, view, events, action):
    """Among asks of about equal worth, either may choose any."""

    def best_ask(turn, worth, allowed, random):
        scores = np.where(allowed, worth, -np.inf).reshape(-1, view.rules.seats)
        assert scores[view.rules.deck.position[action.wanted], action.target] > scores.max() - CLOSE
        return action

    with patch.object(turns.Turn, "best_ask", best_ask):
        assert choose_action(level, view, events, Random(1)) == action


def compare(view, events, rows):
    turn, conduct = turns.Turn(view, events), Conduct(view.rules, events)
    options = list_options(turn, events, conduct, turn.odds(read_habits(view, conduct)))
    theirs = {kind: [row for row in rows if row["kind"] == kind] for kind in networks(True)._fields}
    at = {kind: [row["at"] for row in some] for kind, some in theirs.items()}
    assert at["ask"] == np.argwhere(options.asks).tolist()
    assert at["claim"] == [[guess.number] for guess in options.guesses]

    shape, pairs = (len(conduct.hidden), view.rules.seats), tuple(np.transpose(at["habits"]))
    habits = describe_habits(view, conduct)
    ours = {
        "habits": {name: np.broadcast_to(values, shape)[pairs] for name, values in habits.items()},
        "cards": at["cards"] and describe_cards(view, conduct, *np.transpose(at["cards"])),
        "ask": options.ask_features,
        "claim": options.guess_features,
    }
    for kind, some in theirs.items():
        if not some:
            continue
        assert set(ours[kind]) == set(some[0]["features"])
        for name, values in ours[kind].items():
            gaps = np.array([row["features"][name] for row in some]) - values
            assert abs(gaps).max() < CLOSE, f"{kind}: {name}, after {len(events)} events"
        if kind in ("ask", "claim"):
            scores = getattr(networks(view.rules.must_hold), kind)(ours[kind], (len(some),))[:, 0]
            assert scores == pytest.approx([row["score"] for row in some], abs=10 * CLOSE)
