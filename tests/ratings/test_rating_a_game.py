from datetime import timedelta

import pytest
from django.utils import timezone

from games import bots, elo
from games.models import Rating, RatingChange
from games.ratings.ratings import rate_game
from games.ratings.recount import rebuild
from games.tables import commands
from games.tables.outcome import ending
from games.tables.outcome.results import changes_in
from tests.factories import finished_table, make_users, started_table
from tests.ratings.helpers import all_numbers, at_once, rating_of, shown, store_game


def test_the_worked_example(six):
    game = store_game(six[:4], [5, 4, 4, 0])
    assert shown(six[:4]) == [1520, 1500, 1500, 1480]
    assert changes_in(game.pk)[six[0].pk] == (1500, 1520)


def test_a_game_played_through_the_services_is_rated_with_its_last_move(six):
    table = finished_table(six[:2], rated=True)
    (winner,) = table.state.winners
    assert shown([six[winner], six[1 - winner]]) == [1520, 1480]


def test_ratings_are_stored_unrounded(six):
    store_game(six[:2], [7, 6])
    store_game(six[:2], [7, 6])
    assert rating_of(six[0]).value == pytest.approx(1520 + 40 / (1 + 10**0.1), abs=1e-9)


def test_the_eleventh_game_moves_half_as_far(six):
    for _ in range(9):
        store_game(six[:3], [5, 5, 5])
    tenth = store_game([six[0], six[3]], [7, 6])
    store_game(six[1:3], [6, 6])
    eleventh = store_game(six[1:3], [7, 6])
    assert changes_in(tenth.pk)[six[0].pk] == (1500, 1520)
    assert changes_in(eleventh.pk)[six[1].pk] == (1500, 1510)


def test_each_variant_and_pool_has_its_own_rating(six):
    store_game(six[:2], [7, 6])
    store_game([six[0], "easy"], [6, 7])
    store_game(six, [3, 5], "russian-fish")
    assert {(r.variant, r.pool): (r.wins, r.losses) for r in six[0].ratings.all()} == {
        ("go-fish", "people"): (1, 0),
        ("go-fish", "bots"): (0, 1),
        ("russian-fish", "people"): (0, 1),
    }


def test_a_shared_win_and_a_level_team_game_are_ties(six):
    store_game(six[:3], [5, 5, 3])
    store_game(six, [4, 4], "russian-fish")
    assert [(rating_of(u).wins, rating_of(u).ties) for u in six[:3]] == [(0, 1), (0, 1), (0, 0)]
    assert rating_of(six[0], "russian-fish").ties == 1


def test_an_unrated_game_changes_nothing(six):
    assert changes_in(store_game(six[:2], [7, 6], rated=False).pk) == {}
    assert not Rating.objects.exists()


def test_a_game_is_rated_only_once(six):
    game = store_game(six[:2], [7, 6])
    before = all_numbers()
    rate_game(game)
    assert all_numbers() == before


def test_a_bot_counts_at_its_fixed_rating_and_gets_no_row(six):
    store_game([six[0], "hard"], [7, 6])
    expected = elo.expected_score(1500, bots.bot_rating("go-fish", "hard"))
    assert Rating.objects.get().value == pytest.approx(1500 + 40 * (1 - expected))


def resign(table, *users):
    for user in users:
        table = commands.perform(table.id, user.pk, "leave", {})
    return table


def test_taking_the_win_after_a_resignation(six):
    table = resign(started_table(six[:2], rated=True), six[1])
    commands.perform(table.id, six[0].pk, "take-win", {})
    assert shown(six[:2]) == [1520, 1480]


def test_a_team_that_wins_by_resignation_is_rated_as_the_winner_but_for_its_own_leaver(six):
    table = resign(started_table(six, "russian-fish", rated=True), six[2], *six[1::2])
    commands.perform(table.id, six[0].pk, "take-win", {})
    assert shown(six, "russian-fish") == [1520, 1480, 1480, 1480, 1520, 1480]


def test_resigning_against_bots_is_a_loss(six):
    table = resign(started_table([six[0], "easy"], rated=True), six[0])
    rating = rating_of(six[0], pool="bots")
    assert (table.status, rating.losses) == ("finished", 1)
    assert rating.value < 1500


def test_when_everyone_resigns_a_team_game_whoever_outlasted_the_other_team_wins(six):
    resign(started_table(six, "russian-fish", rated=True), *six)
    assert shown(six, "russian-fish") == [1480] * 5 + [1520]


def test_a_table_closed_by_an_operator_costs_nothing(six):
    ending.close_table(started_table(six[:2], rated=True).id)
    assert not Rating.objects.exists()


def test_history_keeps_the_order_of_rating_when_clocks_disagree(six):
    now = timezone.now()
    store_game(six[:2], [7, 6], at=now)
    store_game(six[:2], [6, 7], at=now - timedelta(seconds=1))
    first, second = rating_of(six[0]).changes.order_by("played_at")
    assert (first.before, first.after) == (1500, second.before)
    assert rebuild("go-fish", "people").wrong_games == 0


def test_games_that_end_at_once_all_count_even_as_first_games(transactional_db):
    ann, ben, cleo = make_users("ann", "ben", "cleo")
    line_ups = [[ann, ben], [ben, cleo], [cleo, ann], [ben, ann], [cleo, ben], [ann, cleo]]
    games = [store_game(line_up, [7, 6], rate=False) for line_up in line_ups]
    at_once(rate_game, games)
    assert [rating_of(user).games for user in (ann, ben, cleo)] == [4, 4, 4]
    assert RatingChange.objects.count() == 12
    assert rebuild("go-fish", "people", write=False) == (6, 3, 0, 0)
