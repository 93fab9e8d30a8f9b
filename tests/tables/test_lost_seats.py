"""A guest with a new phone asks for their seat, and the table gives it back."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import lifecycle
from accounts.models import User
from games.models import Origin, Presence, Seat, Table
from games.moderation import blocking
from games.online import sightings
from games.tables.commands import perform
from games.tables.presence import connections
from games.tables.state import loading
from games.tables.state.changes import record_change
from games.tables.wire.presenting import table_view
from tests.accounts.helpers import become_guest, who
from tests.factories import make_users, play_on, started_table, waiting_table
from tests.harness.forms import Browser

pytestmark = pytest.mark.django_db


@pytest.fixture
def people():
    """Two accounts, a guest, and the same child on a new phone."""
    return *make_users("ann", "bob"), *(become_guest(Client(), "Jo") for _ in range(2))


def ask(table, user, seat=1):
    return {"request": perform(table.id, user.pk, "ask-for-seat", {"seat": seat}).seq}


def view(table, user):
    return table_view(loading.load(table.id), user.pk)


def test_a_visitor_asks_on_the_page_and_has_the_cards_only_once_the_host_agrees(people):
    ann, _, jo, _ = people
    table, phone = play_on(started_table([ann, jo], turn_seconds=None), 3), Browser()
    waiting = phone.form(f"/tables/{table.id}/seat/", "I am Jo").send(follow=True)
    new, page = who(phone), waiting.wsgi_request.get_full_path()
    assert "Waiting for <bdi>ann</bdi>" in waiting.text
    assert (view(table, new)["hand"], new.nickname) == ((), "Jo")
    (request,) = view(table, ann)["seat_requests"]
    assert (request["seat"], request["name"], request["may_agree"]) == (1, "Jo", True)

    perform(table.id, ann.pk, "give-seat", {"request": request["id"]})
    assert phone.get(page).url == f"/tables/{table.id}/"
    hands = [view(table, each)["hand"] for each in (ann, new, jo)]
    assert hands == [*table.state.hands, ()]
    assert view(table, jo)["seat_requests"][0]["given"]
    assert play_on(loading.load(table.id)).result


def test_the_host_is_not_enough_where_someone_else_is_playing(people, refused):
    ann, bob, jo, new = people
    table = started_table([ann, jo, bob])
    request = ask(table, new)
    perform(table.id, ann.pk, "give-seat", request)
    assert refused(perform, table.id, ann.pk, "give-seat", request) == ("not_asked", 409)
    assert "give-seat" not in view(table, ann)["can"]
    assert refused(perform, table.id, new.pk, "give-seat", request) == ("not_seated", 403)
    assert view(table, new)["seat"] is None
    perform(table.id, bob.pk, "give-seat", request)
    assert view(table, new)["seat"] == 1


def test_the_others_are_not_enough_without_the_host(people):
    ann, bob, jo, new = people
    table = started_table([ann, jo, bob, cat := make_users("cat")[0]])
    request = ask(table, new)
    for user in (bob, cat):
        perform(table.id, user.pk, "give-seat", request)
    assert view(table, new)["seat"] is None
    assert perform(table.id, ann.pk, "give-seat", request).seat_of(new.pk)


def test_a_second_player_who_has_gone_does_not_hold_it_up(people):
    ann, bob, jo, new = people
    table = started_table([ann, jo, bob])
    request = ask(table, new)
    perform(table.id, ann.pk, "give-seat", request)
    perform(table.id, bob.pk, "leave")
    assert view(table, ann)["seat_requests"][0]["may_agree"]
    assert perform(table.id, ann.pk, "give-seat", request).seat_of(new.pk)


def test_a_host_who_lost_their_phone_gets_the_table_back_with_their_companion(people):
    ann, _, jo, new = people
    table = waiting_table([jo, ann, None])
    perform(table.id, jo.pk, "add-player", {"name": "Kim"})
    table = perform(perform(table.id, jo.pk, "start").id, ann.pk, "pause")
    table = perform(table.id, ann.pk, "give-seat", ask(table, new, seat=0))
    assert (table.host_id, [each.number for each in table.seats_of(new.pk)]) == (new.pk, [0, 2])
    assert table.paused


@pytest.mark.parametrize("where", ["the table", "another page", "gone a minute"])
def test_nobody_loses_a_seat_while_they_are_about(people, refused, where):
    ann, bob, jo, new = people
    table = started_table([ann, jo])
    request = ask(table, new)
    if where == "another page":
        sightings.record_request(jo.pk)
    else:
        connections.visit(table.id, jo.pk)
    if where == "gone a minute":
        Presence.objects.update(until=timezone.now() - timedelta(minutes=1))
    assert refused(perform, table.id, ann.pk, "give-seat", request) == ("still_here", 409)
    assert refused(perform, table.id, jo.pk, "give-seat", request) == ("not_asked", 409)
    assert perform(table.id, jo.pk, "refuse-seat", request).seat_requests == ()
    assert refused(ask, table, bob) == ("still_here", 409)


def test_by_days_being_offline_is_not_enough(people, refused):
    ann, _, jo, new = people
    table = started_table([ann, jo], turn_seconds=86400)
    assert refused(ask, table, new) == ("still_here", 409)
    Seat.objects.filter(user=jo).update(timeouts=1)
    record_change(table)
    assert perform(table.id, ann.pk, "give-seat", ask(table, new)).seats[1].timeouts == 0


def test_only_a_guest_s_seat_at_a_table_with_a_host_and_someone_to_ask(people, refused):
    ann, bob, jo, new = people
    table = started_table([ann, jo, "easy"])
    assert view(table, new)["can"] == ["ask-for-seat"]
    assert refused(ask, table, ann) == ("already_started", 409)
    for seat in (0, 2):
        assert refused(ask, table, new, seat) == ("no_lost_seat", 409)
    Table.objects.update(origin=Origin.QUEUE)
    others = [started_table([ann, bob], rated=True), started_table([jo, "easy"])]
    for each in (record_change(table), *others):
        assert view(each, new)["can"] == []
        assert Client().post(f"/tables/{each.id}/seat/", {"seat": 1}).status_code in (403, 409)
    assert User.objects.count() == 4


def test_nobody_sees_two_hands_but_a_mistake_can_be_undone(people, refused):
    ann, bob, jo, new = people
    kim = become_guest(Client(), "Kim")
    table = started_table([ann, jo, kim, "easy"], late_arrivals=True)
    perform(table.id, bob.pk, "take-over")
    perform(table.id, bob.pk, "leave")
    assert (refused(ask, table, bob), view(table, bob)["can"]) == (("had_a_seat", 403), [])
    for asker, loser in ((new, jo), (jo, new)):
        request = ask(table, asker)
        for user in (ann, kim):
            perform(table.id, user.pk, "give-seat", request)
        assert (view(table, asker)["seat"], view(table, loser)["can"]) == (1, ["ask-for-seat"])
        assert refused(ask, table, loser, 2) == ("had_a_seat", 403)
        assert refused(perform, table.id, loser.pk, "take-over") == ("had_a_seat", 403)


@pytest.mark.parametrize("since", ["a block", "a ban", "a bot's seat"])
def test_the_asker_must_still_be_welcome_when_the_host_answers(people, refused, since):
    ann, _, jo, new = people
    table = started_table([ann, jo, "easy"], late_arrivals=True)
    request = ask(table, new)
    if since == "a block":
        blocking.block(ann, new)
        assert (refused(ask, table, new), view(table, new)["can"]) == (("blocked", 403), [])
    elif since == "a ban":
        lifecycle.ban(new)
    else:
        perform(table.id, new.pk, "take-over")
    assert refused(perform, table.id, ann.pk, "give-seat", request) == ("cannot_sit", 409)


def test_an_answer_is_to_one_request_and_asking_is_limited(people, refused):
    ann, bob, jo, new = people
    table, phone = started_table([ann, jo]), Browser(new)
    first = ask(table, new)
    assert (ask(table, new), refused(ask, table, bob)) == (first, ("seat_asked_for", 409))
    perform(table.id, ann.pk, "refuse-seat", first)
    assert "did not give you" in phone.get(f"/tables/{table.id}/seat/?asked").text
    for _ in range(3):
        request = ask(table, bob)
        assert refused(perform, table.id, ann.pk, "give-seat", first) == ("not_asked", 409)
        perform(table.id, ann.pk, "refuse-seat", request)
    assert refused(ask, table, bob) == ("rate_limited", 429)
