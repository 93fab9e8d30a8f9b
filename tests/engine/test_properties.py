"""What holds in every game, for every variant, seat count and option."""

import json
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import engine
from tests.engine.games import ALL_RULES, describe, random_game

every_rules = pytest.mark.parametrize("rules", ALL_RULES, ids=describe)
# `play_out` only makes a game longer, so it alternates across the other options' combinations.
HALVED = [r for r in ALL_RULES if not r.teams or r.play_out == r.must_hold ^ r.bluff]
every_way_to_move = pytest.mark.parametrize("rules", HALVED, ids=describe)


def test_the_rules_tried_are_all_that_there_are():
    assert len(ALL_RULES) == 5 * 6 + 4 + 4 + 32 * 5


@every_rules
def test_games_keep_their_cards_always_offer_a_move_end_and_replay(rules):
    for seed in range(4):
        game = random_game(rules, seed)
        for state, _ in game.steps():
            piles = [*state.hands, state.pond, *(book.cards for book in state.books)]
            assert sorted(card for pile in piles for card in pile) == sorted(rules.deck.cards)
            assert state.finished or engine.legal_moves(engine.view_of(state, state.turn))
        assert state.finished
        assert {state.scores[seat] for seat in state.winners} == {max(state.scores)}
        exported = json.loads(json.dumps(engine.replay_to_json(game)))
        assert engine.replay_from_json(exported).final_state() == state


def conceivable_actions(rules, seat, random):
    """Each with the test of whether a `LegalMoves` offers it."""
    for target in range(-1, rules.seats + 1):
        yield engine.Pass(seat, target), lambda m, t=target: t in m.pass_targets
        for field, names in [("card", rules.deck.cards), ("rank", rules.deck.groups)]:
            for name in [*names, "ZZ"]:
                yield (
                    engine.Ask(seat, target, **{field: name}),
                    lambda m, t=target, n=name, f=field: (
                        f == rules.ask and t in m.ask_targets and n in m.wanted
                    ),
                )
    for group in rules.deck.groups.values():
        for seats in (rules.allies(seat), range(rules.seats)):
            holders = {card: random.choice(seats) for card in group.cards}
            yield (
                engine.Claim.of(seat, holders),
                lambda m, g=group.id, h=holders: (
                    g in m.claim_groups and set(h.values()) <= set(m.claim_seats)
                ),
            )


def accepts(state, action):
    try:
        engine.apply(state, action)
    except engine.IllegalAction:
        return False
    return True


@every_way_to_move
def test_a_view_offers_exactly_what_the_engine_accepts(rules):
    random = Random(describe(rules))
    states = [step.state for step in random_game(rules, 5).steps()]
    empty_handed = [s for s in states[:-1] if not s.hands[s.turn]][:1]
    for state in [*random.sample(states, 2), *empty_handed, *states[-2:]]:
        for seat in {state.turn or 0, random.randrange(rules.seats)}:
            moves = engine.legal_moves(engine.view_of(state, seat))
            for action, is_offered in conceivable_actions(rules, seat, random):
                assert accepts(state, action) == is_offered(moves), action


def sent_to(viewer, state, events):
    seen = [engine.event_to_json(event) for event in engine.visible_events(events, viewer)]
    return json.dumps([engine.view_to_json(engine.view_of(state, viewer)), seen])


def exchanged(deal, one, other):
    def swap(pile):
        return tuple({one: other, other: one}.get(card, card) for card in pile)

    return replace(deal, hands=tuple(map(swap, deal.hands)), pond=swap(deal.pond))


def cards_that_the_game_has_turned_on(game, moves, viewer):
    """Those that the viewer has held, and every group that the moves made name or lay down.

    Worked out from the true game, so that it owes nothing to the code under test.
    """
    deck, steps = game.rules.deck, list(game.steps())[: moves + 1]
    cards = {card for step in steps if viewer is not None for card in step.state.hands[viewer]}
    groups = {book.group for book in steps[-1].state.books}
    for action in game.actions[:moves]:
        if isinstance(action, engine.Ask):
            groups.add(action.rank or deck.group_of[action.card])
    return cards | {card for group in groups for card in deck.groups[group].cards}


def check_hidden_cards_change_nothing(rules, seed, moves, viewer):
    """Returns how many other deals it compared."""
    game, random, compared = random_game(rules, seed), Random(seed), 0
    known = cards_that_the_game_has_turned_on(game, moves, viewer)
    hidden = [card for card in rules.deck.cards if card not in known]
    true_steps = list(game.steps())[: moves + 1]
    for _ in range(6 if len(hidden) > 1 else 0):
        deal = exchanged(game.deal, *random.sample(hidden, 2))
        for true, other in zip(true_steps, engine.steps(rules, deal, game.actions), strict=False):
            if true.state.books != other.state.books:  # The exchange made a book, which is public.
                break
            assert sent_to(viewer, *true) == sent_to(viewer, *other)
        else:
            compared += 1
    return compared


@every_way_to_move
def test_hidden_cards_change_no_byte_for_a_player_or_a_spectator(rules):
    cases = [(seed, moves, viewer) for seed, moves in enumerate([3, 6]) for viewer in (None, 1)]
    assert sum(check_hidden_cards_change_nothing(rules, *case) for case in cases) > 0


@settings(max_examples=150)
@given(st.sampled_from(ALL_RULES), st.integers(0, 10**6), st.integers(0, 40), st.integers(-1, 7))
def test_hidden_cards_change_no_byte_at_any_point(rules, seed, moves, seat):
    check_hidden_cards_change_nothing(rules, seed, moves, None if seat < 0 else seat % rules.seats)


@every_way_to_move
def test_a_view_and_its_refusals_ignore_where_the_other_cards_are(rules):
    random = Random(1)
    for state, _ in list(random_game(rules, 7).steps())[:-1:9]:
        seat = state.turn
        others = [card for at, hand in enumerate(state.hands) if at != seat for card in hand]
        cards = iter(random.sample([*others, *state.pond], len(others) + len(state.pond)))
        hands = [
            h if at == seat else tuple(next(cards) for _ in h) for at, h in enumerate(state.hands)
        ]
        shuffled = replace(state, hands=tuple(hands), pond=tuple(cards))
        assert engine.view_of(shuffled, seat) == engine.view_of(state, seat)
        assert engine.view_of(shuffled, None) == engine.view_of(state, None)
