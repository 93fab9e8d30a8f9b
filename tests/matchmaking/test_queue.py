"""The queue, through its routes. Time passes by making the rows older."""

from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.cache import cache
from django.db.models import F
from django.test import Client

from accounts import lifecycle, signals
from accounts.models import User
from games.matchmaking import banners, matcher, strikes
from games.models import Rating, Seat, Sighting, Strike, Table, Ticket
from games.online import sightings
from games.tables import commands
from games.tables.presence import connections
from tests.accounts.helpers import streamed
from tests.factories import make_users, play_on, started_table

pytestmark = pytest.mark.django_db


def send(user, path="queue/", method="post", **body):
    client = Client()
    client.force_login(user)
    return getattr(client, method)(f"/api/v1/{path}", body, content_type="application/json")


def join(user, variant="russian-fish"):
    return send(user, variant=variant).json()


def place(user):
    return send(user, method="get").json()


def let_pass(seconds, still_here=(), patient=False):
    passed = timedelta(seconds=seconds)
    for model, column in (
        (Ticket, "since"),
        (Sighting, "seen_at"),
        (Table, "created_at"),
        (Strike, "at"),
    ):
        model.objects.update(**{column: F(column) - passed})
    sightings.record_sockets([user.pk for user in still_here], ())
    matcher.run(patient)


def called(people, variant="russian-fish"):
    for user in people:
        join(user, variant)
    let_pass(21)
    return place(people[0])["table"]


def appear(table_id, people):
    for user in people:
        table = connections.visit(table_id, user.pk)
    return table


def said_to(user):
    return [banner.text for _, banner in banners.banners_for([user.pk])]


@pytest.fixture
def three():
    return make_users("ann", "bob", "cat")


def test_three_are_seated_with_bots_after_twenty_seconds_and_rated_among_people(three):
    assert [join(user)["waiting"] for user in three] == [1, 2, 3]
    online = Client().get("/api/v1/online/").json()
    assert (online["people"], online["queues"]["russian-fish"]) == (3, 3)
    let_pass(15)
    assert place(three[0])["table"] is None
    let_pass(6)
    (table_id,) = {place(user)["table"] for user in three}
    assert not appear(table_id, three[:2]).playing
    table = appear(table_id, three[2:])
    assert (table.playing, table.host_id, table.rated, table.pool) == (True, None, True, "people")
    matcher.run()
    assert place(three[0])["table"] == table_id
    assert not Ticket.objects.exists()
    play_on(table)
    assert Rating.objects.filter(pool="people", games=1).count() == 3
    assert place(three[0]) == {"waiting": 0, "table": None, "variants": [], "starts_at": None}
    assert not Strike.objects.exists()


def test_joining_twice_or_for_several_games_or_once_matched_gives_one_seat(three):
    ann, bob, cat = three
    for user in (ann, ann, bob):
        join(user, "authors")
        join(user, "go-fish")
    assert place(ann)["variants"] == ["authors", "go-fish"]
    table_id = join(cat, "go-fish")["table"]
    assert table_id, "A full table does not wait."
    assert join(ann, "literature")["table"] == table_id
    let_pass(25)
    appear(table_id, three)
    assert join(ann, "authors")["table"] == table_id
    assert Seat.objects.filter(user=ann).count() == Table.objects.count() == 1


def test_bot_accounts_meet_nobody(three):
    join(three[0])
    join(three[1])
    lifecycle.mark_as_bot(three[1])
    let_pass(21, three)
    assert said_to(three[0]) == ["Nobody else is waiting for Russian Fish yet. We will call you."]
    assert join(three[1])["code"] == "bot_account"


def test_whoever_has_closed_the_page_keeps_a_place_for_a_while_but_is_not_seated(three):
    ann, bob, _ = three
    join(ann)
    join(bob)
    sightings.record_sockets([ann.pk, bob.pk], ())
    sightings.record_sockets((), [bob.pk])
    let_pass(25, [ann])
    assert (Ticket.objects.count(), Table.objects.count()) == (2, 0)
    let_pass(10, [ann], patient=True)
    assert Ticket.objects.count() == 2, "Just after a restart, nobody has had time to reconnect."
    matcher.run()
    assert Ticket.objects.get().user == ann


def test_a_game_with_bots_is_no_bar_to_being_called_but_one_with_people_is(three):
    ann, bob, cat = three
    appear(started_table([ann, "easy"]).id, [ann])
    friendly = appear(started_table([bob, cat]).id, [bob])
    assert called([ann, bob]) is None
    play_on(friendly)
    matcher.run()
    assert place(ann)["table"] == place(bob)["table"] is not None


def test_if_one_never_appears_the_others_keep_their_places_at_no_cost(three):
    ann, bob, cat = three
    join(ann, "authors")
    first = called(three)
    appear(first, [ann, bob])
    let_pass(30, three)
    assert place(ann)["table"] == first
    let_pass(6, three)
    assert Table.objects.get(pk=first).status == "abandoned"
    assert place(ann)["table"] == place(bob)["table"] not in (None, first)
    assert Ticket.objects.filter(user=ann).count() == 2
    assert (Strike.objects.get().user, place(cat)["variants"]) == (cat, [])
    assert not Rating.objects.exists()


@pytest.mark.parametrize("route", ["queue/leave/", "tables/{}/leave/"])
def test_turning_a_table_down_calls_it_off_and_no_passer_by_gets_the_seat(three, route):
    ann, bob, cat = three
    table_id = called([ann, bob])
    assert send(bob, route.format(table_id)).status_code == 200
    assert send(cat, f"tables/{table_id}/join/").status_code == 409
    matcher.run()
    assert (place(ann)["table"], place(ann)["waiting"]) == (None, 1)
    assert Strike.objects.get().user == bob


def test_the_wait_grows_with_each_no_show_and_is_forgotten_after_a_day(three):
    ann, bob, _ = three
    waits = []
    for _ in range(6):
        called([ann, bob])
        send(bob, "queue/leave/")
        waits.append(round(strikes.seconds_to_wait(bob.pk) / 60))
        if waits[-1]:
            refused = send(bob, variant="go-fish")
            assert (refused.status_code, refused.json()["code"]) == (429, "must_wait")
        let_pass(waits[-1] * 60)
    assert waits == [0, 2, 5, 15, 60, 60]
    let_pass(86400)
    called([ann, bob])
    send(bob, "queue/leave/")
    assert strikes.seconds_to_wait(bob.pk) == 0


def test_walking_out_counts_at_once_and_once_but_not_for_the_last_to_go(three):
    ann, bob, cat = three
    table = appear(called(three), three)
    commands.perform(table.id, ann.pk, "leave")
    assert join(ann)["table"] is None
    assert Strike.objects.get().user == ann
    for user in (bob, cat):
        commands.perform(table.id, user.pk, "leave")
    assert sorted(Strike.objects.values_list("user", flat=True)) == [ann.pk, bob.pk]


def test_a_guest_who_logs_in_keeps_their_place(three):
    guest = User.objects.create_user("guest~1", is_guest=True)
    join(guest)
    signals.guest_logged_in.send(None, guest_id=guest.pk, user_id=three[0].pk)
    assert Ticket.objects.get().user == three[0]


def test_an_account_that_must_wait_gets_no_place_by_joining_as_a_guest(three):
    ann, bob, _ = three
    for _ in range(2):
        called([ann, bob])
        send(bob, "queue/leave/")
        send(ann, "queue/leave/")
    guest = User.objects.create_user("guest~1", is_guest=True)
    join(guest)
    assert Ticket.objects.get().user == guest
    signals.guest_logged_in.send(None, guest_id=guest.pk, user_id=bob.pk)
    assert not Ticket.objects.exists()


def test_export_and_deletion_cover_the_queue(three, client, django_capture_on_commit_callbacks):
    ann, bob, _ = three
    called([ann, bob])
    send(bob, "queue/leave/")
    join(bob, "authors")
    client.force_login(bob)
    files = ZipFile(BytesIO(streamed(client.get("/accounts/export/"))))
    assert b"authors" in files.read("queue.ndjson")
    assert b"no-show" in files.read("queue-strikes.ndjson")
    assert b"seen_at" in files.read("last-online.ndjson")
    with django_capture_on_commit_callbacks(execute=True):
        lifecycle.delete_account(bob)
    assert not any(model.objects.filter(user=bob).exists() for model in (Ticket, Strike, Sighting))


@pytest.mark.parametrize("variant", ["snap", "", None, 3, ["go-fish"]])
def test_a_game_that_is_not_one_is_refused(three, variant):
    assert send(three[0], variant=variant).status_code == 400
    assert Client().post("/queue/", {"variant": str(variant)}).status_code == 400
    assert (Ticket.objects.count(), User.objects.count()) == (0, 3)


def test_the_page_s_buttons_make_a_guest_and_lead_nowhere_off_the_site(client):
    assert client.post("/queue/", {"variant": "go-fish"}).url.startswith("/tables/")
    assert Ticket.objects.get().user.is_guest
    assert client.post("/queue/leave/", {"next": "//example.org/"}).url == "/queue/"
    assert client.post("/queue/leave/", {"next": "/rules/"}).url == "/rules/"
    assert not Ticket.objects.exists()


def test_the_counts_are_made_once_for_all_who_ask(client, django_assert_num_queries, monkeypatch):
    monkeypatch.setattr("games.matchmaking.waiting_list.FRESH_SECONDS", 600)
    cache.clear()
    with django_assert_num_queries(2):
        for _ in range(5):
            client.get("/api/v1/online/")
