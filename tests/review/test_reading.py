"""Reading the table. That the figures are calibrated is shown by `benchmarks.review`."""

import pytest

from games.review import Cell, grid, look_back
from games.review.perspective import Perspective
from tests.review.games import constructed, played

HANDS = ["9C", "TC", "JC", "3D 4D 5D", "QC", "2D 6D 7D"]
DI_KEEPS_ASKING = ["3>2 2D", "2>3 9C", "3>4 2D", "4>3 9C", "3>2 6D", "2>3 TC", "3>4 6D"]


def reading(game, seat=0):
    return Perspective(game, seat).at(len(game.actions)).reading


def test_someone_who_keeps_asking_in_a_set_is_likelier_to_have_the_rest_of_it():
    read = reading(constructed("russian-fish", HANDS, DI_KEEPS_ASKING))
    assert read.likely("4D", 3) > 1.8 * read.knowledge.chance("4D", 3)
    assert 0 < read.likely("2D", 3) < 0.2 < read.knowledge.chance("2D", 3)


def test_a_square_lists_the_asks_behind_its_figure():
    game = constructed("russian-fish", HANDS, DI_KEEPS_ASKING)
    behind = look_back(game, 7, 0, Cell("4D", 3))["reading"]
    assert [each["move"] for each in behind["events"]] == [1, 3, 5, 7]
    assert behind["text"].startswith("{3} has made 4 asks for the low diamonds")


def test_a_player_caught_bluffing_is_believed_less():
    def held_though_named(first_ask):
        moves = [first_ask, "2>3 3D", "2>3 9C", "3>2 4H"]
        read = reading(constructed("russian-fish", [*HANDS[:3], "3D 4D 4H", *HANDS[4:]], moves))
        return read.likely("4H", 3)

    assert held_though_named("3>2 3D") > 1.5 * held_though_named("3>2 2D")


def test_without_teams_a_rank_that_a_player_never_asks_for_is_less_likely_theirs():
    hands = ["KC 2C 3C", "2D 3D 4D", "5C 6C 7C", "5D 6D 7D KD"]
    moves = ["2>0 5D", "0>2 2D", "2>0 6D", "0>2 3D", "2>0 7D"]
    read = reading(constructed("authors", hands, moves))
    assert read.likely("KD", 2) < read.knowledge.chance("KD", 2) - 0.03


@pytest.mark.parametrize(
    ("variant", "seats", "options"),
    [
        ("russian-fish", 6, {}),
        ("literature", 8, {"bluff": True}),
        ("go-fish", 3, {"ask": "card", "book": 2}),
        ("authors", 4, {}),
    ],
)
@pytest.mark.parametrize("viewer", [0, None])
def test_no_habit_contradicts_a_proof(variant, seats, options, viewer):
    game = played(variant, seats, **options)
    seen = Perspective(game, viewer)
    for position in (0, len(game.actions) // 3, len(game.actions) - 2, len(game.actions)):
        for row in grid(seen.at(position))["rows"]:
            assert sum(row["likely"]) + (row["likely_pond"] or 0) == pytest.approx(1, abs=0.02)
            for chance, likely in zip(row["chances"], row["likely"], strict=True):
                assert likely == chance if chance in (0, 1) else 0 < likely < 1
