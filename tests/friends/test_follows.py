import pytest

from games.friends import follows
from games.online import sightings
from tests.accounts.helpers import client_of
from tests.factories import make_users

pytestmark = pytest.mark.django_db


def shown_to(client):
    return [
        (each.user.username, each.online) for each in client.get("/friends/").context["friends"]
    ]


def test_those_followed_are_shown_online_first_unless_they_hide_it(ann, bob):
    cat, dan = make_users("cat", "dan")
    client = client_of(ann)
    for name in ("bob", "cat", "cat"):
        client.post(f"/players/{name}/follow/")
    sightings.record_sockets([cat.pk, dan.pk], ())
    assert shown_to(client) == [("cat", True), ("bob", False)]
    assert "/players/cat/challenge/" in client.get("/").text

    client_of(cat).post("/safety/")
    assert shown_to(client) == [("bob", False), ("cat", False)]
    assert "/players/cat/" not in client.get("/").text
    client_of(cat).post("/safety/", {"shown": "on"})
    client.post("/players/bob/unfollow/")
    assert shown_to(client) == [("cat", True)]


def test_following_has_a_limit(ann, monkeypatch):
    monkeypatch.setattr(follows, "MAX_FOLLOWS", 2)
    one, two, three = make_users("one", "two", "three")
    client = client_of(ann)
    answers = [client.post(f"/players/{each}/follow/") for each in (ann, one, two, three, two)]
    assert [each.status_code for each in answers] == [403, 302, 302, 409, 302]
