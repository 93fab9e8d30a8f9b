"""Each opinion, and its absence after a sound move from the same position. Ann moves last.

That the better moves do win more is shown by `benchmarks.review`.
"""

from random import Random

import pytest

from games.engine import (
    Replay,
    action_from_json,
    apply,
    rules_for,
    shuffled_deal,
    start,
    view_of,
    visible_events,
)
from games.review import Sight, hint, review_game, with_names
from games.review.perspective import Perspective
from tests.review.games import NAMES, constructed, opinion_of, reviewed


def low_clubs(last_holder):
    return f"0 claims 2C:0 3C:0 4C:0 5C:0 6C:0 7C:{last_holder}"


# A position is a game, its hands, the moves so far, and the top of the pond.
DI_WANTS_LOW_DIAMONDS = (
    "russian-fish",
    ["9C TC 9H TH 9S TS 2S 3S", "2D 6D 2C 3C", "2H 3H JH", "3D 4D 5D 7D", "4C 5C QC", "6C 7C KC"],
    [
        *("3>2 2D", "2>3 9H", "3>4 2D", "4>3 9H", "3>2 6D", "2>3 TH", "3>4 6D"),
        *("4>1 7C", "1>0 5C", "0>1 2D", "0>1 6D"),
    ],
    "",
)
ANN_HIDES_LOW_DIAMONDS = (
    "literature",
    ["2D 6D 7D 9C TC JC QC KC", "2C 3C 5D", "2H 3H JH", "3D 4D", "4C 5C", "6C 7C AC"],
    ["3>2 2D", "2>3 QH", "3>4 6D", "4>1 7C", "1>0 5C", "0>1 AC", "1>0 4C"],
    "",
)
CY_NEEDS_THE_SEVEN = (
    "literature",
    ["2C 3C 4C 5C 9H 9S 9D 2D", "TH", "6C 2H", "3H TS QH", "4H", "5H 7C"],
    ["2>1 7C", "1>2 JH", "2>3 7C", "3>0 KH"],
    "",
)
CY_HAS_A_KING = (
    "authors",
    ["KC KD 2C 3C 2H", "2D 3D 4H", "KH 4D 5D", "KS 4C"],
    ["0>3 KH", "3>2 4H", "2>1 KC", "1>0 4D"],
    "",
)
THREE_KINGS = ("authors", ["KC KD KH 2C 3C", "2D 3D", "4D", "KS 4C"], [], "")
THE_LAST_KING = (
    "go-fish",
    ["KC KD KH 2C 3C 4C", "5C 5D 6C 7C 8C 9C", "KS 5H TC JC QC AC"],
    ["2>1 K"],
    "2D 3D",
)
KINGS_IN_THE_POND = (
    "go-fish",
    ["KC 2C 2H 3C 4C 6D", "KS 5C 5D 7C 8C 9C", "5H TC JC QC AC 7D"],
    ["1>2 K", "2>1 A"],
    "2D 3D",
)
FIVE_LOW_CLUBS = ("russian-fish", ["2C 3C 4C 5C 6C 9C", "TC", "7C JC", "QC", "KC", "AC"], [], "")
ED_LACKS_THE_SEVEN = (
    *FIVE_LOW_CLUBS[:2],
    ["4>1 7C", "1>4 9C", "4>3 7C", "3>4 9C", "4>5 7C", "5>0 JC"],
    "",
)
SIX_LOW_CLUBS = ("russian-fish", ["2C 3C 4C 5C 6C 7C", "TC", "JC", "QC", "KC", "AC"], [], "")


def after(position, move):
    variant, hands, moves, pond = position
    return reviewed(variant, hands, [*moves, move], pond)


def hint_at(position):
    variant, hands, moves, pond = position
    advice = hint(Perspective(constructed(variant, hands, moves, pond), 0).at(len(moves)))
    return with_names(f"{advice['advice']} {advice['reason']}", NAMES)


LAPSES = {
    "dangerous_turn": (
        *(DI_WANTS_LOW_DIAMONDS, "0>3 JS", "0>5 JS"),
        "A miss gives the turn to Di, who knows that Ann has the 2 of diamonds and the 6 of "
        "diamonds. Di had made 4 asks for the low diamonds",
    ),
    "set_given_away": (
        *(ANN_HIDES_LOW_DIAMONDS, "0>5 3D", "0>5 AC"),
        "Ann was hiding 3 of the low diamonds, and this ask told everyone where to look. Di had",
    ),
    "partner_ignored": (
        *(CY_NEEDS_THE_SEVEN, "0>1 3D", "0>5 7C"),
        "Cy, a partner, had made 2 asks for the low clubs, the last at move 3. It was better to "
        "ask Flo for the 7 of clubs, with a chance of 50%.",
    ),
    "likely_card_missed": (CY_HAS_A_KING, "0>1 2S", "0>2 KH", "Cy had asked for the kings"),
    "rank_given_away": (THREE_KINGS, "0>1 KS", "0>1 2H", "Ann was hiding 3 of the kings"),
    "sure_card_left": (THE_LAST_KING, "0>1 4", "0>2 K", "Cy was sure to have a king, as move 1"),
    "early_claim": (
        *(FIVE_LOW_CLUBS, low_clubs(2), "0>1 7C"),
        "This claim hung on Cy having the 7 of clubs, and the chance was only 20%. It was better",
    ),
    "misnamed_claim": (
        *(ED_LACKS_THE_SEVEN, low_clubs(4), low_clubs(2)),
        "This claim hung on Ed having the 7 of clubs",
    ),
    "late_claim": (
        *(SIX_LOW_CLUBS, "0>1 JC", low_clubs(0)),
        "Ann could have claimed the low clubs for certain. A miss gives Ben the turn",
    ),
}


@pytest.mark.parametrize("kind", LAPSES)
def test_a_lapse_has_a_reason_and_a_better_move_and_a_sound_move_has_neither(kind):
    position, poor, sound, reason = LAPSES[kind]
    review = after(position, poor)
    said, text = opinion_of(review)
    assert (said, text[: len(reason)]) == (kind, reason)
    last = review["moves"][-1]
    assert last["cost"] > 0
    assert last["move"] in review["players"][0]["moments"]
    variant, hands, moves, pond = position
    apply(constructed(variant, hands, moves, pond).final_state(), action_from_json(last["better"]))

    last = after(position, sound)["moves"][-1]
    assert (last["better"], last["cost"]) == (None, 0)
    assert all(remark["tone"] != "lapse" for remark in last["remarks"])


def test_taking_a_sure_card_is_never_a_lapse():
    assert after(KINGS_IN_THE_POND, "0>1 K")["moves"][-1]["better"] is None


def test_a_set_that_nobody_can_take_may_wait():
    hands = ["2C 3C 4C 5C 6C 7C 9C", *SIX_LOW_CLUBS[1][1:]]
    assert opinion_of(reviewed("literature", hands, ["0>1 JC"])) is None


def test_a_hit_read_from_the_table_is_a_good_read_and_a_blind_one_is_not():
    kind, text = opinion_of(after(DI_WANTS_LOW_DIAMONDS, "0>3 3D"))
    assert kind == "good_read"
    assert text.startswith("Di had made 4 asks for the low diamonds, the last at move 7. That")
    assert opinion_of(after(FIVE_LOW_CLUBS, "0>1 TC")) is None


def test_keeping_the_turn_from_someone_dangerous_is_praised():
    hands = ["7D 9C TC 9H TH 9S TS 2S", "2D 6D 2C 3C", "2H 3H JH", "3D 4D 5D", "4C 5C", "6C 7C"]
    moves = ["3>2 2D", "2>3 9H", "3>4 6D", "4>1 7C", "1>0 5C", "0>1 2D", "0>1 6D"]
    assert opinion_of(reviewed("literature", hands, [*moves, "0>5 QS"])) == (
        "safe_ask",
        "Ann kept the turn away from Di, who knew that Ann had the 2 of diamonds and the 6 of "
        "diamonds.",
    )
    assert opinion_of(reviewed("literature", hands, ["0>5 QS"])) is None


def test_memory_is_praised_only_for_an_old_move():
    hands = ["2C 9C", "TC", "JC", "QC", "KC", "AC"]
    waiting = ["1>2 QC", "2>1 KC"] * 5

    def taken_back(moves):
        return opinion_of(reviewed("russian-fish", hands, ["1>0 2C", *moves, "1>0 AC", "0>1 2C"]))

    assert taken_back(waiting)[1] == "Ann remembered from move 1 that Ben had the 2 of clubs."
    assert taken_back([]) is None


def test_the_coach_gives_the_reasons_that_the_review_does():
    assert "Keep the turn from Di, who knows that you have the 2" in hint_at(DI_WANTS_LOW_DIAMONDS)
    assert "tells everyone where the kings are." in hint_at(KINGS_IN_THE_POND)
    assert hint_at(ED_LACKS_THE_SEVEN).startswith("Claim the low clubs. Cy has the 7 of clubs.")


def test_the_chart_follows_the_cards_and_not_only_the_score():
    holding_a_set = after(SIX_LOW_CLUBS, low_clubs(0))
    thrown_away = after(SIX_LOW_CLUBS, low_clubs(2))
    won, lost = (review["moves"][0]["win_chance"][0] for review in (holding_a_set, thrown_away))
    assert lost < 0.5 < holding_a_set["win_chance"][0]
    assert won - lost > 0.2


@pytest.mark.parametrize(("variant", "seats"), [("literature", 4), ("happy-families", 3)])
def test_whoever_follows_the_coach_finishes_the_game_and_is_never_faulted(variant, seats):
    rules = rules_for(variant, seats)
    deal = shuffled_deal(rules, Random(1))
    (state, events), actions = start(rules, deal), []
    while not state.finished:
        sight = Sight(view_of(state, state.turn), visible_events(events, state.turn))
        actions.append(action_from_json(hint(sight)["action"]))
        state, new = apply(state, actions[-1])
        events += new
    assert events[-1].reason != "stalled"
    review = review_game(Replay(rules, deal, tuple(actions)))
    assert not any(move["better"] for move in review["moves"])
    assert min(player["accuracy"] or 100 for player in review["players"]) >= 90
