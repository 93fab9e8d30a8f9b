"""A browser keeps its own seat, and sees no other, whatever becomes of its session."""

import json
import re
from datetime import timedelta
from itertools import product

import pytest
from django.test import Client
from django.utils import timezone

from accounts import devices
from games.models import Presence, Seat
from games.tables.presence.attendance import present_by_table
from games.tables.state import loading, reading
from tests.accounts.helpers import (
    PASSWORD,
    become_guest,
    client_of,
    identify,
    log_in,
    make_account,
    sign_up,
)
from tests.factories import make_users, waiting_table
from tests.tables.test_sharing import add, deal, socket

pytestmark = pytest.mark.django_db
NEW_PASSWORD = "four blue mackerel"


def seat_apart(user, tablet):
    table = waiting_table([user, None])
    fields = {"name": "Cy", "own_device": True}
    added = tablet.post(f"/api/v1/tables/{table.id}/add-player/", fields, "application/json")
    assert added.status_code == 200
    return deal(loading.load(table.id))


def seats_shown(browser, table):
    """By the page, by the API and by a socket."""
    page = browser.get(f"/tables/{table.id}/?mine").text
    drawn = json.loads(re.search(r'id="table-view"[^>]*>(.*?)</script>', page, re.S)[1])
    fetched = browser.get(f"/api/v1/tables/{table.id}/").json()
    who = identify({"cookie": "; ".join(f"{k}={v.value}" for k, v in browser.cookies.items())})
    heard = loading.load(table.id).seat_played_by(who.user_id, who.device)
    return {drawn["seat"], fetched["seat"], heard.number}


def change_password(browser):
    fields = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert browser.post("/accounts/password/change/", fields).status_code == 302


def log_in_again(tablet, phone):
    tablet.post("/accounts/logout/")
    log_in(tablet, "ann")


def change_it_here(tablet, phone):
    change_password(tablet)
    log_in(phone, "ann", NEW_PASSWORD)


def change_it_there(tablet, phone):
    change_password(phone)
    assert tablet.get("/accounts/password/change/").status_code == 302
    log_in(tablet, "ann", NEW_PASSWORD)


@pytest.mark.parametrize("happening", [log_in_again, change_it_here, change_it_there])
def test_each_device_keeps_its_seat_with_a_new_session(happening):
    ann = make_account()
    tablet, phone = client_of(ann), client_of(ann)
    table, key = seat_apart(ann, tablet), tablet.session.session_key
    happening(tablet, phone)
    assert tablet.session.session_key != key
    assert (seats_shown(phone, table), seats_shown(tablet, table)) == ({0}, {1})


@pytest.mark.parametrize("way_in", [sign_up, log_in])
def test_a_guest_s_second_device_keeps_its_seat_on_an_account(
    way_in, django_capture_on_commit_callbacks
):
    if way_in is log_in:
        make_account("maya")
    tablet = Client()
    table = seat_apart(become_guest(tablet), tablet)
    with django_capture_on_commit_callbacks(execute=True):
        assert way_in(tablet, "maya").status_code == 302
    assert seats_shown(tablet, table) == {1}


def test_a_visitor_gets_no_name_and_a_damaged_one_is_replaced():
    assert devices.COOKIE not in Client().get("/").cookies
    make_account()
    browser = Client()
    browser.cookies[devices.COOKIE] = "?"
    cookie = log_in(browser, "ann").cookies[devices.COOKIE]
    assert (len(cookie.value), cookie["httponly"]) == (devices.DEVICE_LENGTH, True)
    assert devices.COOKIE not in browser.get("/").cookies


def test_a_browser_that_changes_account_is_present_for_the_new_one():
    ann, bob = make_users("ann", "bob")
    table = add(waiting_table([ann, bob, None]), ann, "Cy", "tablet", own_device=True)
    socket(table, bob, "tablet")
    assert 1 in present_by_table([table.id])[table.id]


def test_the_query_for_who_is_present_gives_each_device_the_seats_that_it_plays():
    ann, bob, cat = make_users("ann", "bob", "cat")
    table = waiting_table([ann, bob, None, None])
    for number in (2, 3):
        Seat.objects.create(table_id=table.id, number=number, user=ann, companion=number)
    until = timezone.now() + timedelta(hours=1)
    Presence.objects.create(pk="one", table_id=table.id, user=ann, is_socket=True, until=until)
    for devices_of_seats in product(["", "phone", "tablet"], repeat=3):
        for number, device in zip((0, 2, 3), devices_of_seats, strict=True):
            Seat.objects.filter(table=table.id, number=number).update(device=device)
        table = reading.snapshot_of(*reading.rows_of(table.id))
        for user, device in product([ann, bob, cat], ["", "phone", "laptop"]):
            Presence.objects.update(user=user, device=device)
            played = [seat.number for seat in table.seats_on(user.pk, device)]
            assert present_by_table([table.id]).get(table.id, []) == played


def test_a_second_device_that_has_lost_its_cookies_is_asked_before_it_is_shown_a_hand():
    (ann,) = make_users("ann")
    phone, tablet, cleared = client_of(ann), client_of(ann), client_of(ann)
    table = seat_apart(ann, tablet)
    socket(table, ann, devices.browser_key({k: v.value for k, v in phone.cookies.items()}))

    def shown_a_hand(browser, page=""):
        return 'id="table-view"' in browser.get(f"/tables/{table.id}/{page}").text

    assert [shown_a_hand(each) for each in (phone, tablet, cleared)] == [True, True, False]
    assert [shown_a_hand(each, "pictures/") for each in (tablet, cleared)] == [True, False]
    Presence.objects.filter(is_socket=False).delete()  # The tablet's last request has lapsed.
    cleared.post(f"/tables/{table.id}/device/", {"seat": 1})
    assert (shown_a_hand(cleared), seats_shown(cleared, table)) == (True, {1})
