"""Rulings that the stored games do not reach."""

import doctest
import pickle
from dataclasses import replace
from random import Random

import pytest

from games import engine
from games.engine import Ask, Booked, Claim, Drew, Pass
from tests.engine.games import rigged_deal

LOW_CLUBS = ["2C", "3C", "4C", "5C", "6C", "7C"]


def begin(variant, seats, hands=(), pond="", first=0, **options):
    rules = engine.rules_for(variant, seats, options)
    return engine.start(rules, rigged_deal(rules, hands, pond, first))


def position(variant, hands, turn=0, **options):
    """A late position of a team game, with the sets that nobody holds cancelled."""
    rules = engine.rules_for(variant, 6, options)
    hands = tuple(tuple(hand.split()) for hand in hands)
    held = {rules.deck.group_of[card] for hand in hands for card in hand}
    gone = [
        engine.Book(g.id, g.cards, None) for g in rules.deck.groups.values() if g.id not in held
    ]
    return engine.State(rules, hands, (), tuple(gone), (0,) * 6, turn)


def refusal(state, action):
    with pytest.raises(engine.IllegalAction) as caught:
        engine.apply(state, action)
    return caught.value


def test_the_example_in_the_docstring_runs():
    assert doctest.testmod(engine) == (0, 7)


@pytest.mark.parametrize(("seats", "size"), [(2, 7), (3, 6), (4, 5), (5, 5), (6, 5)])
def test_go_fish_hand_sizes(seats, size):
    deal = engine.shuffled_deal(engine.rules_for("go-fish", seats), Random(0))
    assert [len(hand) for hand in deal.hands] == [size] * seats
    assert len(deal.pond) == 52 - size * seats


def test_go_fish_for_five_or_six_is_a_house_rule_and_says_so():
    four, six = engine.rules_for("go-fish", 4), engine.rules_for("go-fish", 6)
    assert (four.is_default, four.house_rules) == (True, [])
    assert (six.is_default, six.house_rules) == (False, ["With 6 players, each is dealt 5 cards."])
    assert six.in_words == [*four.in_words, *six.house_rules]
    assert engine.rules_for("authors", 6).is_default


def test_a_dealt_book_is_laid_at_once():
    state, _ = begin("go-fish", 2, ["KC KD KH KS 9C TC JC", "2C 3C 4C 5C 6C 7C 8C"])
    assert (state.hands[0], state.scores) == (("9C", "TC", "JC"), (1, 0))


def test_pairs_lays_the_first_two_of_three_in_suit_order():
    state, events = begin("go-fish", 2, ["KS KH KD 9C TC JC QC"], book=2)
    assert Booked(0, "K", ("KD", "KH")) in events
    assert "KS" in state.hands[0]


def test_hands_are_settled_from_the_first_player_and_refilled_until_they_hold_a_card():
    hands = ["2C 2D 3C 3D 4C 4D", "5C 5D 6C 6D 7C 7D", "2H 3H 4H 5H 6H 7H"]
    pond = "8C 8D 9C 9D TC TD  JC QC KC AC 2S 3S  JD QD KD AD 4S 5S"
    state, events = begin("go-fish", 3, hands, pond, first=1, book=2)
    assert [event.seat for event in events if isinstance(event, Drew)] == [1, 1, 0]
    assert (state.scores, state.turn) == ((3, 6, 0), 1)
    assert "JD" in state.hands[0]


def test_a_draw_is_secret_unless_it_is_the_lucky_one():
    for top, shown, turn in [("KD", ("KD",), 0), ("QD", None, 1)]:
        state, _ = begin("go-fish", 2, ["KC"], pond=top)
        state, events = engine.apply(state, Ask(0, 1, rank="K"))
        assert state.turn == turn
        assert engine.visible_events(events, 0)[1].cards == (top,)
        assert [engine.visible_events(events, seat)[1].cards for seat in (1, None)] == [shown] * 2


def test_with_exact_cards_only_that_card_is_lucky():
    state, _ = begin("go-fish", 2, ["KC"], pond="KD", ask="card")
    state, events = engine.apply(state, Ask(0, 1, card="KH"))
    assert (state.turn, events[1].lucky) == (1, False)


def test_with_no_extra_turn_a_lucky_draw_is_shown_but_the_turn_passes():
    state, _ = begin("go-fish", 2, ["KC"], pond="KD", extra_turn=False)
    state, events = engine.apply(state, Ask(0, 1, rank="K"))
    assert (state.turn, engine.visible_events(events, None)[1].cards) == (1, ("KD",))


def test_a_spectator_has_no_hand_and_no_seat_number_stands_for_one():
    state, events = begin("russian-fish", 6)
    assert engine.view_of(state, None).hand == ()
    assert engine.visible_events(events, None)[0].hands == (None,) * 6
    with pytest.raises(ValueError, match="no seat -1"):
        engine.view_of(state, -1)


def test_an_unknown_event_is_not_let_through():
    with pytest.raises(TypeError, match="who may see"):
        engine.visible_events([object()], 0)


def test_a_refusal_is_a_sentence_for_the_player():
    state, _ = begin("go-fish", 2)
    assert str(refusal(state, Ask(0, 1, rank="A"))) == "You can only ask for a rank you hold."
    assert str(refusal(state, Ask(1, 0, rank="2"))) == "It is not your turn yet."


def test_a_player_with_no_cards_cannot_be_asked():
    state = position("russian-fish", ["2C 3C", "", "4C", "5C", "6C", "7C"])
    assert refusal(state, Ask(0, 1, card="5C")).code == "target_has_no_cards"


def test_a_bluff_is_an_ordinary_miss_where_it_is_allowed():
    hands = ["2C", "3C", "4C", "5C", "6C", "7C"]
    assert engine.apply(position("russian-fish", hands), Ask(0, 3, card="2C")).state.turn == 3
    assert refusal(position("literature", hands), Ask(0, 3, card="2C")).code == "own_card"


def test_a_hand_of_whole_sets_can_only_claim():
    state = position("literature", [" ".join(LOW_CLUBS), "2D 3D 4D 5D 6D 7D", "", "", "", ""])
    moves = engine.legal_moves(engine.view_of(state, 0))
    assert (moves.wanted, moves.claim_groups) == ((), ("low-clubs", "low-diamonds"))


def test_once_the_opponents_are_out_an_empty_hand_claims_and_cannot_pass():
    state = position("literature", ["", "", "2C 3C 4C", "", "5C 6C 7C", ""])
    assert refusal(state, Pass(0, 2)).code == "must_claim"
    state, _ = engine.apply(
        state, Claim.of(0, dict(zip(LOW_CLUBS, [2, 2, 2, 4, 4, 4], strict=True)))
    )
    assert state.winners == (0, 2, 4)


def test_an_empty_hand_passes_to_a_teammate_if_one_has_cards():
    state = position("canadian-fish", ["", "2C 3C 4C", "5C 6C 7C", "", "", ""])
    assert refusal(state, Pass(0, 1)).code == "bad_target"
    assert refusal(state, Claim.of(0, dict.fromkeys(LOW_CLUBS, 2))).code == "must_pass"
    assert refusal(state, Claim.of(4, dict.fromkeys(LOW_CLUBS, 2))).code == "no_cards"
    assert engine.apply(state, Pass(0, 2)).state.turn == 2


def test_a_game_is_scored_as_it_stands_after_300_idle_asks_with_a_warning_from_250():
    state = position("russian-fish", ["2C", "3C", "4C", "5C", "6C", "7C"])
    asks_left = []
    while not state.finished:
        state, events = engine.apply(state, Ask(state.turn, 1 - state.turn, card="7C"))
        asks_left.append(engine.view_to_json(engine.view_of(state, None))["asks_left"])
    assert asks_left == [None] * 249 + list(range(50, 0, -1)) + [None]
    assert events[-1] == engine.Ended("stalled", (0,) * 6, (0, 1, 2, 3, 4, 5))


def test_a_pass_neither_counts_nor_resets_but_a_draw_resets():
    state = replace(position("literature", ["", "2C 3C 4C", "5C 6C 7C", "", "", ""]), idle_asks=299)
    assert engine.apply(state, Pass(0, 2)).state.idle_asks == 299
    state = replace(begin("go-fish", 2, ["KC"]).state, idle_asks=299)
    assert engine.apply(state, Ask(0, 1, rank="K")).state.idle_asks == 0


@pytest.mark.parametrize(
    ("seats", "options", "reason"),
    [
        (7, {}, "2, 3, 4, 5 or 6 players"),
        (True, {}, "2, 3, 4, 5 or 6 players"),
        (2, {"bluff": True}, "no option 'bluff'"),
        (2, {"book": 4.0}, "4 or 2"),
        (2, {"extra_turn": 1}, "true or false"),
        (2, [], "Options are an object"),
        (2, {"ask": "card", "extra_turn": False}, "back and forth"),
    ],
)
def test_bad_settings_are_refused_with_the_reason(seats, options, reason):
    with pytest.raises(engine.InvalidSetup, match=reason):
        engine.rules_for("go-fish", seats, options)


@pytest.mark.parametrize(
    "data",
    [
        None,
        {"type": "fold"},
        {"type": "ask", "rank": "2"},
        {"type": "ask", "target": True, "rank": "2"},
        {"type": "ask", "target": 1, "rank": "2", "card": "2C"},
        {"type": "claim", "holders": ["2C"]},
        {"type": "claim", "holders": {"2C": "0"}},
    ],
)
def test_malformed_is_not_the_same_as_illegal(data):
    with pytest.raises(engine.MalformedAction):
        engine.action_from_json(data, seat=0)


def test_a_view_survives_the_trip_to_a_worker():
    view = engine.view_of(begin("literature", 8).state, 3)
    assert pickle.loads(pickle.dumps(view)) == view
