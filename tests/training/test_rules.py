"""Weights are fitted to games under the C++ rules, so those must be the engine's."""

import ctypes
from pathlib import Path
from random import Random

import numpy as np

from games import engine
from tests.engine.games import ALL_RULES, describe, random_game
from tests.training import needs_compiler
from training.compiler import build
from training.encoding import decode_action, encode_action, encode_deal, encode_rules
from training.review import simulator

pytestmark = needs_compiler


def follow(replay):
    library = ctypes.CDLL(build(Path(__file__).with_name("follow.cpp"), ["-shared", "-fPIC"]))
    rules, played = replay.rules, len(replay.actions)
    actions = [encode_action(rules, action) for action in replay.actions]
    assert tuple(decode_action(rules, action) for action in actions) == replay.actions
    given = encode_rules(rules), encode_deal(rules, replay.deal), actions
    positions = np.zeros((played + 1, 5 + 2 * rules.seats), np.int64)
    library.follow(*(np.array(each, np.intc).ctypes for each in given), played, positions.ctypes)
    return positions.tolist()


def assert_same_game(replay):
    rules = replay.rules
    for move, ((state, _), row) in enumerate(zip(replay.steps(), follow(replay), strict=True)):
        is_over, is_played_out, turn, *rest = row
        hands = [sum(1 << rules.deck.position[card] for card in hand) for hand in state.hands]
        scores = state.scores
        if rules.teams:  # Only the lead is kept alike, since the C++ shares a cancelled set.
            scores = [score - scores[1 - seat % 2] for seat, score in enumerate(scores)]
        where = describe(rules), move
        assert (is_played_out if rules.play_out else is_over) == state.finished, where
        assert state.turn in (turn, None), where
        assert rest == [len(state.pond), state.idle_asks, *hands, *scores], where


def test_random_games_go_alike_at_every_table():
    for seed, rules in enumerate(ALL_RULES):
        assert_same_game(random_game(rules, seed))


def test_a_game_stalls_alike():
    rules = engine.rules_for("russian-fish", 6)
    deal = engine.shuffled_deal(rules, Random(1))
    state, asks = engine.start(rules, deal).state, []
    while not state.finished:
        asks.append(engine.legal_asks(engine.view_of(state, state.turn))[0])
        state = engine.apply(state, asks[-1]).state
    assert len(asks) == engine.STALL_LIMIT
    assert_same_game(engine.Replay(rules, deal, tuple(asks)))


def test_the_review_s_players_finish_every_game_with_moves_that_the_engine_allows():
    random = Random(1)
    for variant in engine.VARIANTS.values():
        rules = engine.rules_for(variant.name, variant.usual_seats)
        replay = simulator.play_game(rules, simulator.bluffer, random)
        last = len(replay.actions) - 1
        [[_, share]] = simulator.play_out(
            replay, last, replay.actions[last:], simulator.casual, 1, random
        )
        assert (share > 0) == (replay.actions[last].seat in replay.final_state().winners)
