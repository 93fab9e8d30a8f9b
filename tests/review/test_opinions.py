"""Each opinion, and its absence after a sound move from the same position. Ann moves last.

That the better moves do win more is shown by `benchmarks.review`.
"""

import pytest

from games.engine import action_from_json, apply, replay_from_json
from games.puzzles import stock
from games.puzzles.finding import position_in
from games.review import hint, with_names
from games.review.perspective import Perspective
from games.review.praise import praise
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
    "set_given_away": (
        *(ANN_HIDES_LOW_DIAMONDS, "0>5 3D", "0>5 AC"),
        "Ann was hiding 3 of the low diamonds, and this ask told everyone where to look. Di had",
    ),
    "partner_ignored": (
        *(CY_NEEDS_THE_SEVEN, "0>1 3D", "0>5 7C"),
        "Cy, a partner, had made 2 asks for the low clubs, the last at move 3. It was better to "
        "ask Flo for the 7 of clubs, with a chance of 47%.",
    ),
    "likely_card_missed": (CY_HAS_A_KING, "0>1 2S", "0>2 KH", "Cy had asked for the kings"),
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


def positions(variant, theme):
    """The judge seldom has these opinions in an opening, so they come from the stock's games."""
    for game in stock.read():
        for puzzle in game["puzzles"]:
            if (game["replay"]["variant"], puzzle["theme"]) == (variant, theme):
                yield position_in(replay_from_json(game["replay"]), puzzle["position"]).judge


@pytest.mark.parametrize(
    ("variant", "theme", "kind", "opening"),
    [
        ("literature", "turn", "dangerous_turn", "turn_to_knower"),
        ("authors", "hiding", "rank_given_away", "gave_away"),
    ],
)
def test_a_lapse_of_strategy_is_true_of_the_move_and_not_of_the_better(
    variant, theme, kind, opening
):
    faulted = (
        (judge, ask, lapse)
        for judge in positions(variant, theme)
        for ask in judge.tempting
        if (lapse := judge.lapse(ask)) and lapse.kind == kind
    )
    judge, ask, lapse = next(faulted)
    assert lapse.says[0]["code"] == opening
    harm = judge.facts.reveals if theme == "hiding" else judge.facts.dangers
    assert harm(ask)
    assert not harm(lapse.better)


def test_keeping_the_turn_from_someone_dangerous_is_praised_and_is_what_the_coach_says():
    for judge in positions("literature", "turn"):
        if (remark := praise(1, judge, judge.best)) and remark.kind == "safe_ask":
            break
    assert remark.says[0]["player"] != judge.best.target
    assert f"Keep the turn from {{{remark.says[0]['player']}}}" in hint(judge.sight)["reason"]


def test_memory_is_praised_only_for_an_old_move():
    hands = ["2C 9C", "TC", "JC", "QC", "KC", "AC"]
    waiting = ["1>2 QC", "2>1 KC"] * 5

    def taken_back(moves):
        return opinion_of(reviewed("russian-fish", hands, ["1>0 2C", *moves, "1>0 AC", "0>1 2C"]))

    assert taken_back(waiting)[1] == "Ann remembered from move 1 that Ben had the 2 of clubs."
    assert taken_back([]) is None


def test_the_coach_gives_the_reasons_that_the_review_does():
    assert "Di has made 4 asks for the low diamonds." in hint_at(DI_WANTS_LOW_DIAMONDS)
    assert hint_at(ED_LACKS_THE_SEVEN).startswith("Claim the low clubs. Cy has the 7 of clubs.")


def test_where_the_coach_leaves_a_sure_card_it_says_so_and_why():
    hands = ["2C 9C", "3C 4C 5C 6C 7C TC", "JC", "QC", "KC", "AC"]
    assert hint_at(("russian-fish", hands, ["1>0 2C", "1>0 JC"], "")).endswith(
        "Ben is sure to have the 2 of clubs, but leave that for now. Everyone knows where that "
        "card is, so either team can take it on any turn. This ask looks for one that is still "
        "hidden."
    )


def test_show_me_opens_on_the_square_that_the_text_names():
    [lapse, _guess] = after(FIVE_LOW_CLUBS, low_clubs(2))["moves"][-1]["remarks"]
    assert "hung on Cy having the 7 of clubs" in lapse["text"]
    assert lapse["cell"] == {"subject": "7C", "seat": 2}


def test_the_chart_follows_the_cards_and_not_only_the_score():
    holding_a_set = after(SIX_LOW_CLUBS, low_clubs(0))
    thrown_away = after(SIX_LOW_CLUBS, low_clubs(2))
    won, lost = (review["moves"][0]["win_chance"][0] for review in (holding_a_set, thrown_away))
    assert lost < 0.5 < holding_a_set["win_chance"][0]
    assert won - lost > 0.2
