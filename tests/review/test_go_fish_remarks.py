from tests.review.games import remarks_on, reviewed

THREE = ["KC KD KH 2C 3C 4C", "5C 5D 6C 7C 8C 9C", "KS 5H TC JC QC AC"]
POND = "2D 3D 4D 6D 7D 8D"
# Cy's ask shows a king, and Ann holds the other three.
CY_SHOWS_A_KING = "2>1 K"


def test_an_ask_that_could_not_succeed_names_the_proof_and_a_useful_ask():
    review = reviewed("go-fish", THREE, [CY_SHOWS_A_KING, "0>1 K"], POND)
    remark = remarks_on(review, 2)["hopeless_ask"]
    assert remark["tone"] == "lapse"
    assert remark["since"] == 1
    assert remark["cell"] == {"subject": "K", "seat": 1}
    assert remark["text"] == (
        "Ben could not have a king, as move 1 showed. Asking Cy for kings was sure to work."
    )
    assert review["moves"][1]["chance"] == 0


def test_a_miss_that_could_have_hit_is_no_lapse():
    review = reviewed("go-fish", THREE, ["0>1 K"], POND)
    assert 0 < review["moves"][0]["chance"] < 1
    assert remarks_on(review, 1) == {}


def test_a_draw_makes_an_old_miss_worth_asking_again():
    review = reviewed("go-fish", THREE, ["0>1 2", "1>0 9", "2>0 A", "0>1 2"], "7D 3D 4D")
    assert review["moves"][3]["chance"] > 0
    assert remarks_on(review, 4) == {}


def test_fishing_again_for_a_rank_already_given_away_is_noted_but_is_no_lapse():
    hands = ["2C 2D 3C 4C 5C 6C 7C", "8C 9C TC JC QC KC AC"]
    remark = remarks_on(reviewed("go-fish", hands, ["0>1 2", "0>1 2"], "2H"), 2)["forced_miss"]
    assert remark["tone"] == "note"
    assert "draws from the pond" in remark["text"]


def test_a_hopeless_ask_is_no_lapse_when_there_was_no_other():
    # Ann is left with nothing but 2s, and a lucky draw makes her ask Ben for them again.
    hands = ["2C 2D 3C 3D 3H 3S 4C", "4D 4H 4S 5C 6C 7C 8C"]
    review = reviewed("go-fish", hands, ["0>1 4", "0>1 2", "0>1 2"], "2H")
    assert {kind: r["tone"] for kind, r in remarks_on(review, 3).items()} == {"forced_miss": "note"}


def test_a_sure_card_passed_over_and_then_lost():
    review = reviewed("go-fish", THREE, [CY_SHOWS_A_KING, "0>1 4", "1>0 9", "2>0 K"], POND)
    remark = remarks_on(review, 2)["sure_card_lost"]
    assert remark["tone"] == "lapse"
    assert [each["text"] for each in review["moves"][1]["remarks"]] == [
        "Cy was sure to have a king, as move 1 showed. That could have finished the kings in this "
        "turn.",
        "Cy put down the kings at move 4.",
    ]
    ann = review["players"][0]
    assert (ann["sure_offered"], ann["sure_taken"], ann["memory"]) == (1, 0, 0)


def test_a_sure_card_that_is_fetched_later_was_not_lost():
    moves = [CY_SHOWS_A_KING, "0>1 4", "1>0 9", "2>0 A", "0>2 K"]
    review = reviewed("go-fish", THREE, moves, POND)
    assert remarks_on(review, 2) == {}
    ann = review["players"][0]
    assert (ann["sure_offered"], ann["sure_taken"], ann["memory"]) == (2, 1, 0.5)


def test_a_sure_card_still_there_at_the_end_counts_for_each_lapse_and_is_not_called_lost():
    moves = [CY_SHOWS_A_KING, "0>1 4", "1>0 9", "2>0 A", "0>1 3"]
    review = reviewed("go-fish", THREE, moves, POND)
    assert remarks_on(review, 2) == remarks_on(review, 5) == {}
    assert review["players"][0]["sure_offered"] == review["players"][0]["lapses"]["listening"] == 2


def test_a_card_that_nothing_gave_away_was_never_on_offer():
    review = reviewed("go-fish", THREE, ["0>1 4", "1>0 9", "2>0 K"], POND)
    assert remarks_on(review, 1) == {}
    assert review["players"][0]["memory"] is None


def test_remembering_one_ask_is_memory_and_not_a_deduction():
    review = reviewed("go-fish", THREE, [CY_SHOWS_A_KING, "0>2 K"], POND)
    assert review["moves"][1]["chance"] == 1
    assert remarks_on(review, 2) == {}


def test_ruling_out_everyone_else_is_a_fine_deduction():
    hands = ["KC 2C 3C", "2D 3D", "KD 4D", "KH KS 4C"]
    review = reviewed("authors", hands, ["2>1 KH", "1>3 2C", "3>0 4D", "0>3 KH"])
    assert remarks_on(review, 4) == {}  # one ask said it all: neither Cy nor Ben has it
    review = reviewed(
        "authors", hands, ["0>1 KH", "1>2 2C", "2>0 4C", "0>2 KH", "2>0 4H", "0>3 KH"]
    )
    remark = remarks_on(review, 6)["deduction"]
    assert remark["tone"] == "good"
    assert remark["text"] == "Put together, moves 1 and 4 prove that Di had the king of hearts."


def test_with_pairs_a_sure_card_is_lost_only_when_its_own_pair_goes_down():
    hands = ["KC 2C 3C 4C 5C 6C", "KD 7C 8C 9C TC JC", "QC AC 2D 3D 4D 5D"]
    moves = ["1>2 K", "2>1 Q", "0>2 6", "1>2 7", "2>1 A"]
    # Cy draws the other two kings and lays them; Ben's king is still there to be had.
    review = reviewed("go-fish", hands, moves, "6H KH 8D QD KS", book=2)
    assert "sure_card_lost" not in remarks_on(review, 3)
    review = reviewed("go-fish", hands, moves[:4], "6H 9D 8D KS", book=2)
    assert "Ben put down the kings at move 4" in remarks_on(review, 3)["sure_card_lost"]["text"]
