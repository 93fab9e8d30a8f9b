from games.engine import rules_for
from games.review import Cell
from games.review.moments import choose_moments, without_faint_praise
from games.review.remarks import Remark


def remark(move, kind, tone, card):
    return Remark(move, kind, tone, move, [], Cell(card, 1))


def test_taking_at_last_a_card_that_was_passed_over_is_not_praised():
    left = remark(5, "sure_card_left", "lapse", "2C")
    taken, other = remark(7, "good_memory", "good", "2C"), remark(9, "good_memory", "good", "3C")
    assert without_faint_praise([left, taken, other]) == [left, other]


def test_a_move_that_lost_a_sure_card_is_not_praised_as_well():
    lost = remark(5, "sure_card_lost", "lapse", "2C")
    assert without_faint_praise([remark(5, "safe_ask", "good", "9D"), lost]) == [lost]


def test_three_moments_are_never_all_the_same_praise():
    reads = [
        remark(move, "good_read", "good", card) for move, card in enumerate(["2C", "2D", "2H"], 1)
    ]
    assert choose_moments(rules_for("russian-fish", 6), reads) == [2, 3]
