"""Several people on one device, or on one account."""

import json
from datetime import timedelta
from random import Random

import pytest
from django.test import Client
from django.utils import timezone

from accounts import lifecycle, sanctions
from accounts.models import User
from games import engine, exports
from games.coaching import reviews
from games.common.refusals import Refusal
from games.lobby import listings
from games.models import Figures, Presence, Rating, Result, Seat, Table
from games.moderation import blocking
from games.ratings import players
from games.replays import archive, replays
from games.tables import availability, inheriting
from games.tables.commands import perform
from games.tables.play import playing
from games.tables.presence import connections
from games.tables.presence.attendance import present_seats
from games.tables.setup import starting
from games.tables.state import loading
from games.tables.wire.presenting import table_view
from tests.accounts.helpers import client_of
from tests.api.helpers import Api, refusal
from tests.factories import any_move, connect, disconnect, make_users, play_on, waiting_table
from tests.tables.leaving import time_out

pytestmark = pytest.mark.django_db


@pytest.fixture
def two():
    return make_users("ann", "bob")


def add(table, user, name="", device="", **fields):
    return perform(table.id, user.pk, "add-player", {"name": name, **fields}, device)


def deal(table, first=0):
    return starting.begin(table.id, engine.shuffled_deal(table.rules, Random(1), first))


def names(table):
    return [player and player["name"] for player in table_view(table, None)["players"]]


def refused(*arguments):
    with pytest.raises(Refusal) as caught:
        perform(*arguments)
    return caught.value.code


def socket(table, user, device):
    connect(opened := connections.Connection(device, table.id, user.pk, device))
    return opened


def test_a_player_is_added_by_name_and_removed_again_by_whoever_added_them(two):
    ann, bob = two
    table = waiting_table([ann, bob, None, "easy"])
    view = Api(bob).post(f"tables/{table.id}/add-player/", {"name": " Ann "}).json()
    assert (view["seat"], view["device_seats"]) == (1, [1, 2])
    added = view["players"][2]
    assert (added["name"], added["kind"], added["username"]) == ("Ann (2)", "guest", None)
    assert added["added_by"] == 1
    assert refused(table.id, bob.pk, "add-player") == "table_full"
    assert refused(table.id, bob.pk, "remove", {"seat": 3}) == "not_host"
    for remover in (bob, ann):
        table = perform(table.id, remover.pk, "remove", {"seat": 2})
        assert (table.free_seats, table.barred) == ([2], ())
        table = add(table, bob, "Cy")
    assert perform(table.id, ann.pk, "remove", {"seat": 1}).free_seats == [1, 2]


@pytest.mark.parametrize("name", ["<b>Cy</b>", "Admin", "fuck", "x" * 5000, 7, None])
def test_a_bad_name_seats_nobody(two, name):
    table = waiting_table([two[0], None])
    answer = Api(two[0]).post(f"tables/{table.id}/add-player/", {"name": name})
    assert refusal(answer) == (400, "bad_name" if isinstance(name, str) else "invalid")
    assert loading.load(table.id).seq == table.seq


def test_the_game_is_friendly_whatever_is_changed_and_only_the_host_can_make_it_so(two):
    ann, bob = two
    table = waiting_table([ann, bob, None], rated=True)
    assert refused(table.id, bob.pk, "add-player") == "rated_table"
    assert not add(table, ann, "Cy").rated
    perform(table.id, ann.pk, "settings", {"rated": False})
    table = play_on(deal(perform(table.id, ann.pk, "settings", {"rated": True})))
    assert "sharing" in table.unrated_reason
    assert not Rating.objects.exists()


def test_one_device_has_no_clock_unless_it_asks_and_its_account_is_busy(two):
    ann, _bob = two
    table = deal(add(waiting_table([ann, None]), ann, "Cy"))
    socket(table, ann, "tablet")
    assert (table.turn_seconds, present_seats(table)) == (None, [0, 1])
    assert availability.playing([ann.pk]) == {ann.pk}


def test_a_move_or_a_resignation_meant_for_one_seat_is_never_made_for_the_next(two):
    ann, _bob = two
    table = deal(add(waiting_table([ann, None]), ann, "Cy"), first=1)
    move = engine.action_to_json(any_move(table.state, Random(1)))
    del move["seat"]
    with pytest.raises(Refusal, match="turn"):
        playing.play(table.id, ann.pk, table.seq, move)
    turned = perform(table.id, ann.pk, "hand-over", {"seat": 1})
    with pytest.raises(Refusal, match="moved on"):
        playing.play(table.id, ann.pk, table.seq, move)
    assert refused(table.id, ann.pk, "leave", {"seq": table.seq}) == "stale"
    assert playing.play(table.id, ann.pk, turned.seq, move).moves == 1


def test_anyone_on_the_device_can_claim_out_of_turn_and_the_clock_runs_on(two):
    ann, bob = two
    line_up = [ann, bob, None, "easy", "easy", "easy"]
    table = deal(add(waiting_table(line_up, "canadian-fish"), ann, "Cy"), first=1)
    turned = perform(table.id, ann.pk, "hand-over", {"seat": 2})
    assert turned.deadline == table.deadline
    group = table.rules.deck.groups[table_view(turned, ann.pk)["legal"]["claim"]["groups"][0]]
    claim = {"type": "claim", "holders": dict.fromkeys(group.cards, 2)}
    assert playing.play(table.id, ann.pk, turned.seq, claim).events[-1].seat == 2


def test_timeouts_count_for_each_seat_and_whoever_takes_the_device_is_back(two):
    ann, _bob = two
    table = deal(add(waiting_table([ann, None], turn_seconds=60), ann, "Cy"))
    socket(table, ann, "tablet")
    while not table.seats[1].stand_in:
        table = time_out(table) if table.on_turn.number == 1 else play_on(table, 1)
    table = perform(table.id, ann.pk, "hand-over", {"seat": 0})
    socket(table, ann, "tab")  # A second tab is no sign of the child who has wandered off.
    assert [seat.stand_in for seat in loading.load(table.id).people] == [False, True]
    assert not perform(table.id, ann.pk, "hand-over", {"seat": 1}).seats[1].stand_in


def test_a_device_that_comes_back_brings_everyone_on_it_back(two):
    ann, bob = two
    table = deal(add(waiting_table([ann, bob, None], turn_seconds=None), ann, "Cy"))
    for seat in (0, 2):
        perform(table.id, bob.pk, "hand-over", {"seat": seat})
    socket(table, ann, "tablet")
    assert not any(seat.stand_in for seat in loading.load(table.id).people)


def test_a_second_device_has_its_own_seat_and_presence_and_can_be_replaced(two):
    ann, _bob = two
    table = add(waiting_table([ann, None]), ann, "Cy", "tablet", own_device=True)
    assert refused(table.id, ann.pk, "add-player", {}, "tablet") == "table_full"
    assert perform(table.id, ann.pk, "leave", {}, "tablet").free_seats == [1]
    table = deal(add(table, ann, "Cy", "tablet", own_device=True))

    def seats_shown():
        now = loading.load(table.id)
        return [table_view(now, ann.pk, device=d)["device_seats"] for d in devices]

    devices = "phone", "tablet", "laptop"
    assert seats_shown() == [[0], [1], [0]]
    tablet = socket(table, ann, "tablet")
    assert present_seats(table) == [1]
    socket(table, ann, "phone")
    assert refused(table.id, ann.pk, "bring-here", {"seat": 1}, "laptop") == "still_here"
    disconnect(tablet)
    assert present_seats(table) == [0]
    perform(table.id, ann.pk, "bring-here", {"seat": 1}, "laptop")
    assert seats_shown() == [[0], [0], [1]]
    perform(table.id, ann.pk, "bring-here", {"seat": 1}, "phone")  # The last device left.
    assert seats_shown() == [[0, 1]] * 3


def test_a_rematch_keeps_everyone_and_waits_for_a_second_device(two):
    ann, bob = two
    table = add(waiting_table([ann, bob, None, None], private=True), ann, face="cat")
    table = play_on(deal(add(table, bob, "Di", "tablet", own_device=True)))
    perform(table.id, ann.pk, "rematch")
    socket(table, ann, "shared")
    new = loading.load(perform(table.id, bob.pk, "rematch").rematch_id)
    assert (names(new), new.status) == (["ann", "bob", "Cat", "Di"], "waiting")
    socket(new, bob, "phone")
    socket(new, bob, "tablet")
    new = loading.load(new.id)
    assert new.playing
    assert table_view(new, bob.pk, device="tablet")["seat"] == 3


def test_nobody_is_left_at_a_table_without_the_account_that_added_them(two):
    ann, bob = two
    table = play_on(deal(add(waiting_table([ann, bob, None]), bob, "Di")))
    new = perform(table.id, ann.pk, "rematch").rematch_id
    assert perform(new, ann.pk, "remove", {"seat": 1}).open_seats == [1, 2]
    add(perform(new, bob.pk, "join"), bob, "Di")
    blocking.block(ann, bob)
    assert loading.load(new).open_seats == [1, 2]


def test_the_account_is_credited_with_its_own_seat_alone(two, monkeypatch):
    monkeypatch.setattr("games.common.analysis.compute", lambda _limit, job, *args: job(*args))
    ann, bob = two
    table = play_on(deal(add(waiting_table([ann, bob, None]), ann, "Cy")))
    assert table_view(table, ann.pk)["result"] == table_view(table, None)["result"]
    told = replays.export_game(table.id)["players"]
    assert [(each["name"], each["kind"]) for each in told[1:]] == [
        ("bob", "person"),
        ("Cy", "guest"),
    ]
    assert len(archive.find_games(archive.Filters(ann)).games) == 1
    assert [each.wins + each.ties + each.losses for each in players.rivals_of(bob)] == [1]
    assert reviews.review_pending(1) == 1
    assert dict(Figures.objects.values_list("seat", "user")) == {0: ann.pk, 1: bob.pk}
    assert Client().get(f"/api/v1/games/{table.id}/review/").json()["players"][2]["asks"]
    page = client_of(bob).get(f"/tables/{table.id}/people/").text
    assert (page.count("<h2>"), "account: <bdi>Cy</bdi>" in page) == (1, True)


def test_their_names_are_exported_renamed_and_erased_with_the_account(
    two, django_capture_on_commit_callbacks
):
    ann, bob = two
    over = play_on(deal(add(waiting_table([ann, None]), ann, "Cy")))
    on = deal(add(waiting_table([ann, bob, None]), ann, "Di"))
    rows = map(json.loads, exports.files_of(ann)["tables.ndjson"])
    assert {row["companion_name"] for row in rows} == {"", "Cy", "Di"}

    def stored():
        return {name for model in (Seat, Result) for (name,) in model.objects.values_list("name")}

    with django_capture_on_commit_callbacks(execute=True):
        sanctions.rename(User.objects.create_superuser("operator"), ann, "Anne")
    assert len(stored() - {"", "Cy", "Di"}) == len(stored()) - 1 > 0
    assert names(loading.load(over.id))[1] == replays.export_game(over.id)["players"][1]["name"]
    with django_capture_on_commit_callbacks(execute=True):
        lifecycle.delete_account(ann)
    assert stored() == {""}
    assert [seat.resigned for seat in loading.load(on.id).people] == [True, False, True]
    assert replays.export_game(over.id)["players"][1]["name"] == "Deleted player (2)"


def test_the_lobby_says_when_it_is_the_turn_of_anyone_on_the_device(two):
    table = deal(add(waiting_table([two[0], None]), two[0], "Cy & Di"), first=1)
    (listing,) = listings.tables_of(two[0].pk)
    assert (listing.my_turn, listing.clock) == (True, "No clock")
    assert "Cy &amp; Di" in listing.company
    (row,) = Api(two[0]).get("tables/?mine=true").json()["results"]
    assert (row["id"], row["your_turn"]) == (table.id, True)


def test_a_guest_who_logs_in_takes_their_companions_along(two):
    guest = User.objects.create_user("guest~1", nickname="Jo", is_guest=True)
    table = deal(add(waiting_table([guest, None]), guest, "Cy"))
    inheriting.inherit(guest.pk, two[0].pk)
    assert table_view(loading.load(table.id), two[0].pk)["device_seats"] == [0, 1]


def test_a_bot_plays_for_a_childs_own_device_that_has_gone(two):
    ann, _bob = two
    table = waiting_table([ann, None], private=True, little_ones=True, turn_seconds=None)
    table = deal(add(table, ann, device="tablet", face="dog", own_device=True), first=1)
    phone = socket(table, ann, "phone")
    Table.objects.update(active_at=timezone.now() - timedelta(minutes=1))
    Presence.objects.update(until=timezone.now() + timedelta(minutes=1))
    connections.renew_leases([table.id], [phone])
    assert [seat.stand_in for seat in loading.load(table.id).people] == [False, True]
