"""The order in which calls reach a page."""

from datetime import UTC, datetime, timedelta

from games.online import calls
from games.online.calls import Call, news

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


def one_of_each(user_ids):
    yield 1, Call("queue", "Waiting.", until=NOON)
    yield 1, news("declined", "Ben cannot play.", "/seen/")
    yield 1, Call("later", "Cleo challenges you.", rings=True, until=NOON + timedelta(minutes=5))
    yield 1, Call("sooner", "Dan challenges you.", rings=True, until=NOON + timedelta(minutes=1))
    yield 1, Call("club", "You are at table 1.", rings=True, table="a")
    yield 1, Call("ready", "Your game is ready!", table="b", until=NOON + timedelta(minutes=9))


def test_the_most_urgent_call_comes_first_and_then_the_one_that_runs_out_soonest(monkeypatch):
    monkeypatch.setattr(calls, "sources", [one_of_each])
    sent = [call.as_json() for call in calls.calls_for([1])[1]]
    assert [(call["id"], call["urgency"]) for call in sent] == [
        ("ready", 3),
        ("club", 3),
        ("sooner", 2),
        ("later", 2),
        ("declined", 1),
        ("queue", 0),
    ]
