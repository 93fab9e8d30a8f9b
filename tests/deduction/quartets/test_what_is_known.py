"""Each kind of inference, and the events given as its reason. Event 0 is the deal."""

import pytest

from benchmarks.quartet_games import positions, seen_by
from games.deduction import deduce
from games.engine import Asked

from .positions import EVERY_RULES, constructed

THREE_HANDS = ["2C 2D 3C 4C 5C 6C", "2H 7C 7D 8C 9C TC", "3D 7H JC JD QC KC"]


def known_to(seat, *game, **options):
    return deduce(*seen_by(seat, *constructed(*game, **options)))


def test_the_opening_follows_the_odds_of_the_deal():
    knowledge = known_to(0, THREE_HANDS)
    assert knowledge.chance("2", 1) == pytest.approx(1 - 40 * 39 / (46 * 45), abs=0.005)
    assert knowledge.expected("A", 2) == pytest.approx(4 * 6 / 46, abs=0.01)
    assert knowledge.pond_chance("2") == pytest.approx(1 - 12 * 11 / (46 * 45), abs=0.005)
    assert knowledge.is_certain("2", 0)
    assert knowledge.is_impossible("A", 0)
    assert knowledge.reasons("2", 0) == knowledge.reasons("2", 1) == ()


def test_an_ask_shows_a_rank_and_a_miss_rules_it_out():
    knowledge = known_to(None, THREE_HANDS, [(1, "4")], pond="AS")
    assert knowledge.is_certain("4", 0)
    assert knowledge.is_impossible("4", 1)
    assert knowledge.reasons("4", 0) == knowledge.reasons("4", 1) == (1,)


def test_a_miss_counts_only_until_that_player_draws():
    knowledge = known_to(2, THREE_HANDS, [(1, "4"), (0, "8")], pond="AS AH")
    assert 0 < knowledge.chance("4", 1) < knowledge.chance("5", 1) / 3


def test_a_hit_takes_every_card_of_the_rank():
    knowledge = known_to(2, THREE_HANDS, [(1, "2")])
    assert knowledge.is_impossible("2", 1)
    assert 2 < knowledge.expected("2", 0) < 3


def test_a_draw_that_was_not_lucky_is_not_the_card_asked_for():
    knowledge = known_to(2, THREE_HANDS, [(1, "4H")], pond="AS", ask="card")
    assert knowledge.is_impossible("4H", 0)
    assert knowledge.reasons("4H", 0) == (1, 2)
    assert knowledge.pond_chance("4H") == 1


def test_a_lucky_draw_is_seen():
    knowledge = known_to(None, THREE_HANDS, [(1, "4H")], pond="4H", ask="card")
    assert knowledge.holder("4H") == 0
    assert knowledge.reasons("4H", 0) == knowledge.reasons("4H", 2) == (2,)


def test_the_last_card_of_a_rank_is_placed_by_an_ask():
    hands = ["2C 3C 4C 5C 6C 7C", "2D 2H 2S 8C 9C TC", "3D 7H JC JD QC KC"]
    knowledge = known_to(1, hands, [(2, "2")], pond="AS")
    assert knowledge.pond_chance("2") == 0
    assert knowledge.expected("2", 0) == pytest.approx(1)


def test_nobody_holds_a_whole_book():
    hands = ["2C 3C 4C 5C 6C 7C", "2D 2H 8D 8C 9C TC", "3D 7H JC JD QC KC"]
    knowledge = known_to(2, hands, [(1, "2D"), (1, "2H")], ask="card")
    assert knowledge.chance("2C", 0) == pytest.approx(0.5)
    assert knowledge.chance("2S", 0) == pytest.approx(0.5)


def test_with_pairs_nobody_holds_two_of_a_rank():
    hands = ["2C 3C 4C 5C 6C 7C 8C", "2D 9C TC JC QC KC AC"]
    knowledge = known_to(None, hands, [(1, "3")], pond="9S", book=2)
    assert knowledge.expected("3", 0) == pytest.approx(1)
    knowledge = known_to(1, hands, [(1, "2")], book=2)
    assert knowledge.is_impossible("2", 0)


@pytest.mark.parametrize(("pair", "may_keep"), [("2C 2H", {"2S"}), ("2D 2S", set())])
def test_a_pair_laid_from_the_deal_was_the_first_two_of_its_rank(pair, may_keep):
    hands = ["3D 4D 5D 6D 7D 8D 9D", f"{pair} 3C 4C 5C 6C 7C"]
    knowledge = known_to(0, hands, ask="card", book=2)
    twos = [card for card in knowledge.subjects if card[0] == "2"]
    assert {card for card in twos if not knowledge.is_impossible(card, 1)} == may_keep


def test_a_refill_may_bring_the_rank_that_was_just_taken():
    hands = ["2C 2D 3C 3D 7C 8C 9C", "5C 5D 5H 5S 2S 3S 3H"]
    assert known_to(0, hands, [(1, "2")]).is_impossible("2", 1)
    knowledge = known_to(0, hands, [(1, "2"), (1, "3")])
    assert knowledge.chance("2", 1) == pytest.approx(7 / 38, abs=0.005)


def test_a_hand_that_is_accounted_for_holds_nothing_else():
    hands = ["5C 5D 5H 5S 2C", "6C 7C 8C 9C TC", "6D 7D 8D 9D TD", "6H 7H 8H 9H TH"]
    knowledge = known_to(1, hands, [(1, "2H")], pond="2H", ask="card")
    assert [card for card in knowledge.subjects if knowledge.chance(card, 0)] == [
        "2C",
        "2D",
        "2H",
        "2S",
    ]
    assert knowledge.reasons("AS", 0) == (2,)


def test_with_no_pond_a_card_is_found_by_elimination():
    knowledge = known_to(0, ["2C", "2D", "2H"], [(1, "2H")], variant="authors")
    assert knowledge.holder("2H") == 2
    assert knowledge.reasons("2H", 2) == (1,)


def test_reasons_are_earlier_events_and_exist_only_for_what_is_proved():
    explained = 0
    for rules in EVERY_RULES[::5]:
        game = list(positions(rules, seed=2))
        view, events = seen_by(None, *game[len(game) * 2 // 3])
        knowledge = deduce(view, events)
        for subject in knowledge.subjects[:6]:
            for seat in range(rules.seats):
                reasons = knowledge.reasons(subject, seat)
                assert list(reasons) == sorted(set(reasons) & set(range(1, len(events))))
                assert knowledge.chance(subject, seat) in (0, 1) or not reasons
                assert reasons or not knowledge.is_certain(subject, seat)
                explained += any(isinstance(events[index], Asked) for index in reasons)
    assert explained > 20


def test_a_history_without_its_deal_is_refused():
    view, events = seen_by(0, *constructed(THREE_HANDS, [(1, "2")]))
    with pytest.raises(ValueError, match="from the deal on"):
        deduce(view, events[1:])
