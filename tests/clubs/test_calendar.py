"""The club's calendar, read as a subscriber's program reads it."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar
import pytest
import recurring_ical_events
from dateutil import rrule, tz
from django.test import Client
from django.utils import timezone

from accounts import sanctions
from games.clubs import attendance, calendars, clubs, inheriting, members, nights, weekly
from games.clubs.pages.calendar import FETCHES
from games.models import CalendarLink
from tests.accounts.helpers import become_guest, client_of
from tests.clubs.helpers import GO_FISH, make_club, make_night, seat
from tests.harness.forms import Browser

pytestmark = pytest.mark.django_db
WEEK = timedelta(weeks=1)


def address_of(visit):
    return f"/calendars/{calendars.subscribe(visit).secret}.ics"


def expanded(response, years=2):
    """By UID, in order."""
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    calendar, now = icalendar.Calendar.from_ical(response.content), timezone.now()
    found = recurring_ical_events.of(calendar).between(now - WEEK, now + timedelta(366 * years))
    by_uid = {str(event["uid"]): event for event in sorted(found, key=lambda event: event.start)}
    assert len(by_uid) == len(found)
    return by_uid


@pytest.mark.parametrize(
    ("zone", "first"),
    [
        ("Europe/Paris", "2027-03-28T02:30"),  # It begins at an hour that the clocks skip.
        ("America/New_York", "2027-03-21T01:30"),  # Each autumn has that hour twice.
        ("Australia/Lord_Howe", "2027-03-23T19:00"),  # The clocks move by half an hour.
        ("Africa/Casablanca", "2027-03-23T23:30"),  # They follow no yearly rule.
    ],
)
def test_the_feed_keeps_the_hour_through_two_years_of_clock_changes(at, client, zone, first):
    boss, (member,) = make_club(1)
    clubs.describe(boss, "Pond Life", zone)
    fields = {"variant": "go-fish", "starts_at": first, "weekly": "on"}
    client_of(boss.me.user).post(f"/clubs/{boss.club.pk}/events/new/", fields)
    rule = boss.club.weekly_nights.get().pk
    weekly.skip(boss, rule, 30, onward=False)

    wall = datetime.fromisoformat(first).replace(tzinfo=ZoneInfo(zone))
    every = rrule.rrule(rrule.WEEKLY, wall, until=timezone.now() + timedelta(732))
    expected = [tz.resolve_imaginary(each).astimezone(UTC) for each in every]
    del expected[30]
    assert len(expected) > 100
    assert [event.start for event in expanded(client.get(address_of(member))).values()] == expected


def test_every_change_reaches_a_subscriber_under_the_same_uid(at, client):
    boss, (member, other) = make_club(2, name="Fish; chips, and\\ more")
    address = address_of(member)
    assert expanded(client.get(address)) == {}
    tuesday = datetime(2027, 3, 23, 19, tzinfo=UTC)
    first = make_night(boss, starts_at=tuesday, weekly=True)
    single = make_night(boss, starts_at=tuesday + timedelta(1), name="Cup")
    before = expanded(client.get(address))
    tonight, cup, second, third, fourth, *_ = before
    assert before[cup]["summary"] == "Fish; chips, and\\ more: Cup"

    moved = before[second].start + timedelta(2)
    weekly.change(boss, first.pk, 1, nights.Plan(GO_FISH, starts_at=moved), onward=False)
    weekly.skip(boss, first.pk, 2, onward=False)
    weekly.skip(boss, first.pk, 4, onward=True)
    nights.change(boss, single, nights.Plan(GO_FISH, starts_at=tuesday + timedelta(2)))
    after = expanded(client.get(address))
    assert list(after) == [tonight, cup, second, fourth]
    assert (after[second].start, after[cup].start) == (moved, tuesday + timedelta(2))
    assert all(after[uid]["sequence"] > before[uid]["sequence"] for uid in (second, cup))

    for change in boss.club.weekly_nights.get().changes.all():
        weekly.undo(boss, first.pk, change.pk)
    nights.end(boss, single)
    at(2027, 3, 23, 19, 5)
    for visit in (member, other):
        attendance.check_in(visit, first)
    seat(boss, first)
    nights.end(boss, first)
    undone = expanded(client.get(address))
    assert list(undone)[:4] == [tonight, second, third, fourth]  # One that was played stays.
    assert undone[second].start == before[second].start
    assert undone[second]["sequence"] > after[second]["sequence"]


def test_a_night_s_own_file_has_no_other_week_and_follows_a_change(at):
    boss, _ = make_club(0)
    night = make_night(boss, starts_at=datetime(2027, 3, 23, 19, tzinfo=UTC), weekly=True)
    browser, path = client_of(boss.me.user), f"/events/{night.pk}/calendar.ics"
    (before,) = expanded(browser.get(path)).values()
    assert before["uid"] in expanded(browser.get(address_of(boss)))
    nights.end(boss, night)
    (after,) = expanded(browser.get(path)).values()
    assert (after["uid"], after["status"]) == (before["uid"], "CANCELLED")
    assert after["sequence"] > before["sequence"]


def test_an_address_is_one_member_s_and_can_be_renewed(client):
    boss, (member,) = make_club(1)
    make_night(boss)
    page, browser = f"/clubs/{boss.club.pk}/calendar/", Browser(member.me.user)

    def press(button):
        text = browser.form(page, button).send(follow=True).text
        return re.search(r'href="webcal://testserver(.*?)"', text)[1]

    old, another_s = press("do=subscribe"), address_of(boss)
    new = press("do=renew")
    assert [client.get(each).status_code for each in (old, new, another_s)] == [404, 200, 200]
    assert not client.cookies
    FETCHES.spend(str(member.me.pk), FETCHES.uses)
    assert [client.get(each).status_code for each in (new, another_s)] == [429, 200]


def test_the_feed_is_in_the_language_in_which_it_was_asked_for(client):
    boss, _ = make_club(0)
    make_night(boss)
    french = {"Accept-Language": "fr"}
    path = f"/clubs/{boss.club.pk}/calendar/"
    client_of(boss.me.user).post(path, {"do": "subscribe"}, headers=french)
    (event,) = expanded(client.get(address_of(boss))).values()
    assert event["summary"] == "Pond Life: Soirée du club"


def test_an_address_stops_for_whoever_has_gone(client, ann):
    boss, (leaver, removed, banned) = make_club(3)
    clubs.set_public(boss, True)
    addresses = [address_of(visit) for visit in (leaver, removed, banned)]
    members.leave(leaver)
    members.join(boss.club, leaver.me.user)
    members.set_role(boss, removed.me.pk, "removed")
    sanctions.ban(ann, banned.me.user, timedelta(hours=1))
    assert [client.get(each).status_code for each in addresses] == [404] * 3
    assert CalendarLink.objects.get().member == banned.me  # It works again after the ban.


def test_a_guest_s_address_passes_to_their_account(client):
    boss, (member,) = make_club(1)
    guest = members.join(boss.club, become_guest(Client(), "Jo"), boss.club.invite)
    addresses = address_of(guest), address_of(member)
    inheriting.inherit(guest.me.user_id, member.me.user_id)
    assert [client.get(each).status_code for each in addresses] == [200, 200]
    calendars.renew(member)
    assert [client.get(each).status_code for each in addresses] == [404, 404]
