"""Literature for four and `play_out`, in all the pure code that plays or reads a game."""

from random import Random

import pytest

from games import bots, engine, review
from games.arena import Match
from games.deduction import deduce
from tests.engine.games import random_game

PLAYED_OUT = {"play_out": True}
TABLES = [("literature", 4), ("russian-fish", 6), ("canadian-fish", 6), ("literature", 8)]


def sweep(rules):
    """One team takes every set: each is claimed from the first seat, wrongly."""
    deal = engine.shuffled_deal(rules, Random(1), first=0)
    state, actions = engine.start(rules, deal).state, []
    while not state.finished:
        moves = engine.legal_moves(engine.view_of(state, state.turn))
        if moves.pass_targets:
            actions.append(engine.Pass(state.turn, moves.pass_targets[0]))
        else:
            cards = rules.deck.groups[moves.claim_groups[0]].cards
            actions.append(engine.Claim.of(state.turn, dict.fromkeys(cards, state.turn)))
        state, events = engine.apply(state, actions[-1])
    return engine.Replay(rules, deal, tuple(actions)), events[-1]


def test_a_game_that_is_played_out_goes_on_after_it_is_won():
    _, short = sweep(engine.rules_for("russian-fish", 6))
    _, long = sweep(engine.rules_for("russian-fish", 6, PLAYED_OUT))
    assert (short.reason, short.scores[:2]) == ("decided", (0, 5))
    assert (long.reason, sum(long.scores[:2])) == ("complete", 8)


def test_a_record_that_plays_on_is_told_which_option_it_needs():
    replay, _ = sweep(engine.rules_for("russian-fish", 6, PLAYED_OUT))
    record = engine.replay_to_json(replay)
    assert engine.replay_from_json(record) == replay
    with pytest.raises(engine.RefusedReplay, match='"play_out": true'):
        engine.replay_from_json(record | {"options": {}})


@pytest.mark.parametrize(("variant", "seats"), TABLES)
def test_bots_play_every_set_out(variant, seats):
    levels = (bots.LEVELS[::-1] * 3)[:seats]
    end = Match(engine.rules_for(variant, seats, PLAYED_OUT), levels, 1, seed=seats).play(0).end
    assert len(end.books) == len(end.rules.deck.groups)


def test_a_game_for_four_is_deduced_soundly_and_reviewed_to_its_last_set():
    replay, events = random_game(engine.rules_for("literature", 4, PLAYED_OUT), seed=2), ()
    for state, happened in replay.steps():
        events += happened
        known = deduce(engine.view_of(state, 0), engine.visible_events(events, 0))
        assert all(known.chance(card, s) > 0 for s, hand in enumerate(state.hands) for card in hand)
    assert len(review.review_game(replay)["moves"]) == len(replay.actions)
