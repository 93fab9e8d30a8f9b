from dataclasses import replace
from statistics import fmean

import pytest

from benchmarks.brute_force.quartets import estimates, exact_chances
from benchmarks.quartet_games import name_of, positions, seen_by
from games.deduction import deduce
from games.deduction.quartets import weighing
from games.engine import Deck, rules_for


def with_four_groups(rules):
    """The same game with 16 cards, so that most of it can be enumerated."""
    deck = Deck("small", list(rules.deck.groups.values())[:4])
    sizes = dict.fromkeys(rules.variant.hand_sizes, 3)
    return replace(rules, variant=replace(rules.variant, deck=deck, hand_sizes=sizes))


def compare(rules, seeds, last_moves=None, mean_error=0.03):
    errors, facts, unproved = [], 0, 0
    for seed in seeds:
        for state, events in list(positions(rules, seed))[-2::-1][:last_moves]:
            view, seen = seen_by(state.turn, state, events)
            knowledge = deduce(view, seen)
            truths = exact_chances(view, seen, knowledge.subjects, most_placings=300) or {}
            for cell, chance in estimates(knowledge).items() if truths else ():
                facts += truths[cell] in (0, 1)
                if chance in (0, 1):
                    assert chance == truths[cell], (seed, len(events), cell)
                else:
                    unproved += truths[cell] in (0, 1)
                    if knowledge.exact:
                        assert chance == pytest.approx(truths[cell], abs=1e-8)
                    errors.append(abs(chance - truths[cell]))
    assert len(errors) > 20
    assert fmean(errors) < mean_error
    return unproved / facts


GO_FISH = [
    rules_for("go-fish", seats, options)
    for seats in (2, 3)
    for options in ({}, {"ask": "card"}, {"book": 2}, {"ask": "card", "book": 2})
]


@pytest.mark.parametrize("rules", GO_FISH, ids=name_of)
def test_small_games_of_go_fish(rules):
    assert compare(with_four_groups(rules), seeds=range(3)) < 0.01


@pytest.mark.parametrize("seats", [4, 5])
def test_the_end_of_a_full_game_of_go_fish(seats):
    assert compare(rules_for("go-fish", seats), seeds=range(5), last_moves=16) < 0.01


def test_with_six_everything_true_is_proved_though_the_estimates_are_rougher():
    rules = rules_for("go-fish", 6)
    assert compare(rules, seeds=range(5), last_moves=16, mean_error=0.06) == 0


@pytest.mark.parametrize("name", ["authors", "happy-families"])
def test_with_no_pond_everything_true_is_proved(name):
    assert compare(rules_for(name, 4), seeds=range(2), last_moves=20) == 0


@pytest.mark.parametrize("rules", [GO_FISH[0], GO_FISH[3], GO_FISH[5]], ids=name_of)
def test_the_estimate_that_stands_in_for_counting_is_close(rules, monkeypatch):
    monkeypatch.setattr(weighing, "_MOST_EXACT_TERMS", 0)
    compare(with_four_groups(rules), seeds=range(3))
