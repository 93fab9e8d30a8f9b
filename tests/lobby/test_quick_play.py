import pytest

from accounts import guests
from accounts.limits import RateLimit
from accounts.models import User
from games.engine import VARIANTS
from games.models import Table
from games.tables.setup import opening
from tests.factories import make_users, open_table

pytestmark = pytest.mark.django_db


def levels_at(table):
    return [seat.bot_level for seat in table.seats.order_by("number")]


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_an_account_starts_a_rated_game_with_one_request(client, variant):
    client.force_login(*make_users("ann"))
    response = client.post("/play/", {"variant": variant.name, "level": "hard"})
    table = Table.objects.get()
    assert response.url == f"/tables/{table.id}/"
    assert (table.status, table.unrated_reason, table.pool) == ("playing", "", "bots")
    assert levels_at(table) == ["", *["hard"] * (variant.usual_seats - 1)]


def test_a_visitor_becomes_one_guest_however_many_games_they_start(client):
    client.post("/play/", {"variant": "go-fish"})
    client.post("/play/", {"variant": "go-fish"})
    assert User.objects.get().is_guest
    for table in Table.objects.all():
        assert levels_at(table) == ["", "medium", "medium"]
        assert table.unrated_reason == "guest"


def test_house_rules_are_played_but_not_rated(client):
    client.force_login(*make_users("ann"))
    client.post("/play/", {"variant": "go-fish", "book": "2", "extra_turn": "False", "seats": "2"})
    table = Table.objects.get()
    assert table.options == {"ask": "rank", "book": 2, "extra_turn": False}
    assert (table.seat_count, table.unrated_reason) == (2, "house_rules")


def test_the_bots_keep_the_players_usual_pace_and_last_level(client):
    client.post("/accounts/preferences/", {"bot_pace": "fast"})
    client.post("/play/", {"variant": "go-fish", "level": "easy"})
    assert Table.objects.get().pace == "fast"
    assert 'value="easy" checked' in client.get("/").text


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({}, "There is no game"),
        ({"variant": "<b>snap"}, "&lt;b&gt;snap"),
        ({"variant": "go-fish", "level": "genius"}, "genius is not one of"),
        ({"variant": "go-fish", "seats": "9"}, "9 is not one of"),
        ({"variant": "go-fish", "ask": "card", "extra_turn": "false"}, "needs the extra turn"),
    ],
)
def test_a_bad_request_says_why_and_leaves_nothing_behind(client, fields, reason):
    response = client.post("/play/", fields)
    assert response.status_code == 400
    assert reason in response.text
    assert not Table.objects.exists()
    assert not User.objects.exists()


def test_a_player_at_too_many_tables_is_told_so(client, monkeypatch):
    monkeypatch.setattr(opening, "MAX_OPEN_TABLES", 1)
    client.post("/play/", {"variant": "go-fish"})
    response = client.post("/play/", {"variant": "go-fish"})
    assert response.status_code == 409
    assert "Finish or leave one first" in response.text


def test_one_guest_too_many_is_told_so(client, monkeypatch):
    monkeypatch.setattr(guests, "GUESTS_PER_ADDRESS", RateLimit("guests", uses=1, seconds=3600))
    client.post("/play/", {"variant": "go-fish"})
    client.cookies.clear()
    response = client.post("/play/", {"variant": "go-fish"})
    assert response.status_code == 429
    assert "Too many guests" in response.text
    assert 3500 < int(response["Retry-After"]) <= 3600
    waiting = open_table(*make_users("ann"), "go-fish", 2)
    response = client.post(f"/tables/{waiting.id}/", {"name": "Bob"})
    assert response.status_code == 429
    assert 3500 < int(response["Retry-After"]) <= 3600


def test_one_opening_too_many_says_when_to_try_again(client, monkeypatch):
    monkeypatch.setattr(opening, "OPENINGS", RateLimit("open-table", uses=1, seconds=600))
    client.post("/play/", {"variant": "go-fish"})
    response = client.post("/play/", {"variant": "go-fish"})
    assert response.status_code == 429
    assert 500 < int(response["Retry-After"]) <= 600


def test_following_a_link_starts_nothing(client):
    refusal = client.get("/play/?variant=go-fish")
    assert (refusal.status_code, refusal["Allow"]) == (405, "POST")
    assert "belongs to a button" in refusal.text


def test_an_account_may_choose_a_coach_instead_of_a_rating(client):
    client.force_login(*make_users("ann"))
    assert 'name="coached"' in client.get("/").text
    response = client.post("/play/", {"variant": "russian-fish", "coached": "on"})
    table = Table.objects.get()
    assert response.url == f"/tables/{table.id}/#coach"
    assert client.post(f"/tables/{table.id}/coach/").status_code == 200
