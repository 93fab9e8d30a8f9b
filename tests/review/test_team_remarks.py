"""Ann, Cy and Ed play Ben, Di and Flo. Everyone has a high club, to make a harmless miss with."""

from tests.review.games import remarks_on, reviewed


def hands(*low_clubs):
    spare = ("9C", "TC", "JC", "QC", "KC", "AC")
    return [f"{cards} {high}" for cards, high in zip(low_clubs, spare, strict=True)]


ONE_SHORT = hands("2C 3C 4C 5C 6C", "", "", "", "", "7C")
AT_A_TEAMMATE = hands("2C 3C 4C 5C", "", "6C", "", "7C", "")
ANN_HAS_ONE = hands("2C", "3C 4C 5C 6C 7C", "", "", "", "")
BEN_CLAIMS = "1 claims 2C:1 3C:1 4C:1 5C:1 6C:1 7C:1"


def test_asking_again_where_the_answer_was_no_is_a_lapse():
    review = reviewed("russian-fish", ONE_SHORT, ["0>1 7C", "1>0 JC", "0>1 7C"])
    remark = remarks_on(review, 3)["hopeless_ask"]
    assert remark["text"].startswith("Ben could not have the 7 of clubs, as move 1 showed. It was")
    assert remarks_on(review, 1) == remarks_on(review, 2) == {}


def test_what_an_ask_implies_depends_on_the_rules_and_not_on_habits():
    both = hands("2C", "3C", "", "", "", "7C")
    moves = ["1>0 7C", "0>1 7C"]  # Ben asked for it himself, which is no proof if he may bluff.
    assert "hopeless_ask" in remarks_on(reviewed("literature", both, moves), 2)
    assert remarks_on(reviewed("russian-fish", both, moves), 2) == {}


def test_a_bluff_is_no_lapse_even_with_a_sure_card_going_begging():
    review = reviewed("russian-fish", ANN_HAS_ONE, ["1>0 2C", "1>0 JC", "0>1 9C", BEN_CLAIMS])
    assert {kind: r["tone"] for kind, r in remarks_on(review, 3).items()} == {"bluff": "note"}
    assert review["players"][0]["sure_offered"] == 0


CY_TRIES_EVERYONE = ["2>1 7C", "1>2 9C", "2>3 7C", "3>2 9C", "2>5 7C", "5>0 JC"]


def test_asking_for_a_card_that_only_a_teammate_can_have_is_a_signal():
    review = reviewed("russian-fish", AT_A_TEAMMATE, [*CY_TRIES_EVERYONE, "0>1 7C"])
    assert review["moves"][6]["chance"] == 0
    assert {kind: r["tone"] for kind, r in remarks_on(review, 7).items()} == {"signal": "note"}


def test_the_same_signal_twice_says_nothing_new():
    moves = [*CY_TRIES_EVERYONE, "0>1 7C", "1>0 KC", "0>1 7C"]
    assert set(remarks_on(reviewed("russian-fish", AT_A_TEAMMATE, moves), 9)) == {"hopeless_ask"}


def test_it_is_no_signal_if_another_opponent_might_have_had_the_card():
    review = reviewed("russian-fish", AT_A_TEAMMATE, ["2>1 7C", "1>0 JC", "0>1 7C"])
    assert set(remarks_on(review, 3)) == {"hopeless_ask"}


def test_showing_a_hand_in_a_set_that_the_team_already_holds_is_a_signal():
    split = hands("2C", "3C", "4C 5C 6C", "", "7C", "")
    moves = ["2>1 3C"]
    for card in ("4C", "5C", "6C", "7C"):  # Cy rules these out at every opponent.
        moves += [step for seat in (1, 3, 5) for step in (f"2>{seat} {card}", f"{seat}>2 9C")]
    moves[-1:] = ["5>0 JC", "0>1 3C"]  # Everyone saw the 3 go to Cy.
    assert set(remarks_on(reviewed("russian-fish", split, moves), len(moves))) == {"signal"}


def test_a_sure_card_that_the_coach_would_leave_is_not_held_against_anyone():
    review = reviewed("russian-fish", ANN_HAS_ONE, ["1>0 2C", "1>0 JC", "0>1 QC", BEN_CLAIMS])
    assert remarks_on(review, 3) == {}
    assert review["players"][0]["sure_offered"] == 0


def test_a_card_not_taken_back_is_lost_with_its_set():
    taken = [f"1>0 {rank}C" for rank in "23456"]
    moves = ["0>5 7C", "0>1 JC", "1>0 7C", "1>0 QC", "0>1 KC"]
    review = reviewed("russian-fish", ONE_SHORT, [*moves, *taken, BEN_CLAIMS])
    assert remarks_on(review, 5)["sure_card_lost"]["text"] == (
        "The other team won the low clubs at move 11."
    )


def test_a_sure_card_that_a_teammate_fetches_was_not_lost():
    moves = ["1>0 2C", "1>0 JC", "0>1 QC", "1>2 KC", "2>1 2C", "2>1 AC", "1>2 2C", BEN_CLAIMS]
    review = reviewed("russian-fish", ANN_HAS_ONE, moves)
    assert remarks_on(review, 3) == {}
    assert [player["sure_offered"] for player in review["players"][:3]] == [0, 1, 1]


def claim(seat, *holders):
    return f"{seat} claims " + " ".join(f"{n}C:{at}" for n, at in enumerate(holders, 2))


def test_a_set_that_could_have_been_claimed_says_since_when():
    moves = ["0>5 7C", "0>1 TC", "0>1 JC", "1>0 KC", claim(0, 0, 0, 0, 0, 0, 0)]
    review = reviewed("russian-fish", ONE_SHORT, moves)
    remark = remarks_on(review, 3)["unclaimed_set"]
    assert (remark["since"], remark["tone"]) == (1, "note")
    assert remark["text"].endswith(
        "The claim had been certain since move 1. The team won the low clubs anyway, at move 5."
    )


def test_a_set_can_become_certain_through_other_peoples_asks():
    low = hands("2C 3C 4C 5C 6C", "", "7C", "", "", "")
    moves = ["1>4 7C", "4>1 7C", "1>4 9C", "4>3 7C", "3>4 9C", "4>5 7C", "5>0 JC", "0>1 QC"]
    remark = remarks_on(reviewed("russian-fish", low, moves), 8)["unclaimed_set"]
    assert remark["since"] == 6
    assert remark["cell"] == {"subject": "7C", "seat": 2}


def test_an_unclaimed_set_is_a_lapse_when_it_goes_to_the_other_team():
    taken = [f"1>0 {rank}C" for rank in range(2, 8)]
    review = reviewed("russian-fish", ONE_SHORT, ["0>5 7C", "0>1 JC", *taken, BEN_CLAIMS])
    remark = remarks_on(review, 2)["unclaimed_set"]
    assert remark["tone"] == "lapse"
    assert remark["text"].endswith("The other team won the low clubs at move 9.")


def test_a_set_claimed_in_the_same_turn_or_not_provable_gets_no_remark():
    moves = ["0>5 7C", "0>1 TC", claim(0, 0, 0, 0, 0, 0, 0)]
    review = reviewed("russian-fish", ONE_SHORT, moves)
    assert [remarks_on(review, move) for move in (1, 2, 3)] == [{}, {}, {}]
    assert remarks_on(reviewed("russian-fish", AT_A_TEAMMATE, ["0>1 JC"]), 1) == {}


def test_a_guess_gets_the_same_chance_whether_it_was_right_or_wrong():
    guess = [claim(0, 0, 0, 0, 0, 0, 2)]
    right = reviewed("russian-fish", hands("2C 3C 4C 5C 6C", "", "7C", "", "", ""), guess)
    wrong = reviewed("russian-fish", ONE_SHORT, guess)
    said = [remarks_on(review, 1)["guessed_claim"]["text"] for review in (right, wrong)]
    assert said == [f"It turned out to be {end}." for end in ("right", "wrong")]
    assert [review["moves"][0]["chance"] for review in (right, wrong)] == [0.2, 0.2]


def test_a_claim_against_the_evidence_could_not_be_right():
    review = reviewed("russian-fish", ONE_SHORT, ["0>5 7C", claim(0, 0, 0, 0, 0, 0, 2)])
    assert remarks_on(review, 2)["hopeless_claim"]["text"] == (
        "This claim could not be right: Cy could not have the 7 of clubs. "
        "Naming Ann for the 7 of clubs gave the claim a chance of 100%."
    )


def test_placing_an_unseen_card_is_a_fine_deduction():
    low = hands("2C 3C 4C 5C", "", "6C", "", "7C", "")
    # Cy's asks show a low club that is not the 7, and rule the 7 out at every opponent.
    review = reviewed("literature", low, [*CY_TRIES_EVERYONE, claim(0, 0, 0, 0, 0, 2, 4)])
    assert review["moves"][6]["chance"] == 1
    remark = remarks_on(review, 7)["deduction"]
    assert remark["text"].startswith("Nobody had seen the 6 of clubs and the 7 of clubs,")


def test_asking_for_a_card_found_by_elimination_is_a_fine_deduction():
    low = hands("2C", "", "3C", "", "4C", "7C")
    moves = ["2>1 7C", "1>4 9C", "4>3 7C", "3>0 JC", "0>5 7C"]
    assert remarks_on(reviewed("literature", low, moves), 5)["deduction"]["text"] == (
        "Put together, moves 1 and 3 prove that Flo had the 7 of clubs."
    )
    assert remarks_on(reviewed("russian-fish", low, moves), 5) == {}
