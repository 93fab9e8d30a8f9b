from datetime import timedelta

import pytest
from django.utils import timezone

from games.lobby import listings as lobby
from games.models import Presence, Rating, Status, Table
from games.tables import commands
from tests.factories import finished_table, make_users, started_table, waiting_table

pytestmark = pytest.mark.django_db


def ids(listings):
    return [listing.table.id for listing in listings]


def public(status):
    entries = lobby.entries(status, bot_games=False)
    return [lobby.public_listings([entry.id])[0] for entry in entries]


def test_only_public_tables_that_are_not_over_are_listed(client):
    ann, bob, cat = make_users("ann", "bob", "cat")
    waiting, running = waiting_table([ann, None]), started_table([ann, "easy"])
    unlisted = [
        waiting_table([ann, None], private=True),
        started_table([ann, "easy"], private=True),
        finished_table([ann, cat]),
        finished_table([ann, cat], private=True),
    ]
    commands.perform(unlisted[-1].id, ann.pk, "rematch")
    unlisted.append(Table.objects.get(rematch_of=unlisted[-1].id))
    assert ids(public(Status.WAITING)) == [waiting.id]
    assert ids(public(Status.PLAYING)) == [running.id]
    assert lobby.tables_of(None) == lobby.tables_of(bob.pk) == []
    for url in ("/lobby/", "/lobby/lists/"):
        page = client.get(url).text
        assert waiting.id in page
        assert running.id in page
        assert not any(table.id in page for table in unlisted)


def test_your_tables_are_listed_once_with_your_turn_first(client):
    ann, bob = make_users("ann", "bob")
    my_turn = started_table([ann, bob], first=0, private=True)
    bobs_turn = started_table([ann, bob], first=1)
    waiting = waiting_table([ann, None])
    assert ids(lobby.tables_of(ann.pk)) == [my_turn.id, waiting.id, bobs_turn.id]
    client.force_login(ann)
    for url in ("/", "/lobby/"):
        page = client.get(url).text
        assert page.count("Your turn") == 1
        for table in (waiting, bobs_turn):
            assert page.count(f'href="/tables/{table.id}/"') == 1
        assert "<bdi>bob</bdi>’s turn" in page


def test_a_game_that_you_resigned_is_only_there_to_watch():
    ann, bob = make_users("ann", "bob")
    table = started_table([ann, bob])
    commands.perform(table.id, ann.pk, "leave")
    assert lobby.tables_of(ann.pk) == []
    assert ids(public(Status.PLAYING)) == [table.id]


def test_deserted_tables_come_after_those_with_someone_there():
    (ann,) = make_users("ann")
    attended, deserted = waiting_table([ann, None]), waiting_table([ann, None])
    now = timezone.now()
    Table.objects.update(active_at=now - timedelta(hours=1))
    for table, minutes in ((attended, 1), (deserted, -1)):
        until = now + timedelta(minutes=minutes)
        Presence.objects.create(
            pk=table.id, table_id=table.id, user=ann, is_socket=True, until=until
        )
    listed = [(listing.table.id, listing.attended) for listing in public(Status.WAITING)]
    assert listed == [(attended.id, True), (deserted.id, False)]


def test_a_waiting_table_states_what_is_unusual_about_it():
    (ann,) = make_users("ann")
    waiting_table([ann, "easy", None], options={"book": 2}, turn_seconds=15, history="last")
    (listing,) = public(Status.WAITING)
    assert (listing.bots, listing.free_seats) == (1, 1)
    assert listing.terms == [
        "Two cards of a rank make a book.",
        "Shows only the last ask.",
    ]
    assert (listing.clock, listing.age) == ("15 seconds a turn", "Just opened")


def test_a_row_shows_the_clock_the_ratings_and_how_long_the_table_has_waited(client):
    (ann,) = make_users("ann")
    for pool, value in (("bots", 1400), ("people", 1617.6)):
        Rating.objects.create(user=ann, variant="go-fish", pool=pool, value=value)
    waiting_table([ann, None])
    started_table([ann, "easy"], late_arrivals=True)
    Table.objects.update(created_at=timezone.now() - timedelta(minutes=7))
    page = client.get("/lobby/lists/").text
    for words in (">1618<", "60 seconds a turn · Waiting for 7", "No clock", "take a bot’s seat"):
        assert words in page


def test_a_busy_lobby_costs_no_more_queries(client, django_assert_num_queries, monkeypatch):
    monkeypatch.setattr(lobby, "LIST_LENGTH", 3)
    for user in make_users("ann", "bob", "cat", "dan"):
        waiting_table([user, None])
        started_table([user, "easy"])
    for queries in (9, 3):  # The rows are made for the first viewer alone.
        with django_assert_num_queries(queries):
            assert client.get("/lobby/lists/").text.count('<li class="listing') == 6
