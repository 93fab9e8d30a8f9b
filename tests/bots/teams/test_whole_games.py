from itertools import product
from random import Random

import pytest

from games import bots
from games.arena import Match, Results
from games.engine import STALL_LIMIT, Claim, rules_for, shuffled_deal
from tests.deduction.teams.positions import Game, careless_game

OPTIONS = [
    {"must_hold": must_hold, "bluff": bluff, "misplaced": misplaced, "claim_anytime": anytime}
    for must_hold, bluff, (misplaced, anytime) in product(
        [True, False], [True, False], [("opponents", True), ("cancelled", False)]
    )
]


@pytest.mark.parametrize("number", range(len(OPTIONS)))
def test_mixed_bots_finish_with_legal_moves_under_every_option(number):
    variant, seats = [("russian-fish", 6), ("canadian-fish", 6), ("literature", 8)][number % 3]
    levels = ("hard", "medium", "easy", "hard", "random", "easy", "medium", "easy")[:seats]
    outcome = Match(rules_for(variant, seats, OPTIONS[number]), levels, 1, seed=number).play(0)
    assert outcome.end.finished
    assert not outcome.stalled


@pytest.mark.parametrize("variant", ["russian-fish", "literature"])
def test_hard_beats_easy(variant):
    match = Match(rules_for(variant, 6), ("hard", "easy") * 3, games=8, seed=1)
    results = Results(match)
    for number in range(match.games):
        results.add(match.play(number))
    assert results.score(0).mean >= 0.75


@pytest.mark.parametrize("variant", ["russian-fish", "literature", "canadian-fish"])
def test_a_game_of_timeouts_ends_and_guesses_only_when_forced(variant):
    rules, random = rules_for(variant, 6), Random(4)
    game = Game(rules, shuffled_deal(rules, random))
    while not game.state.finished:
        view, events = game.seen_by(game.state.turn)
        action = bots.safe_action(view, events, random)
        is_forced = not any(view.counts[seat] for seat in rules.opponents(view.seat))
        index = game.play(action)
        if isinstance(action, Claim) and not is_forced:
            assert game.events[index].outcome == "right"
    assert game.state.idle_asks < STALL_LIMIT


@pytest.mark.parametrize("variant", ["russian-fish", "canadian-fish"])
def test_every_level_has_a_legal_move_in_positions_that_people_leave(variant):
    for move, game in enumerate(careless_game(rules_for(variant, 6), seed=8, claim_every=6)):
        seen, state, events = game.seen_by(game.state.turn), game.state, game.events
        for action in (
            bots.choose_action(bots.LEVELS[move % 3], *seen, Random(move)),
            bots.fallback_action(seen[0], Random(move)),
        ):
            game.play(action)
            assert game.state != state
            game.state, game.events = state, events


def test_a_move_depends_only_on_the_arguments():
    match = Match(rules_for("canadian-fish", 6), bots.LEVELS * 2, games=2, seed=3)
    first = match.play(0).replay
    assert match.play(1).replay != first
    assert match.play(0).replay == first
