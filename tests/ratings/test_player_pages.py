import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import lifecycle
from accounts.models import User
from games.common.charts import Sample, line_chart
from games.models import Figures
from games.ratings import players
from games.ratings.recount import set_voided
from tests.ratings.helpers import store_game


def records(found):
    return [(record.user.username, *record[1:]) for record in found]


def reviewed(user, days_ago=0, **figures):
    at = timezone.now() - timedelta(days=days_ago)
    game = store_game([user, "easy"], [7, 6], at=at, rated=False)
    figures = {
        "asks": 20,
        "hits": 9,
        "expected_hits": 8,
        "sure_offered": 4,
        "sure_taken": 3,
    } | figures
    Figures.objects.create(
        game=game, seat=0, user=user, variant="go-fish", finished_at=at, **figures
    )


def test_the_page_has_ratings_a_chart_and_recent_games(client, six):
    game = store_game(six[:2], [7, 6])
    page = client.get("/players/ann/").text
    assert "<dd>1520</dd>" in page
    assert 'points="0.00,100.00 100.00,0.00"' in page
    assert f"/replays/{game.pk}/" in page
    assert "A rank comes after 9 more games and 2 new opponents." in page


def test_another_rating_can_be_chosen(client, six):
    store_game(six[:2], [7, 6])
    store_game(six, [3, 5], "literature")
    assert "<dd>1480</dd>" in client.get("/players/ann/?variant=literature&pool=people").text
    assert "<dd>1520</dd>" in client.get("/players/ann/?variant=nonsense").text


def test_who_has_a_page(client, six):
    User.objects.create_user("guest", is_guest=True)
    lifecycle.ban(six[1])
    assert "No games to show yet" in client.get("/players/ann/").text
    assert client.get("/players/ANN/").url == "/players/ann/"
    for name in ("ben", "guest", "nobody", "%00", "é"):
        assert client.get(f"/players/{name}/").status_code == 404


def test_a_private_game_moves_the_rating_and_shows_nothing_else(client, six):
    game = store_game(six, [5, 3], "russian-fish", private=True)
    page = client.get("/players/ann/").text
    assert "<dd>1520</dd>" in page
    assert not re.search(rf"{game.pk}|\b(ben|cleo)\b", page)
    assert [p.game_id for p in players.rating_history(six[0], "russian-fish", "people")] == [None]

    client.force_login(six[1])
    page = client.get("/players/ann/").text
    assert game.pk in page
    assert "you have won 0, tied 0 and lost 1" in page


def test_head_to_head_goes_by_score_with_leavers_last(six):
    ann, ben, cleo, dev, *_ = six
    store_game([ann, ben, cleo, dev], [4, 5, 4, 0])
    store_game([ann, ben, "easy"], [1, 9, 3], leavers={1})
    store_game([ann, ben], [9, 4], leavers={0}, rated=False)
    assert records(players.rivals_of(ann)) == [
        ("ben", 3, 1, 0, 2),
        ("dev", 1, 1, 0, 0),
        ("cleo", 1, 0, 1, 0),
    ]


def test_teammates_are_partners_and_the_others_rivals(six):
    store_game(six, [5, 3], "russian-fish")
    assert {r[0] for r in records(players.rivals_of(six[0]))} == {"ben", "dev", "finn"}
    assert records(players.partners_of(six[0])) == [("cleo", 1, 1, 0, 0), ("eve", 1, 1, 0, 0)]


def test_a_long_good_partnership_outranks_one_lucky_win(six):
    ann, ben, cleo, dev, *_ = six
    for partner, results in ((ben, "W"), (cleo, "WWWWWL"), (dev, "LT")):
        for result in results:
            scores = {"W": [5, 3], "T": [4, 4], "L": [3, 5]}[result]
            store_game([ann, "easy", partner, "easy", "easy", "easy"], scores, "russian-fish")
    assert [record.user for record in players.partners_of(ann)] == [cleo, ben, dev]


def test_assisted_and_voided_games_are_no_part_of_a_record(six):
    store_game(six[:2], [7, 6], rated=False, assisted=True)
    set_voided([store_game(six[:2], [7, 6])], True)
    assert players.rivals_of(six[0]) == []


def test_memory_and_luck_add_up_over_time(client, six):
    reviewed(six[0], days_ago=3, sure_taken=1, hits=6)
    reviewed(six[0], hits=12)
    figures = players.figures_of(six[0])
    assert (figures.games, figures.memory, figures.luck) == (2, 0.5, 2)
    assert [(period.memory, period.luck) for period in figures.periods] == [(0.25, -2), (0.75, 4)]
    page = client.get("/players/ann/").text
    assert "Took 4 of the 8 sure cards" in page
    assert page.count("<polyline") == 2


def test_accuracy_is_a_mean_of_the_games_that_have_one_and_luck_is_in_words(client, six):
    reviewed(six[0], days_ago=3, accuracy=60, hits=15, likely_hits=15)
    reviewed(six[0], accuracy=80, hits=15, likely_hits=14)
    reviewed(six[0], hits=8)
    figures = client.get("/api/v1/players/ann/").json()["figures"]
    assert [each["accuracy"] for each in (figures, *figures["periods"])] == [70, 60, 80]
    page = client.get("/players/ann/").text
    assert ("70%" in page, "About even" in page, page.count("<polyline")) == (True, True, 3)
    reviewed(six[0], hits=20)
    assert ">Lucky<" in client.get("/players/ann/").text


def test_a_long_career_is_shown_by_the_week(six):
    for day in range(30):
        reviewed(six[0], days_ago=day, sure_offered=0, sure_taken=0)
    figures = players.figures_of(six[0])
    assert (figures.unit, figures.memory) == ("week", None)
    assert sum(period.games for period in figures.periods) == 30


def test_a_long_history_is_thinned_and_keeps_its_last_game(six, monkeypatch):
    monkeypatch.setattr(players, "HISTORY_POINTS", 4)
    games = [store_game([six[0], "easy"], [7, 6]) for _ in range(11)]
    history = players.rating_history(six[0], "go-fish", "bots")
    assert [point.number for point in history] == [2, 5, 8, 11]
    assert history[-1].game_id == games[-1].pk


@pytest.mark.parametrize(
    ("values", "levels"),
    [
        ([1500, 1500], ["1490", "1500"]),
        ([1500, 1437, 1612], ["1400", "1500", "1600", "1700"]),
        ([-7, 4], ["−10", "0", "10"]),
    ],
)
def test_a_chart_spans_its_values_with_round_levels(values, levels):
    chart = line_chart([Sample(x, y, "") for x, y in enumerate(values)], least_step=10)
    assert [level.label for level in chart.levels] == levels
    assert all(0 <= float(dot.y) <= 100 for dot in chart.dots)


def test_the_page_says_which_games_each_record_counts(client, six):
    store_game(six[:2], [9, 4])
    store_game(six[:2], [9, 4], private=True)
    client.force_login(six[1])
    page = client.get("/players/ann/")
    assert page.context["between_us"].games == 2
    assert "That includes your private games" in page.text
    assert [record.games for record in page.context["rivals"]] == [1]
    assert "Private games are left out here" in page.text


def test_an_account_that_became_a_bot_is_not_said_to_have_no_rated_games(
    client, six, django_capture_on_commit_callbacks
):
    store_game(six[:2], [9, 4])
    with django_capture_on_commit_callbacks(execute=True):
        lifecycle.mark_as_bot(six[0])
    page = client.get("/players/ann/").text
    assert "No rated games" not in page
    assert "before it was marked as a bot" in page
    client.force_login(six[0])
    board = client.get("/leaderboards/?variant=authors&pool=people").text
    assert ("puts you on this board" in board, 'action="/queue/"' in board) == (False, False)


def test_the_notice_of_a_voided_game_names_it(client, six):
    game = store_game(six[:3], [9, 4, 0], "authors")
    set_voided([game], True)
    page = client.get("/players/ann/").text
    assert f'/replays/{game.pk}/">Authors, <time' in page
    assert "No other rated games yet" in page
