import json

import pytest

from games.engine import Ask, Claim, action_from_json, apply
from games.review import assemble, judge_seat, named, review_game, wording
from tests.review.games import NAMES, constructed, played, reviewed

GAMES = [
    ("go-fish", 2, {}),
    ("go-fish", 4, {"book": 2, "extra_turn": False}),
    ("go-fish", 6, {"ask": "card"}),
    ("happy-families", 3, {}),
    ("literature", 6, {}),
    ("literature", 4, {"play_out": True, "bluff": True}),
    ("canadian-fish", 6, {}),
]


@pytest.mark.parametrize(("variant", "seats", "options"), GAMES)
def test_a_review_adds_up(variant, seats, options):
    replay = played(variant, seats, **options)
    review = named(review_game(replay), NAMES)
    assert json.loads(json.dumps(review)) == review
    assert [move["seat"] for move in review["moves"]] == [a.seat for a in replay.actions]
    assert review["moves"][-1]["scores"] == list(replay.final_state().scores)
    end = replay.final_state()
    assert {replay.rules.side(seat) for seat in end.winners} == {
        side for side, chance in enumerate(review["moves"][-1]["win_chance"]) if chance
    }
    for move, action, before in zip(review["moves"], replay.actions, replay.steps(), strict=False):
        assert sum(move["win_chance"]) == pytest.approx(1, abs=0.01)
        assert (move["better"] is None) == (move["cost"] == 0)
        if move["better"]:
            apply(before.state, better := action_from_json(move["better"]))
            assert better != action
            assert (better.seat, move["remarks"][0]["tone"]) == (action.seat, "lapse")
        assert all(action.seat in remark["reveals"] for remark in move["remarks"])
        for proved in (None, 0, 1):
            assert (move["likely"] == proved) == (move["chance"] == proved)
        assert (move["chance"] is not None) == isinstance(action, Ask | Claim)
        if move["chance"] in (0, 1):
            assert move["success"] == bool(move["chance"])
        assert not any("{" in remark["text"] for remark in move["remarks"])
    for player in review["players"]:
        asks = [m for m in review["moves"] if (m["seat"], m["type"]) == (player["seat"], "ask")]
        assert (player["asks"], player["hits"]) == (len(asks), sum(m["success"] for m in asks))
        assert player["luck"] == pytest.approx(
            sum(m["success"] - m["chance"] for m in asks), abs=0.1
        )
        assert player["sure_taken"] == sum(m["chance"] == 1 for m in asks) <= player["sure_offered"]
        moments = [review["moves"][move - 1] for move in player["moments"]]
        assert all(move["seat"] == player["seat"] and move["remarks"] for move in moments)
    assert any(move["better"] for move in review["moves"])
    assert max(len(player["moments"]) for player in review["players"]) == 3


def test_luck_is_a_moment_only_for_a_player_with_no_other():
    hands = ["2C", "3C 4C 5C 6C 7C 9C TC JC", "QC", "KC", "AC", "2D"]
    hits = ["0>1 3C", "0>1 4C", "0>1 5C", "0>1 6C"]
    review = reviewed("russian-fish", hands, [*hits, "0>1 KC", "1>0 AC", "0>1 KC"])
    moments = review["players"][0]["moments"]
    kinds = [review["moves"][move - 1]["remarks"][0]["kind"] for move in moments]
    assert kinds == ["hopeless_ask"]
    review = reviewed("russian-fish", hands, hits[:1])
    assert review["players"][0]["moments"] == [1]
    assert review["moves"][0]["remarks"][0]["kind"] == "lucky_hit"


def test_moves_made_for_a_player_are_not_held_against_them():
    hands = ["2C", "3C", "4C", "5C", "6C", "7C"]
    replay = constructed("russian-fish", hands, ["0>1 7C", "1>0 4C", "0>1 7C"])
    review = assemble(replay, [judge_seat(replay, seat, {3}) for seat in range(6)])
    assert review["moves"][2]["chance"] == 0
    assert review["moves"][2]["remarks"] == []
    assert review["moves"][2]["better"] is None
    assert (review["players"][0]["asks"], review["players"][0]["accuracy"]) == (1, None)


def test_a_game_with_no_moves_has_an_empty_review():
    review = reviewed("go-fish", ["", ""], [])
    assert review["moves"] == []
    assert [player["moments"] for player in review["players"]] == [[], []]


def test_a_name_that_looks_like_a_placeholder_stays_as_it_is():
    assert wording.with_names("{0} asked {1}", ["{1}", r"\1"]) == r"{1} asked \1"


@pytest.mark.parametrize(
    ("chance", "words"), [(0.4, "40%"), (0.001, "under 1%"), (0.999, "over 99%"), (1, "100%")]
)
def test_a_doubt_never_reads_as_a_certainty(chance, words):
    assert wording.percent(chance) == words
