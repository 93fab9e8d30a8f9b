from datetime import UTC, date, datetime, timedelta

import pytest

from games.common.refusals import Refusal
from games.models import Game, Result, Table
from games.replays import archive
from games.replays.archive import Filters, find_games

NOON = datetime(2025, 3, 1, 12, tzinfo=UTC)


def listed_game(players, outcomes=("win", "loss"), at=NOON, variant="go-fish", **fields):
    table = Table.objects.create(variant=variant, seat_count=len(players), status="finished")
    fields = {"ending": "complete", "private": False, "rated": False} | fields
    game = Game.objects.create(
        table=table, variant=variant, finished_at=at, moves=9, tied="tie" in outcomes, **fields
    )
    for seat, (user, outcome) in enumerate(zip(players, outcomes, strict=True)):
        Result.objects.create(
            game=game, seat=seat, side=seat, user=user, score=1, outcome=outcome, finished_at=at
        )
    return game


def found(viewer=None, **filters):
    return set(find_games(Filters(**filters), viewer).games)


@pytest.fixture(params=[archive.BUSY_PLAYER, 0], ids=["usual", "busy"])
def either_plan(request, monkeypatch):
    monkeypatch.setattr(archive, "BUSY_PLAYER", request.param)


def test_each_filter(people, either_plan):
    ann, ben, cy = people
    won = listed_game([ann, ben], rated=True)
    tied = listed_game([ben, cy], ("tie", "tie"), NOON + timedelta(hours=12))
    lost = listed_game([cy, ben, ann], ("win", "loss", "loss"), variant="authors")
    left = listed_game([ann, cy], ("loss", "loss"), ending="abandoned", rated=True, voided=True)

    assert found(player=ann) == {won, lost, left}
    assert found(variant="authors") == found(player=ann, variant="authors") == {lost}
    assert found(player=ann, result="win") == {won}
    assert found(player=ann, result="loss") == {lost, left}
    assert found(result="win") == {won, lost}
    assert found(result="tie") == found(player=cy, result="tie") == {tied}
    assert found(result="abandoned") == found(player=ann, result="abandoned") == {left}
    assert found(rated=True) == found(player=ann, rated=True) == {won}
    assert found(rated=False) == {tied, lost, left}
    assert found(player=ann, rated=False) == {lost, left}
    assert found(since=date(2025, 3, 2)) == {tied}
    assert found(until=date(2025, 3, 1)) == {won, lost, left}
    assert found(since=date.min, until=date.max) == {won, tied, lost, left}


def test_a_private_game_is_listed_for_its_players_only(people, either_plan):
    ann, ben, cy = people
    game = listed_game([ann, ben], private=True)
    for player in (None, ann, ben):
        assert found(ann, player=player) == {game}
        assert found(cy, player=player) == found(None, player=player) == set()


@pytest.mark.parametrize("by_player", [False, True])
def test_pages_neither_repeat_nor_skip_as_games_keep_ending(people, by_player, either_plan):
    pair = people[:2]
    games = [listed_game(pair, at=NOON + timedelta(minutes=n // 4)) for n in range(10)]
    filters, seen, cursor = Filters(player=pair[0] if by_player else None), [], ""
    while cursor is not None:
        page, cursor = find_games(filters, cursor=cursor, size=3)
        seen += page
        listed_game(pair, at=NOON + timedelta(days=1))
    assert len(seen) == 10
    assert set(seen) == set(games)
    assert [g.finished_at for g in seen] == sorted((g.finished_at for g in games), reverse=True)


@pytest.mark.parametrize("cursor", ["x", "1-short", "9" * 30 + "-abcdefghijkl", "1-abcdefghijk\0"])
def test_a_made_up_cursor_is_refused(db, cursor):
    with pytest.raises(Refusal, match="first page"):
        find_games(Filters(), cursor=cursor)


def test_a_full_page_takes_no_more_queries_than_one_game(client, people, django_assert_num_queries):
    for count in (1, 30):
        for _ in range(count):
            listed_game(people[:2])
        with django_assert_num_queries(6):  # One looks for guests of that name.
            page = client.get("/replays/", {"player": "ANN", "result": "win"})
    assert page.text.count('class="game-row"') == 25
    assert "result=win&amp;cursor=" in page.text


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"player": "nobody"}, "Nobody has that name"),
        ({"player": "a\0"}, "Null characters"),
        ({"result": "loss"}, "say which player lost"),
        ({"variant": "snap"}, "Select a valid choice"),
        ({"since": "soon"}, "Enter a valid date"),
        ({"since": "2025-03-02", "until": "2025-03-01"}, "must not be before"),
        ({"cursor": "x"}, "Start from the first page"),
    ],
)
def test_the_page_says_what_is_wrong_with_a_filter(client, people, query, message):
    listed_game(people[:2])
    page = client.get("/replays/", query).text
    assert message in page
    assert 'class="game-row"' not in page


def test_an_empty_archive_says_what_to_do(client, db):
    assert "Play a game" in client.get("/replays/").text
