from random import Random

import pytest

from games.review.story import LONGEST, turning_points


def reviewed(chart, movers):
    moves = [{"seat": s, "win_chance": c} for s, c in zip(movers, chart[1:], strict=True)]
    return {"win_chance": chart[0], "moves": moves}


def told(chances, movers):
    points = turning_points(reviewed([[chance, 1 - chance] for chance in chances], movers))
    return [(point["first"], point["move"], point["side"]) for point in points]


def test_a_run_is_one_turning_point_without_its_idle_moves():
    assert told([0.5, 0.5, 0.7, 0.87, 0.87, 0.5], [0, 0, 0, 0, 1]) == [(2, 3, 0), (5, 5, 1)]


def test_the_winners_rise_is_told_though_the_losers_had_three_larger():
    chances = [0.5, 0.1, 0.3, 0.51, 0.1, 0.3, 0.5, 0.1, 0.3, 0.5, 0.705, 0.9, 1]
    assert told(chances, range(12)) == [(3, 3, 0), (4, 4, 1), (10, 10, 0)]


def test_a_fall_to_a_tie_is_told_though_three_swings_were_larger():
    chances = [0.5, 0.9, 0.3, 0.87, 0.7, 0.5]
    assert told(chances, range(5)) == [(2, 2, 1), (3, 3, 0), (5, 5, 1)]


def test_a_quiet_game_has_one_and_a_game_with_no_move_or_no_chart_has_none():
    assert told([0.5, 0.51, 0.47], [0, 1]) == [(2, 2, 1)]
    assert told([0.5], []) == turning_points(reviewed([None, None], [0])) == []


@pytest.mark.parametrize("sides", [2, 3, 6])
def test_they_are_short_apart_in_order_and_true_of_any_chart(sides):
    random = Random(sides)
    for length in range(1, 40):
        weights = [[random.random() for _ in range(sides)] for _ in range(length + 1)]
        chart = [[weight / sum(each) for weight in each] for each in weights]
        movers = sorted(random.choices(range(sides), k=length))
        points, reached = turning_points(reviewed(chart, movers)), 0
        assert 1 <= len(points) <= 3
        for point in points:
            move, first, side, before, after = point.values()
            assert reached < first <= move < first + LONGEST
            assert len(set(movers[first - 1 : move])) == 1
            assert chart[first - 1][side] == before < after == chart[move][side]
            reached = move
