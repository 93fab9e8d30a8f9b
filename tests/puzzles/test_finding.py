from dataclasses import replace
from random import Random

import pytest

from benchmarks.brute_force.puzzles import agrees
from games import engine
from games.common.identities import BOT_NAMES
from games.engine import Ask, Claim, rules_for
from games.puzzles import lesson, stock, wording
from games.puzzles.finding import find_mistakes, find_puzzles
from games.puzzles.solving import SOLVERS


def sample_of_the_stock(each_kind):
    puzzles = [(game["replay"], puzzle) for game in stock.read() for puzzle in game["puzzles"]]
    for kind in SOLVERS:
        for written, puzzle in Random(1).sample(
            [p for p in puzzles if p[1]["kind"] == kind], each_kind
        ):
            yield engine.replay_from_json(written), puzzle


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
    assert all(agrees(replay, puzzle) for puzzle in puzzles)


def test_brute_force_notices_an_answer_too_few_or_too_many():
    for replay, puzzle in sample_of_the_stock(1):
        right = puzzle["solutions"]
        assert not agrees(replay, puzzle | {"solutions": right[1:]})
        extra = {"seat": right[0]["seat"], "type": "pass", "target": 0}
        assert not agrees(replay, puzzle | {"solutions": [*right, extra]})


def test_every_proof_in_the_stock_has_words_and_lies_within_its_stretch():
    for game in stock.read():
        written = game["replay"]
        rules = rules_for(written["variant"], len(written["hands"]))
        for puzzle in game["puzzles"]:
            moves = [step["move"] for step in puzzle["proofs"][0] if step["move"]]
            assert puzzle["start"] < min(moves) <= max(moves) <= puzzle["position"]
            says = [each for proof in puzzle["proofs"] for step in proof for each in step["says"]]
            assert all(wording.in_words(each, rules, BOT_NAMES) for each in says)


def test_each_step_of_the_lesson_has_one_answer_which_the_game_then_plays():
    for chapter in lesson.CHAPTERS:
        puzzle = lesson.puzzle_of(chapter)
        (solution,) = map(engine.action_from_json, puzzle["solutions"])
        assert lesson.GAME.actions[chapter.position :][:1] in ((solution,), ())
        assert chapter.kind == lesson.TOLD or agrees(lesson.GAME, puzzle)
        assert all(step["move"] > chapter.start for step in puzzle["proofs"][0] if step["move"])


def test_a_proof_by_elimination_cites_each_miss():
    proof = lesson.puzzle_of(lesson.CHAPTERS[4])["proofs"][0]
    assert [step["move"] for step in proof] == [7, 8, 9, 10, None, None]
    assert proof[0]["says"] == [{"code": "had_not", "player": 1, "wanted": "QS"}]


@pytest.mark.parametrize(
    ("position", "played", "kinds"),
    [
        (4, Ask(0, 1, card="AS"), ["sure_card"]),
        (4, Ask(0, 1, card="7H"), []),
        (4, Ask(0, 1, card="3C"), []),  # a guess, but it hits
        (1, Ask(0, 1, card="AS"), []),  # a miss, but nothing was sure
        (24, Claim.of(0, dict.fromkeys(["9S", "TS", "JS", "QS", "KS", "AS"], 0)), ["claim"]),
    ],
)
def test_a_mistake_is_a_move_that_failed_when_another_was_proved(position, played, kinds):
    replay = replace(lesson.GAME, actions=(*lesson.GAME.actions[:position], played))
    assert [puzzle["kind"] for puzzle in find_mistakes(replay, {position})] == kinds
    assert find_mistakes(replay, set()) == []
