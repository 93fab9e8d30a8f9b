from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import lifecycle
from accounts.models import User
from games.common.refusals import Refusal
from games.models import Rating
from games.models.ratings import NEVER
from games.ratings.leaderboards import Board
from games.ratings.recount import rebuild
from tests.ratings.helpers import store_game


def board(pool="people"):
    return Board("go-fish", pool)


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def play_ten(user, opponents, **fields):
    for game in range(10):
        store_game([user, opponents[game % len(opponents)]], [7, 6], **fields)


@pytest.fixture
def crowd(db):
    """Ranked, inactive and provisional players, many of them on equal ratings."""
    random = Random(1)
    users = User.objects.bulk_create(User(username=f"player{n}") for n in range(120))
    Rating.objects.bulk_create(
        Rating(
            user=user,
            variant="go-fish",
            pool="people",
            value=1400 + 10.5 * random.randrange(20),
            ranked_until=random.choice([days_ago(-5), days_ago(-5), days_ago(5), NEVER]),
        )
        for user in users
    )
    return users


def test_a_first_game_shows_at_once_without_a_rank(six):
    store_game(six[:2], [6, 7])
    rows = [(r.username, r.rank, r.rating, r.provisional, r.change) for r in board().rows(0, 9)]
    assert rows == [("ben", None, 1520, True, 20), ("ann", None, 1480, True, -20)]


def test_a_rank_among_people_takes_ten_games_and_three_opponents(six):
    ann, ben, cleo, dev, *_ = six
    play_ten(ann, [ben, cleo])
    own = board().standing_of(ann)
    assert (own.rank, own.provisional, own.games_needed, own.opponents_needed) == (None, True, 0, 1)
    store_game([ann, dev], [6, 7])
    assert board().standing_of(ann).rank == 1


def test_nine_games_are_too_few_however_many_opponents(six):
    for _ in range(9):
        store_game(six[:4], [5, 4, 4, 0])
    assert board().standing_of(six[0]).rank is None
    store_game(six[:4], [5, 4, 4, 0])
    assert [row.rank for row in board().rows(0, 9)] == [1, 2, 2, 4]


def test_teammates_are_not_opponents(six):
    store_game(six, [5, 3], "russian-fish")
    assert six[0].ratings.get().opponents == [user.pk for user in six[1::2]]


def test_with_bots_ten_games_are_enough(six):
    play_ten(six[0], ["easy"])
    assert [(row.username, row.rank) for row in board("bots").rows(0, 9)] == [("ann", 1)]


@pytest.mark.parametrize(("days", "rank"), [(29.9, 1), (30.1, None)])
def test_a_rank_lapses_after_thirty_days_and_one_game_restores_it(six, days, rank):
    play_ten(six[0], ["easy"], at=days_ago(days))
    own = board("bots").standing_of(six[0])
    assert (own.rank, own.inactive, own.provisional) == (rank, not rank, False)
    store_game([six[0], "easy"], [7, 6])
    assert board("bots").standing_of(six[0]).rank == 1


def test_the_change_covers_the_last_thirty_days(six):
    store_game(six[:2], [7, 6], at=days_ago(31))
    store_game([six[0], six[2]], [7, 6], at=days_ago(29))
    assert {row.username: row.change for row in board().rows(0, 9)} == {
        "ann": 19,
        "ben": 0,
        "cleo": -19,
    }


@pytest.mark.parametrize("close", [lifecycle.ban, lifecycle.delete_account])
def test_a_closed_account_leaves_the_board_and_others_keep_their_ratings(
    six, close, django_capture_on_commit_callbacks
):
    store_game(six[:2], [7, 6])
    with django_capture_on_commit_callbacks(execute=True):
        close(six[0])
    assert [(r.username, r.rating, r.position) for r in board().rows(0, 9)] == [("ben", 1480, 0)]
    assert (board().count(), board().standing_of(six[0])) == (1, None)


def test_a_first_rating_earned_while_banned_shows_only_once_the_ban_is_lifted(
    six, django_capture_on_commit_callbacks
):
    lifecycle.ban(six[0])
    store_game(six[:2], [7, 6])
    assert board().count() == 1
    Rating.objects.all().delete()
    rebuild("go-fish", "people")
    assert board().count() == 1
    with django_capture_on_commit_callbacks(execute=True):
        lifecycle.lift_ban(six[0])
    assert board().standing_of(six[0]).rating == 1520


def test_every_way_of_reading_a_board_agrees_with_sorting_it(crowd):
    now, ratings = timezone.now(), list(Rating.objects.all())
    ranked = [rating for rating in ratings if rating.ranked_until > now]
    expected = [
        (r.user_id, 1 + sum(o.value > r.value for o in ranked) if r in ranked else None)
        for r in sorted(ratings, key=lambda r: (r not in ranked, -r.value, r.user_id))
    ]
    by_offset = [row for offset in range(0, 130, 7) for row in board().rows(offset, 7)]
    assert [(row.user.pk, row.rank) for row in by_offset] == expected
    assert [row.position for row in by_offset] == list(range(120))
    assert [board().standing_of(row.user) for row in by_offset[::3]] == by_offset[::3]

    by_cursor, cursor = [], ""
    while cursor is not None:
        rows, cursor = board().page(cursor, 8)
        by_cursor += rows
    assert by_cursor == by_offset


def test_sqlite_never_sorts_a_board_to_page_it(crowd):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL plans by the size of the table")
    with CaptureQueriesContext(connection) as queries:
        board().rows(50, 20)
    with connection.cursor() as cursor:
        plans = [cursor.execute(f"EXPLAIN QUERY PLAN {q['sql']}").fetchall() for q in queries]
    assert "rating_board " in str(plans)
    assert "TEMP B-TREE" not in str(plans)


def test_a_cursor_is_not_thrown_by_changes_above_it(crowd):
    first, cursor = board().page("", 10)
    second = [row.user for row in board().page(cursor, 10)[0]]
    Rating.objects.filter(user__in=[first[0].user, first[-1].user]).delete()
    assert [row.user for row in board().page(cursor, 10)[0]] == second


@pytest.mark.parametrize("cursor", ["x", "1_nan_1", "2_1500.0_1", "1_1500.0_" + "9" * 30])
def test_a_bad_cursor_is_refused(db, cursor):
    with pytest.raises(Refusal, match="not a page"):
        board().page(cursor, 10)


def test_find_my_row_leads_to_it_in_a_fixed_number_of_queries(
    client, crowd, django_assert_max_num_queries
):
    client.force_login(board().rows(117, 1)[0].user)
    top = client.get("/leaderboards/?variant=go-fish").text
    assert 'id="you"' not in top
    assert "page=3#you" in top
    with django_assert_max_num_queries(14):
        assert 'id="you"' in client.get("/leaderboards/?variant=go-fish&pool=people&page=3").text


def test_an_open_address_leads_to_the_viewers_latest_board_or_else_to_one_with_players(client, six):
    store_game([six[0], "easy"], [7, 6])
    assert "Go Fish with bots" in client.get("/leaderboards/?page=1").text
    store_game(six, [5, 3], "literature")
    store_game([six[0], "easy", "easy"], [7, 6, 0], "authors")
    assert "Literature among people" in client.get("/leaderboards/?page=1").text
    assert "Literature among people" in client.get("/leaderboards/?pool=people").text
    client.force_login(six[0])
    assert "Authors with bots" in client.get("/leaderboards/?page=1").text
    page = client.get("/leaderboards/?pool=people").text
    assert "A rank comes after 9 more games." in page
    assert "Play with people" in page


def test_an_empty_board_says_what_to_do(client, six):
    assert "Sign up to get a rating" in client.get("/leaderboards/").text
    client.force_login(six[0])
    assert "Play a rated game" in client.get("/leaderboards/?pool=bots").text
    assert "Open a table" in client.get("/leaderboards/?pool=people").text


@pytest.mark.parametrize(
    ("query", "status"),
    [("variant=snap", 404), ("pool=%00", 404), ("page=x", 200), ("page=" + "9" * 40, 200)],
)
def test_odd_addresses(client, db, query, status):
    assert client.get(f"/leaderboards/?{query}").status_code == status
