"""The order in which banners reach a page."""

from datetime import UTC, datetime, timedelta

from games.online import banners
from games.online.banners import Banner, news

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


def one_of_each(user_ids):
    yield 1, Banner("queue", "Waiting.", until=NOON)
    yield 1, news("declined", "Ben cannot play.", "/seen/")
    yield 1, Banner("later", "Cleo challenges you.", rings=True, until=NOON + timedelta(minutes=5))
    yield 1, Banner("sooner", "Dan challenges you.", rings=True, until=NOON + timedelta(minutes=1))
    yield 1, Banner("club", "You are at table 1.", rings=True, table="a")
    yield 1, Banner("ready", "Your game is ready!", table="b", until=NOON + timedelta(minutes=9))


def test_the_most_urgent_banner_comes_first_and_then_the_one_that_runs_out_soonest(monkeypatch):
    monkeypatch.setattr(banners, "sources", [one_of_each])
    sent = [banner.as_json() for banner in banners.banners_for([1])[1]]
    assert [(banner["id"], banner["urgency"]) for banner in sent] == [
        ("ready", 3),
        ("club", 3),
        ("sooner", 2),
        ("later", 2),
        ("declined", 1),
        ("queue", 0),
    ]
