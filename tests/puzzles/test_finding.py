from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from benchmarks.brute_force.explanations import follows
from benchmarks.brute_force.puzzles import agrees
from games import engine
from games.common.identities import BOT_NAMES
from games.engine import Ask, Claim, rules_for
from games.puzzles import choosing, stock, wording
from games.puzzles.course.teams import GAME
from games.puzzles.finding import MOST_STEPS, find_again, find_mistakes, find_puzzles, position_in
from games.puzzles.solving import SOLVERS


def sample_of_the_stock(each_kind):
    puzzles = [(game["replay"], puzzle) for game in stock.read() for puzzle in game["puzzles"]]
    for kind in MOST_STEPS:
        for written, puzzle in Random(1).sample(
            [p for p in puzzles if p[1]["kind"] == kind], each_kind
        ):
            yield engine.replay_from_json(written), puzzle


def test_each_theme_that_is_offered_has_fifty_puzzles():
    counts = Counter(
        (game["replay"]["variant"], puzzle["theme"])
        for game in stock.read()
        for puzzle in game["puzzles"]
    )
    assert choosing.OFFERED.keys() == engine.VARIANTS.keys()
    assert min(counts[game, t] for game, themes in choosing.OFFERED.items() for t in themes) >= 50


def test_the_stock_is_what_todays_judge_would_make():
    for replay, puzzle in sample_of_the_stock(4):
        assert find_again(replay, puzzle["position"], puzzle["kind"], own=False) == puzzle


def test_whoever_does_as_a_puzzle_asks_is_right():
    for replay, puzzle in sample_of_the_stock(10):
        asked_for = SOLVERS[puzzle["kind"]](position_in(replay, puzzle["position"]))
        assert set(asked_for) == set(map(engine.action_from_json, puzzle["solutions"]))


def test_the_facts_of_an_explanation_imply_its_answer():
    assert all(follows(replay, puzzle) for replay, puzzle in sample_of_the_stock(5))


def test_the_checker_notices_a_fact_that_is_left_out():
    def without(code, proof):
        return [step | {"says": [s for s in step["says"] if s["code"] != code]} for step in proof]

    for replay, puzzle in sample_of_the_stock(12):
        if puzzle["kind"] in ("claim", "safe_ask") and "held_one" in str(puzzle["proofs"][0]):
            lacking = [without("held_one", proof) for proof in puzzle["proofs"]]
            assert not follows(replay, puzzle | {"proofs": lacking})
            return
    pytest.fail("No proof rested on the rule that an asker holds a card of the set.")


def test_brute_force_agrees_with_a_sample_of_the_stock():
    assert all(agrees(replay, puzzle) for replay, puzzle in sample_of_the_stock(5))


@pytest.mark.parametrize(
    "rules",
    [
        rules_for("go-fish", 3, {"ask": "card"}),
        rules_for("go-fish", 4, {"book": 2}),
        rules_for("go-fish", 6),
        rules_for("literature", 4, {"bluff": True}),
    ],
    ids=["exact card", "pairs", "six", "bluffs"],
)
def test_brute_force_agrees_under_house_rules(rules):
    replay = stock.bot_game(rules, seed=3)
    puzzles = find_puzzles(replay, 3)
    assert puzzles
    assert all(agrees(replay, puzzle) and follows(replay, puzzle) for puzzle in puzzles)


def test_brute_force_notices_an_answer_too_few_or_too_many():
    for replay, puzzle in sample_of_the_stock(1):
        right = puzzle["solutions"]
        if puzzle["kind"] in ("sure_card", "claim"):
            assert not agrees(replay, puzzle | {"solutions": right[1:]})
            extra = {"seat": right[0]["seat"], "type": "pass", "target": 0}
            assert not agrees(replay, puzzle | {"solutions": [*right, extra]})
        else:  # Their answers rest on chances: all that can be searched is whether one could hit.
            opposite = "likely_ask" if puzzle["kind"] == "signal" else "signal"
            assert not agrees(replay, puzzle | {"kind": opposite})


def test_every_proof_in_the_stock_has_words_and_lies_within_its_stretch():
    for game in stock.read():
        for puzzle in game["puzzles"]:
            moves = [step["move"] for step in puzzle["proofs"][0] if step["move"]]
            assert all(puzzle["start"] < move <= puzzle["position"] for move in moves)
            steps = (step for proof in puzzle["proofs"] for step in proof)
            assert all(wording.in_words(step["says"], BOT_NAMES) for step in steps)


@pytest.mark.parametrize(
    ("position", "played", "kinds"),
    [
        (4, Ask(0, 1, card="AS"), ["sure_card"]),
        (4, Ask(0, 1, card="3C"), ["sure_card"]),  # A guess that hits is still a lapse.
        (4, Ask(0, 1, card="7H"), []),
        (1, Ask(0, 1, card="7H"), []),  # a miss, but nothing was better
        (24, Claim.of(0, dict.fromkeys(["9S", "TS", "JS", "QS", "KS", "AS"], 0)), ["claim"]),
    ],
)
def test_a_mistake_is_a_lapse_of_the_reviews_and_says_what_was_played(position, played, kinds):
    replay = replace(GAME, actions=(*GAME.actions[:position], played))
    mistakes = find_mistakes(replay, {position})
    assert [puzzle["kind"] for puzzle in mistakes] == kinds
    assert all(each["proofs"][0][0]["says"][0]["code"].startswith("played_") for each in mistakes)
    assert find_mistakes(replay, set()) == []
