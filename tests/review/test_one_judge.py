"""The coach, the review, the memory figure and the puzzles agree, in every variant."""

from functools import cache
from random import Random

import pytest

from benchmarks.review.hints import faults_in, obedient_game
from games.engine import VARIANTS, Ask, Replay, action_from_json, rules_for
from games.puzzles import choosing, course
from games.puzzles.finding import (
    MOST_MISTAKES,
    find_mistakes,
    find_puzzles,
    position_in,
    positions_in,
)
from games.review import hint, review_game
from games.review.praise import praise
from games.review.themes import THEME_OF
from games.review.weights import lapse_costs
from tests.review.games import played

TABLES = [
    *((variant.name, variant.usual_seats, ()) for variant in VARIANTS.values()),
    ("go-fish", 2, ()),
    ("go-fish", 4, (("book", 2),)),
    ("go-fish", 3, (("ask", "card"),)),
    ("go-fish", 3, (("extra_turn", False),)),
    ("literature", 4, (("bluff", True),)),
]
every_table = pytest.mark.parametrize("table", TABLES, ids=str)
_MOST_MOVES = 70


@cache
def obeyed(table):
    variant, seats, options = table
    return obedient_game(rules_for(variant, seats, dict(options)), Random(1))[0]


@cache
def careless(table):
    variant, seats, options = table
    game = played(variant, seats, **dict(options))
    return Replay(game.rules, game.deal, game.actions[:_MOST_MOVES])


def hints_of(game):
    for _, at in positions_in(game, range(0, len(game.actions), 2)):
        yield at, hint(at.sight)


@every_table
def test_no_page_faults_a_hint_that_was_obeyed(table):
    assert faults_in(obeyed(table)) == []


def test_taking_a_sure_card_before_a_claim_that_empties_the_hand_costs_no_accuracy():
    game = obedient_game(rules_for("russian-fish", 6), Random(6))[0]
    judge = position_in(game, 135).judge
    assert judge.best != judge.best_ask
    assert judge.quality(judge.best) == 1


@every_table
def test_every_page_names_the_same_lapses_and_the_same_better_move(table):
    game = careless(table)
    review = review_game(game)
    lapses = {move["move"] - 1: move for move in review["moves"] if move["cost"]}
    assert lapses
    for position, at in positions_in(game, lapses):
        better = lapses[position]["better"]
        if better and better["type"] == "ask" and isinstance(at.judge.best, Ask):
            assert better == hint(at.sight)["action"]

    mistakes = find_mistakes(game, range(len(game.actions)))
    assert len(mistakes) == min(len(lapses), MOST_MISTAKES)
    for mistake in mistakes:
        assert mistake["theme"] == lapses[mistake["position"]]["remarks"][0]["theme"]
        assert (
            hint(position_in(game, mistake["position"]).sight)["action"] == mistake["solutions"][0]
        )

    for player in review["players"]:
        own = [move for move in lapses.values() if move["seat"] == player["seat"]]
        assert sum(player["lapses"].values()) == len(own)
        assert (player["work_on"] is None) == (not own)
        left = sum(move["remarks"][0]["kind"] == "sure_card_left" for move in own)
        assert player["sure_offered"] - player["sure_taken"] >= left


@every_table
def test_a_puzzle_accepts_the_hint_and_nothing_that_a_review_would_fault(table):
    game = obeyed(table)
    puzzles = find_puzzles(Replay(game.rules, game.deal, game.actions[:_MOST_MOVES]), 10)
    assert puzzles
    for puzzle in puzzles:
        at = position_in(game, puzzle["position"])
        assert hint(at.sight)["action"] in puzzle["solutions"]
        assert not any(at.judge.lapse(action_from_json(each)) for each in puzzle["solutions"])


@every_table
def test_a_hint_that_leaves_a_sure_card_says_so_with_a_reason_that_tells_the_two_apart(table):
    for at, given in hints_of(obeyed(table)):
        ask, said = at.judge.best, {each["code"]: each for each in given["says"]["reason"]}
        if not isinstance(ask, Ask):
            continue
        is_left = at.chances[ask] < 1 == max(at.chances.values())
        assert ("hint_sure_left" in said) == is_left
        if other := at.judge.passed_over(ask):
            [reason, *_] = at.facts.advantages(ask, other)
            assert reason == "safer" or reason not in at.facts.advantages(other, ask)
        assert not (is_left and at.rules.hand_size)
        if "over_harder" in said:
            assert at.chances[ask] < at.chances[other]
            assert ask.wanted != other.wanted
        if "over_quieter" in said:
            assert said["over_quieter"]["group"] != at.facts.group(ask)


@pytest.mark.parametrize("variant", ["go-fish", "authors"])
def test_the_only_legal_ask_earns_no_praise(variant):
    forced = 0
    for seed in range(8):
        game = played(variant, 3, seed)
        ending = range(len(game.actions) - 6, len(game.actions))
        for _, at in positions_in(game, ending):
            if len(at.chances) == 1:
                forced += 1
                assert praise(len(game.actions), at.judge, at.judge.best) is None
    assert forced


@every_table
def test_every_lapse_that_a_review_can_name_leads_to_a_lesson_and_to_drills(table):
    variant, seats, options = table
    for kind in lapse_costs(rules_for(variant, seats, dict(options))):
        lesson = course.lesson_for(variant, THEME_OF[kind])
        assert choosing.is_offered(lesson.variant, lesson.theme)
