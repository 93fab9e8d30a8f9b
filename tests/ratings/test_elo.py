import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.elo import LOSS, TIE, WIN, Entrant, expected_score, k_factor, rate


def alone(*scores, ratings=None, leavers=(), games=0):
    ratings = ratings or [1500] * len(scores)
    entrants = [
        Entrant(rating, games, seat, score, seat in leavers)
        for seat, (rating, score) in enumerate(zip(ratings, scores, strict=True))
    ]
    return [verdict.change for verdict in rate(entrants, teams=False)]


def in_teams(result, ratings=(1500,) * 6, leavers=(), games=(0,) * 6):
    entrants = [
        Entrant(ratings[s], games[s], s % 2, 1 - result if s % 2 else result, s in leavers)
        for s in range(6)
    ]
    return [verdict.change for verdict in rate(entrants, teams=True)]


def test_four_new_players_on_5_4_4_and_0_books():
    assert alone(5, 4, 4, 0) == pytest.approx([20, 0, 0, -20])


def test_a_lead_of_400_is_ten_to_one():
    assert expected_score(1900, 1500) == pytest.approx(10 / 11)
    assert expected_score(1500, 1900) == pytest.approx(1 / 11)


def test_k_halves_after_ten_games():
    assert [k_factor(games) for games in (0, 9, 10, 500)] == [40, 40, 20, 20]


def test_each_opponent_is_met_at_their_own_rating():
    change, *_ = alone(4, 6, 3, ratings=[1500, 1900, 1500], games=10)
    assert change == pytest.approx(20 * ((0 - 1 / 11) + (1 - 0.5)) / 2)


def test_a_tie_costs_the_favourite():
    assert alone(6, 6, ratings=[1900, 1500]) == pytest.approx([-180 / 11, 180 / 11])


def test_a_leaver_is_last_whatever_their_seat_scored():
    assert alone(9, 3, 1, leavers={0}) == pytest.approx([-20, 20, 0])


def test_leavers_tie_with_each_other():
    assert alone(9, 3, 1, leavers={0, 1}) == pytest.approx([-10, -10, 20])


def test_teams_meet_at_their_mean_ratings_and_each_player_keeps_their_own_k():
    ratings, games = (1300, 1900, 1500, 1900, 1700, 1900), (0, 0, 10, 10, 0, 0)
    gain = 1 - 1 / 11
    expected = [40 * gain, -40 * gain, 20 * gain, -20 * gain, 40 * gain, -40 * gain]
    assert in_teams(WIN, ratings, games=games) == pytest.approx(expected)


def test_a_tie_between_equal_teams_moves_nobody():
    assert in_teams(TIE) == [0] * 6


def test_in_a_team_a_leaver_loses_and_the_rest_get_the_real_result():
    assert in_teams(WIN, leavers={0}) == [-20, -20, 20, -20, 20, -20]
    assert in_teams(LOSS, leavers={0, 1}) == [-20, -20, -20, 20, -20, 20]


@given(
    st.lists(
        st.tuples(st.floats(500, 2500), st.integers(0, 13), st.booleans()), min_size=2, max_size=6
    )
)
def test_with_one_k_no_points_are_made_or_lost(seats):
    ratings, scores, left = zip(*seats, strict=True)
    leavers = {seat for seat, gone in enumerate(left) if gone}
    assert sum(alone(*scores, ratings=ratings, leavers=leavers)) == pytest.approx(0, abs=1e-9)
