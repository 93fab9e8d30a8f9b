"""What each level does in positions made for the purpose."""

from random import Random

import pytest

from benchmarks.quartet_games import positions, seen_by
from games.bots import LEVELS, choose_action
from games.bots.quartets.hearsay import Hearsay
from games.deduction import deduce
from games.engine import rules_for
from tests.deduction.quartets.positions import EVERY_RULES, constructed


def choices(level, state, events, tries=30):
    view, seen = seen_by(state.turn, state, events)
    asks = [choose_action(level, view, seen, Random(seed)) for seed in range(tries)]
    return [(ask.target, ask.wanted) for ask in asks]


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_the_last_card_of_a_book_that_it_has_heard_of(level):
    hands = ["2C 3C 4C 5C 6C 7C", "2D 2H 2S 8C 9C TC", "3D 7H JC JD QC KC"]
    assert set(choices(level, *constructed(hands, [(2, "2")], pond="AS"))) == {(0, "2")}


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_asks_again_for_the_rank_that_it_has_just_taken(level):
    hands = ["2C 3C 4C 5C 6C 7C 8C", "2D 9C TC JC QC KC AC"]
    assert (1, "2") not in choices(level, *constructed(hands, [(1, "2")]))


def test_easy_often_misses_what_medium_notices():
    hands = ["2C 3C 4C 5C 6C 7C", "2D 8D 8C 9C TC AC", "3D 7H JC JD QC KC"]
    position = constructed(hands, [(2, "2")], pond="AS")
    assert choices("easy", *position, tries=100).count((0, "2")) in range(25, 75)
    assert choices("medium", *position, tries=100).count((0, "2")) > 80


def test_in_authors_hard_goes_for_the_book_that_scores_more():
    clubs = " ".join(f"{rank}C" for rank in "23456789TJQKA")
    position = constructed([clubs, "", "", ""], variant="authors")
    assert {wanted[0] for _, wanted in choices("hard", *position, tries=5)} == {"A"}


def test_hearsay_never_credits_a_player_with_more_than_they_hold():
    for rules in EVERY_RULES:
        for state, events in list(positions(rules, seed=5))[::9]:
            hearsay = Hearsay(rules, seen_by(None, state, events)[1])
            assert all(card in state.hands[seat] for card, seat in hearsay.shown.items())
            for hand, holdings in zip(state.hands, hearsay.holdings, strict=True):
                groups = [rules.deck.group_of[card] for card in hand]
                assert all(0 < count <= groups.count(group) for group, count in holdings.items())


def test_hard_never_gambles_while_a_book_is_there_for_the_taking():
    rules, offers = rules_for("go-fish", 2), 0
    for seed in range(6):
        for state, events in list(positions(rules, seed))[:-1]:
            view, seen = seen_by(state.turn, state, events)
            knowledge, other = deduce(view, seen), 1 - state.turn
            ranks = [card[0] for card in view.hand]
            if any(ranks.count(r) == 3 and knowledge.is_certain(r, other) for r in ranks):
                offers += 1
                assert (
                    knowledge.chance(choose_action("hard", view, seen, Random(1)).rank, other)
                    > 0.99
                )
    assert offers > 3
