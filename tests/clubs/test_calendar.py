"""Planning a night, and repeating it each week."""

from datetime import UTC, datetime, timedelta

import icalendar
import pytest
from django.utils import timezone

from games.clubs import attendance, clubs, nights
from games.common.refusals import Refusal
from games.models import Night
from tests.accounts.helpers import client_of
from tests.clubs.helpers import make_club, make_night

pytestmark = pytest.mark.django_db


@pytest.fixture
def at(monkeypatch):
    def move_to(*parts):
        monkeypatch.setattr(timezone, "now", lambda: datetime(*parts, tzinfo=UTC))

    move_to(2027, 3, 20)
    return move_to


def starts(club):
    return [f"{night.starts_at:%m-%d %H:%M}" for night in nights.to_come(club)]


def test_a_weekly_night_keeps_its_hour_in_the_club_s_zone(at):
    boss, (member,) = make_club(1, name="Fish; chips, and\\ more")
    browser = client_of(boss.me.user)
    browser.cookies["time_zone"] = "Asia/Tokyo"
    fields = {"variant": "russian-fish", "starts_at": "2027-03-23T19:00", "weekly": "on"}
    address = browser.post(f"/clubs/{boss.club.pk}/events/new/", fields).url
    night = Night.objects.get()
    with pytest.raises(Refusal, match="not opened"):
        attendance.check_in(member, night)

    calendar = icalendar.Calendar.from_ical(browser.get(f"{address}calendar.ics").content)
    (event,) = calendar.events
    assert event["summary"] == "Fish; chips, and\\ more: Club night"
    assert (event.start, event.start.tzinfo.key) == (night.starts_at, "Europe/London")
    assert event["rrule"]["freq"] == ["WEEKLY"]
    assert [zone["tzid"] for zone in calendar.timezones] == ["Europe/London"]

    at(2027, 3, 23, 19, 1)
    attendance.check_in(member, night)
    for _ in "twice":
        nights.keep_the_calendar()
    assert starts(boss.club) == ["03-23 19:00", "03-30 18:00"]  # The clocks went forward.
    at(2027, 3, 24, 8)
    nights.keep_the_calendar()
    assert starts(boss.club) == ["03-30 18:00"]
    nights.end(boss, nights.to_come(boss.club).get())
    assert starts(boss.club) == ["04-06 18:00"]
    at(2027, 5, 1)  # The site was off for weeks.
    nights.keep_the_calendar()
    assert starts(boss.club) == ["05-04 18:00"]

    last = nights.to_come(boss.club).get()
    nights.open_now(boss, last)
    nights.keep_the_calendar()
    nights.stop_repeating(boss, last)
    nights.end(boss, last)
    assert starts(boss.club) == []


def test_changing_an_open_weekly_night_changes_the_next_and_not_its_time(at):
    boss, _ = make_club(0)
    night = make_night(boss, weekly=True)
    nights.keep_the_calendar()
    at(2027, 3, 20, 0, 10)
    fields = {"variant": "literature", "format": "swiss", "weekly": "on"}
    assert client_of(boss.me.user).post(f"/events/{night.pk}/edit/", fields).status_code == 302
    nights.keep_the_calendar()
    assert starts(boss.club) == ["03-20 00:00", "03-27 00:00"]
    assert set(Night.objects.values_list("format", flat=True)) == {"swiss"}


@pytest.mark.parametrize(
    "sent",
    [
        {"format": "knockout"},
        {"variant": "go-fish", "seats": 3, "format": "swiss"},
        {"variant": "russian-fish", "seats": 5},
        {"options": {"book": 2}},
        {"rated": True},
        {"starts_at": "soon"},
        {"starts_at": "2001-01-01T19:00Z"},
        {"starts_at": "9999-12-31T23:59-12:00"},
        {"starts_at": "0001-01-01T00:00"},
        {"name": "???"},
    ],
)
def test_a_bad_plan_is_refused(sent):
    boss, _ = make_club(0)
    path = f"/api/v1/clubs/{boss.club.pk}/events/"
    answer = client_of(boss.me.user).post(path, sent, content_type="application/json")
    assert (answer.status_code, Night.objects.count()) == (400, 0), answer.json()


def test_the_lobby_shows_a_public_club_s_next_night_only(client):
    boss, _ = make_club(0)
    later, sooner = (make_night(boss, starts_at=timezone.now() + timedelta(n)) for n in (9, 2))
    assert sooner.pk in client_of(boss.me.user).get("/lobby/").text
    assert sooner.pk not in client.get("/lobby/").text
    clubs.set_public(boss, True)
    lobby = client.get("/lobby/").text
    assert (sooner.pk in lobby, later.pk in lobby) == (True, False)
