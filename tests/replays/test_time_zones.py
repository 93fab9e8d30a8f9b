from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse
from django.utils import timezone

from games.models import Figures, Game, RatingChange, Result
from games.ratings import players
from tests.factories import finished_table
from tests.replays.test_archive import found, listed_game

LATE = datetime(2025, 2, 28, 23, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("cookie", "zone", "day", "shown"),
    [
        ("Asia/Calcutta", "Asia/Calcutta", "2025-03-01", "1 Mar 2025, 05:00"),
        ("America/Los_Angeles", "America/Los_Angeles", "2025-02-28", "28 Feb 2025, 15:30"),
        ("../../nowhere", "UTC", "2025-02-28", "28 Feb 2025, 23:30"),
    ],
)
def test_pages_keep_the_viewers_day_and_the_api_keeps_utc(client, people, cookie, zone, day, shown):
    ann = people[0]
    table = finished_table([ann, "easy"], rated=True)
    Game.objects.update(finished_at=LATE)
    Result.objects.update(finished_at=LATE)
    ann.tokens.create(name="bot")
    ann.tokens.update(created_at=LATE)
    RatingChange.objects.update(played_at=LATE)
    client.force_login(ann)
    client.cookies["time_zone"] = cookie

    for path in (
        f"/replays/?since={day}&until={day}",
        f"/replays/{table.id}/",
        reverse("account-tokens"),
        "/players/ann/",
    ):
        page = client.get(path).text
        assert f">{shown}</time>" in page
        assert f"Time zone: {zone}." in page
    assert f"Game 1, {shown}: " in page
    (listed,) = client.get("/api/v1/games/?since=2025-02-28&until=2025-02-28").json()["results"]
    assert listed["finished_at"].startswith("2025-02-28T23:30")
    assert "2025-02-28T23:30" in client.get(reverse("replay-download", args=[table.id])).text


def test_a_day_with_a_clock_change_and_the_calendars_ends(people):
    zone, day = ZoneInfo("Europe/London"), date(2025, 10, 26)
    midnight = datetime(2025, 10, 25, 23, tzinfo=UTC)
    hours = (-0.01, 0, 24.99, 25)
    games = [listed_game(people[:2], at=midnight + timedelta(hours=each)) for each in hours]
    assert found(since=day, until=day, time_zone=zone) == set(games[1:3])
    for name in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):
        assert found(since=date.min, until=date.max, time_zone=ZoneInfo(name)) == set(games)


def test_charts_group_games_by_the_viewers_day(people):
    counts = {"asks": 2, "hits": 1, "expected_hits": 1, "sure_offered": 0, "sure_taken": 0}
    for at in (LATE, LATE + timedelta(hours=1)):
        game = listed_game(people[:2], at=at)
        Figures.objects.create(game=game, seat=0, user=people[0], finished_at=at, **counts)

    def days():
        return [(each.start.day, each.asks) for each in players.figures_of(people[0]).periods]

    assert days() == [(28, 2), (1, 2)]
    with timezone.override("Asia/Calcutta"):
        assert days() == [(1, 4)]
