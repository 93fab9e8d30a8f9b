"""Whatever is called certain or impossible is so, at every kind of table."""

from random import Random

import pytest

from benchmarks.quartet_games import cards_of, name_of, positions, seen_by
from games.deduction import deduce

from .positions import EVERY_RULES


@pytest.mark.parametrize("rules", EVERY_RULES, ids=name_of)
def test_nothing_false_is_proved_and_the_chances_add_up(rules):
    random, seats = Random(1), range(rules.seats)
    game = list(positions(rules, seed=1))
    for state, events in [game[0], *random.sample(game, 10), game[-1]]:
        knowledge = deduce(*seen_by(random.choice([None, *seats]), state, events))
        for seat, hand in enumerate(state.hands):
            for subject in knowledge.subjects:
                chance = knowledge.chance(subject, seat)
                assert (chance == 1) == knowledge.is_certain(subject, seat)
                assert (chance == 0) == knowledge.is_impossible(subject, seat)
                assert chance > 0 if cards_of(rules, subject).intersection(hand) else chance < 1
            expected = sum(knowledge.expected(subject, seat) for subject in knowledge.subjects)
            assert expected == pytest.approx(len(hand), abs=0.15)
