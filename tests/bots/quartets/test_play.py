"""The bots finish games at every kind of table, and the better ones win more."""

from random import Random

import pytest

from benchmarks.quartet_games import name_of, positions, seen_by
from games import engine
from games.bots import LEVELS, YARDSTICKS, choose_action, safe_action
from tests.deduction.quartets.positions import EVERY_RULES


def last_position(rules, seed, levels):
    *_, last = positions(rules, seed, levels)
    return last


@pytest.mark.parametrize("rules", EVERY_RULES, ids=name_of)
def test_games_are_played_to_the_last_book(rules):
    for levels in (("easy",), ("hard", "medium")):
        _, events = last_position(rules, 3, levels)
        assert events[-1].reason == "complete"


@pytest.mark.parametrize("level", LEVELS + YARDSTICKS)
def test_a_move_is_legal_and_depends_only_on_its_arguments(level):
    for state, events in list(positions(engine.rules_for("go-fish", 3), seed=4))[:-1:6]:
        view, seen = seen_by(state.turn, state, events)
        ask = choose_action(level, view, seen, Random(1))
        assert ask in engine.legal_asks(view)
        assert ask == choose_action(level, view, seen, Random(1))
        assert safe_action(view, seen, Random(1)) in engine.legal_asks(view)
        waiting = seen_by((state.turn + 1) % 3, state, events)
        assert choose_action(level, *waiting, Random(1)) is None


@pytest.mark.parametrize(("better", "worse"), [("hard", "easy"), ("medium", "easy")])
def test_the_better_level_takes_more_books(better, worse):
    rules = engine.rules_for("happy-families", 4)
    scores = [last_position(rules, seed, (better, worse))[0].scores for seed in range(12)]
    assert sum(sum(game[::2]) for game in scores) > 1.3 * sum(sum(game[1::2]) for game in scores)
