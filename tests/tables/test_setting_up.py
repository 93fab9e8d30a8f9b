"""Nothing happens at a waiting table that nobody chose."""

from dataclasses import fields
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts import signals
from games.lobby import listings
from games.models import Presence, Reservation, Table
from games.tables.commands import perform
from games.tables.presence import connections
from games.tables.setup.table_settings import TableSettings
from games.tables.state import loading
from games.tables.wire.presenting import table_view
from tests.accounts.helpers import become_guest
from tests.api.helpers import Api, refusal
from tests.factories import (
    connect,
    disconnect,
    finished_table,
    open_table,
    play_on,
    started_table,
    waiting_table,
)

EVERY_SETTING = {
    "late_arrivals": True,
    "little_ones": False,
    "variant": "literature",
    "seats": 8,
    "options": {
        "must_hold": True,
        "bluff": True,
        "misplaced": "cancelled",
        "claim_anytime": False,
        "play_out": False,
    },
    "rated": True,
    "private": True,
    "turn_seconds": 45,
    "history": "last",
    "pace": "slow",
}


def names(table):
    return [seat and (seat.level or seat.name) for seat in table.seats]


def socket(table_id, user):
    return connections.Connection(f"{table_id}:{user.pk}", table_id, user.pk)


def view(table_id, user=None):
    return table_view(loading.load(table_id), user and user.pk)


def last_seen(user, seconds_ago):
    Presence.objects.filter(user=user).update(until=timezone.now() - timedelta(seconds=seconds_ago))


@pytest.fixture
def offered(people):
    """Ann has offered Bob a rematch. Gives the ids of the old table and the new."""
    ann, bob = people[:2]
    old = perform(finished_table([ann, "hard", bob], rated=True).id, ann.pk, "rematch")
    return old.id, old.rematch_id


def test_a_rematch_starts_only_when_the_last_player_arrives(people, offered):
    (ann, bob), (old, new) = people[:2], offered
    connect(socket(new, ann))
    disconnect(socket(new, ann))
    perform(old, bob.pk, "rematch")
    assert connect(socket(new, bob)).status == "waiting"
    assert connect(socket(new, ann)).status == "playing"


def test_a_program_is_at_its_rematch_for_a_minute_after_asking(people):
    for (ann, bob), seconds_later, status in (
        (people[:2], 0, "playing"),
        (people[2:4], 1, "waiting"),
    ):
        old = finished_table([ann, bob]).id
        Api(ann).post(f"tables/{old}/rematch/")
        if seconds_later:
            last_seen(ann, seconds_later)
        new = Api(bob).post(f"tables/{old}/rematch/").json()["rematch"]
        assert loading.load(new).status == status
    assert Api(ann).get(f"tables/{new}/").json()["status"] == "playing"


def test_someone_waiting_at_the_old_table_is_present_and_is_told(people, offered):
    (ann, bob), (old, _) = people[:2], offered
    connect(socket(old, ann))
    assert view(old, ann)["rematch_offer"] == "waiting"
    assert table_view(perform(old, bob.pk, "rematch"), ann.pk)["rematch_offer"] == "playing"


def test_a_rematch_that_the_host_has_changed_waits_to_be_started(people, offered):
    (ann, bob), (old, new) = people[:2], offered
    connect(socket(new, ann))
    perform(new, ann.pk, "settings", {"turn_seconds": 15})
    perform(old, bob.pk, "rematch")
    assert connect(socket(new, bob)).status == "waiting"


def test_a_rematch_reserves_its_seats_and_says_for_whom(people, offered, refused, client):
    (_, bob, cat), (old, new) = people[:3], offered
    assert refused(perform, new, cat.pk, "join") == ("seat_reserved", 409)
    assert (view(new, cat)["can"], view(new)["reserved"]) == (
        [],
        [None, None, {"name": "bob", "face": None}],
    )
    assert (view(new, bob)["can"], view(new, bob)["reserved_seat"]) == (["join", "leave"], 2)
    assert (view(old)["rematch"], view(old)["rematch_offer"]) == (new, "watch")
    assert "Waiting for bob" in client.get("/lobby/").text
    assert [listing.awaits_me for listing in listings.tables_of(bob.pk)] == [True]
    assert not Api().get("tables/").json()["results"]
    assert names(perform(new, bob.pk, "join")) == ["ann", "hard", "bob"]


def test_watchers_are_not_led_to_a_rematch_that_was_made_private(people, offered):
    old, new = offered
    perform(new, people[0].pk, "settings", {"private": True})
    assert (view(old)["rematch"], view(old, people[1])["rematch"]) == (None, new)


def test_the_offer_of_a_rematch_does_not_outlive_the_seat(
    people, offered, refused, django_capture_on_commit_callbacks
):
    (ann, bob), (old, new) = people[:2], offered
    before = view(old, bob)
    with django_capture_on_commit_callbacks(execute=True):
        perform(new, ann.pk, "fill", {"level": "easy"})
    after = view(old, bob)
    assert (before["rematch_offer"], after["rematch_offer"]) == ("join", "watch")
    assert after["seq"] > before["seq"]
    assert refused(perform, old, bob.pk, "rematch") == ("table_full", 409)
    perform(new, ann.pk, "leave")
    assert (view(old, bob)["rematch_offer"], view(old, bob)["can"][0]) == (None, "rematch")


@pytest.mark.parametrize("how", ["declined", "freed", "account closed"])
def test_a_reserved_seat_can_be_opened_to_others(people, offered, how):
    (ann, bob, cat), (_, new) = people[:3], offered
    connect(socket(new, ann))
    if how == "declined":
        perform(new, bob.pk, "leave")
    elif how == "freed":
        perform(new, ann.pk, "remove", {"seat": 2})
    else:
        signals.account_closed.send(None, user_id=bob.pk)
    table = perform(new, cat.pk, "join")
    assert (names(table), table.status) == (["ann", "hard", "cat"], "waiting")


def test_a_reserved_seat_follows_a_guest_into_their_account(people):
    (ann, bob), guest = people[:2], become_guest(Client(), "Jo")
    new = perform(finished_table([ann, guest]).id, ann.pk, "rematch").rematch_id
    signals.guest_logged_in.send(None, guest_id=guest.pk, user_id=bob.pk)
    assert view(new, bob)["reserved_seat"] == 1


def test_a_rematch_stored_by_the_last_release_gets_its_reservations(people, offered):
    Reservation.objects.all().delete()
    Table.objects.update(starts_itself=False)
    migration = import_module("games.migrations.0005_waiting_rematches")
    migration.reserve_seats_at_waiting_rematches(apps, connection.schema_editor())
    table = loading.read(offered[1])
    assert (table.starts_itself, table.seat_kept_for(people[1].pk).number) == (True, 2)


def test_leaving_the_waiting_room_never_resigns(people, refused):
    ann, bob = people[:2]
    seen = waiting_table([ann, bob], rated=True)
    dealt = perform(seen.id, ann.pk, "start", {"seq": seen.seq})
    assert refused(perform, seen.id, bob.pk, "leave", {"seq": seen.seq}) == ("stale", 409)
    play_on(dealt, 2)
    assert perform(seen.id, bob.pk, "leave", {"seq": dealt.seq}).seats[1].resigned


@pytest.mark.parametrize(
    ("meanwhile", "sent", "stale"),
    [
        (["bob leave", "dan join"], "ann remove seat=1", True),
        (["bob leave", "dan join"], "ann swap seat=0 other=1", True),
        (["bob leave"], "ann fill", True),
        (["bob leave"], "ann add-bot seat=1", True),
        (["dan join"], "ann start", True),
        (["ann settings seats=4 turn_seconds=15"], "dan join", True),
        (["ann settings turn_seconds=15"], "ann settings turn_seconds=30", True),
        (["dan join"], "ann remove seat=1", False),
        (["dan join"], "ann settings turn_seconds=30", False),
        (["dan join"], "bob leave", False),
        (["cat leave", "bob pace"], "dan join", False),
        (["ann settings turn_seconds=15"], "bob leave", False),
    ],
)
def test_a_command_is_stale_only_if_its_meaning_has_changed(
    people, refused, meanwhile, sent, stale
):
    seen = waiting_table([*people[:3], None])

    def send(line, **more):
        name, command, *pairs = line.split()
        values = {key: int(value) for key, value in (pair.split("=") for pair in pairs)}
        usual = {"pace": {"pace": "fast"}, "settings": {}}.get(command, {"level": "easy"})
        user = next(user for user in people if user.username == name)
        return perform(seen.id, user.pk, command, usual | values | more)

    for line in meanwhile:
        now = send(line)
    if stale:
        assert refused(send, sent, seq=seen.seq) == ("stale", 409)
        assert loading.load(seen.id) == now
    assert send(sent, seq=None if stale else seen.seq).seq == now.seq + 1


def test_a_host_must_know_of_every_seat_that_is_away(people, refused):
    ann, bob, cat = people[:3]
    table = waiting_table([ann, bob, cat])
    assert refused(perform, table.id, ann.pk, "start", {"away": [1]}) == ("seat_away", 409)
    connect(socket(table.id, cat))
    assert perform(table.id, ann.pk, "start", {"away": [1]}).playing


def test_a_removal_can_be_undone(people, refused):
    ann, bob, cat = people[:3]
    table = perform(waiting_table([ann, bob]).id, ann.pk, "remove", {"seat": 1})
    assert (view(table.id, ann)["removed"], view(table.id)["removed"]) == ([{"name": "bob"}], [])
    assert refused(perform, table.id, ann.pk, "readmit", {"person": -1}) == ("not_removed", 409)
    perform(table.id, ann.pk, "readmit", {"person": 0})
    assert refused(perform, table.id, cat.pk, "join") == ("seat_reserved", 409)
    assert names(perform(table.id, bob.pk, "join")) == ["ann", "bob"]


def test_every_setting_can_be_changed_and_is_kept_by_a_rematch(people):
    ann, bob = people[:2]
    assert EVERY_SETTING.keys() == {each.name for each in fields(TableSettings)}
    table = waiting_table([ann, bob])
    unchanged = [name for name, v in EVERY_SETTING.items() if table.settings.as_json()[name] == v]
    assert unchanged == ["little_ones"]  # It is only for Go Fish: see tests/little.
    changed = Api(ann).post(f"tables/{table.id}/settings/", EVERY_SETTING).json()
    assert (changed["settings"], changed["rules"]["title"]) == (EVERY_SETTING, "Literature")
    assert Api(bob).post("tables/", EVERY_SETTING).json()["settings"] == EVERY_SETTING
    for user, command in ((ann, "fill"), (ann, "start"), (ann, "leave"), (bob, "leave")):
        perform(table.id, user.pk, command, {"level": "easy"})
    assert view(perform(table.id, bob.pk, "rematch").rematch_id)["settings"] == EVERY_SETTING


def test_a_change_leaves_the_other_settings_alone_and_makes_room_for_people(people, refused):
    ann, bob, cat = people[:3]
    seats = [ann, "easy", None, "hard", bob, cat, None, None]
    table = waiting_table(seats, "literature", history="last")
    perform(table.id, ann.pk, "settings", {"options": {"bluff": True}})
    table = perform(table.id, ann.pk, "settings", {"options": {"claim_anytime": True}})
    assert table.rules.bluff
    too_few = {"variant": "go-fish", "seats": 2}
    assert refused(perform, table.id, ann.pk, "settings", too_few) == ("too_few_seats", 409)
    table = perform(table.id, ann.pk, "settings", {"variant": "go-fish"})
    assert (names(table), table.history) == (["ann", "cat", "bob"], "last")


@pytest.mark.parametrize(
    "sent",
    [
        {"privat": True},
        {"private": "yes"},
        {"variant": ["go-fish"]},
        {"seats": 7},
        {"seats": None},
        {"turn_seconds": 5},
        {"options": []},
        {"options": {"ask": "card", "extra_turn": False}},
        {"private": True, "seq": "1"},
    ],
)
def test_a_bad_setting_changes_nothing(people, sent):
    table = waiting_table(people[:2])
    assert refusal(Api(people[0]).post(f"tables/{table.id}/settings/", sent))[0] == 400
    assert loading.load(table.id) == table


def test_settings_are_fixed_once_the_game_starts(people, refused):
    table = started_table(people[:2])
    sent = {"rated": True}
    assert refused(perform, table.id, people[0].pk, "settings", sent) == ("already_started", 409)


def test_only_the_host_makes_a_rated_table_friendly(people, refused):
    ann, guest = people[0], become_guest(Client(), "Jo")
    table = waiting_table([ann, None], rated=True)
    assert refused(perform, table.id, guest.pk, "join") == ("needs_account", 403)
    visit = Client().post(f"/tables/{table.id}/", {"name": "Al"})
    assert (visit.status_code, visit.wsgi_request.user.is_authenticated) == (403, False)
    perform(table.id, ann.pk, "settings", {"rated": False})
    assert names(perform(table.id, guest.pk, "join")) == ["ann", "Jo"]


def test_after_a_minute_with_the_host_away_a_present_player_is_host(people):
    ann, bob, cat = people[:3]
    table = waiting_table([ann, bob, cat])
    for user in (ann, cat):
        connect(socket(table.id, user))
    for seconds, host in ((50, ann), (61, cat)):
        last_seen(ann, seconds)
        connections.renew_leases([table.id], [socket(table.id, cat)])
        assert loading.load(table.id).host_id == host.pk
    assert perform(table.id, cat.pk, "start", {"seq": table.seq}).playing


def test_a_program_takes_over_from_a_host_who_never_came(people):
    ann, bob = people[:2]
    table = waiting_table([ann, bob])
    Table.objects.update(created_at=timezone.now() - timedelta(seconds=61))
    assert Api(bob).post(f"tables/{table.id}/start/").json()["status"] == "playing"


def test_a_host_who_leaves_hands_over_to_someone_present(people):
    ann, _, cat = people[:3]
    table = waiting_table(people[:3])
    connect(socket(table.id, cat))
    assert perform(table.id, ann.pk, "leave").host_id == cat.pk


def test_the_view_foretells_the_clock(people):
    table = open_table(people[0], "go-fish", 2)
    assert (view(table.id)["turn_seconds"], view(table.id)["turn_seconds_if_joined"]) == (None, 60)
    perform(table.id, people[0].pk, "fill", {"level": "easy"})
    assert view(table.id)["turn_seconds_if_joined"] is None
