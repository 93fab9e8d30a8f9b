"""Planning a night, and a weekly one's rule and exceptions."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.clubs import attendance, clubs, limits, members, nights, weekly, weeks
from games.common.refusals import Refusal
from games.models import Night
from games.tables.setup.table_settings import TableSettings
from tests.accounts.helpers import client_of
from tests.clubs.helpers import GO_FISH, make_club, make_night, seat
from tests.factories import make_users
from tests.harness.forms import Browser

pytestmark = pytest.mark.django_db
TUESDAY = datetime(2027, 3, 23, 19, tzinfo=UTC)  # The club's clocks go forward on the 28th.
LITERATURE = TableSettings.checked(variant="literature", seats=4)


@pytest.fixture
def boss(at):
    return make_club(0)[0]


@pytest.fixture
def first(boss):
    return make_night(boss, starts_at=TUESDAY, weekly=True)


def starts(club):
    """Of the stored nights, in UTC."""
    return [f"{night.starts_at:%m-%d %H:%M}" for night in nights.to_come(club)]


def next_weeks(club, count=4):
    """By the club's clock."""
    club.refresh_from_db()
    ((_, to_come),) = weekly.of(club)
    return [
        "off" if week.off else f"{week.night.starts_at.astimezone(club.zone):%a %d %H:%M}"
        for week in to_come[:count]
    ]


def undo(boss, first, **which):
    weekly.undo(boss, first.pk, first.weekly.changes.get(**which).pk)


def test_a_weekly_night_keeps_its_hour_in_the_club_s_zone(at, boss):
    browser = client_of(boss.me.user)
    browser.cookies["time_zone"] = "Asia/Tokyo"
    fields = {"variant": "russian-fish", "starts_at": "2027-03-23T19:00", "weekly": "on"}
    browser.post(f"/clubs/{boss.club.pk}/events/new/", fields)
    night = Night.objects.get()
    with pytest.raises(Refusal, match="not opened"):
        attendance.check_in(boss, night)
    at(2027, 3, 23, 19, 1)
    attendance.check_in(boss, night)
    for _ in "twice":
        nights.keep_the_calendar()
    assert starts(boss.club) == ["03-23 19:00", "03-30 18:00"]
    at(2027, 3, 24, 8)
    nights.keep_the_calendar()
    assert starts(boss.club) == ["03-30 18:00"]
    nights.end(boss, nights.to_come(boss.club).get())
    assert starts(boss.club) == ["04-06 18:00"]
    at(2027, 5, 1)  # The site was off for weeks.
    nights.keep_the_calendar()
    assert starts(boss.club) == ["05-04 18:00"]


@pytest.mark.parametrize("reach", ["one", "onward"])
def test_a_week_that_was_called_off_stays_off_when_tonight_is_changed(at, boss, first, reach):
    at(2027, 3, 23, 19, 10)
    nights.keep_the_calendar()
    nights.end(boss, nights.to_come(boss.club).last())
    fields = {"variant": "literature", "format": "swiss", "round_count": 4, "reach": reach}
    assert client_of(boss.me.user).post(f"/events/{first.pk}/edit/", fields).status_code == 302
    nights.keep_the_calendar()
    assert starts(boss.club) == ["03-23 19:00", "04-06 18:00"]
    later = ("swiss", 4) if reach == "onward" else ("mixer", None)
    assert [*nights.to_come(boss.club).values_list("format", "round_count")] == [
        ("swiss", 4),
        later,
    ]


def test_one_week_or_all_later_ones_are_moved_and_moved_back(boss, first):
    def move(week, day, onward):
        when = datetime(2027, 4, day, 20, tzinfo=boss.club.zone)
        weekly.change(boss, first.pk, week, nights.Plan(GO_FISH, starts_at=when), onward)

    usual = ["Tue 23 19:00", "Tue 30 19:00", "Tue 06 19:00", "Tue 13 19:00"]
    move(1, 1, onward=False)
    assert next_weeks(boss.club) == [usual[0], "Thu 01 20:00", *usual[2:]]
    move(2, 5, onward=True)
    assert next_weeks(boss.club) == [usual[0], "Thu 01 20:00", "Mon 05 20:00", "Mon 12 20:00"]
    nights.change(boss, first, nights.Plan(LITERATURE, starts_at=TUESDAY), onward=True)
    ((_, to_come),) = weekly.of(boss.club)
    assert {week.night.settings["variant"] for week in to_come} == {"literature"}
    assert next_weeks(boss.club)[1:3] == ["Thu 01 20:00", "Mon 05 20:00"]
    for week in range(3):
        undo(boss, first, week=week)
    assert next_weeks(boss.club) == usual
    assert Night.objects.get().settings["variant"] == "go-fish"


def test_any_week_is_called_off_and_put_back_and_the_club_s_page_says_so(boss, first):
    member = members.join(boss.club, make_users("kim")[0], boss.club.invite)
    browser, home = Browser(boss.me.user), f"/clubs/{boss.club.pk}/"
    page = f"{home}weekly/{first.pk}/"

    def member_reads():
        return client_of(member.me.user).get(home).text

    far = browser.form(f"{page}?page=5", "do=skip").send()
    assert far.url == f"{page}?page=5"
    assert "Tue 21 Mar 2028 · 19:00" in member_reads()
    browser.form(page, "do=skip").send()
    assert starts(boss.club) == ["03-30 18:00"]
    assert "called off" in client_of(member.me.user).get(f"/events/{first.pk}/").text
    browser.form(page, "do=stop").send()
    assert (starts(boss.club), next_weeks(boss.club)) == ([], ["off"])
    assert "Called off from this week on" in member_reads()
    browser.form(page, "do=undo").send()
    assert list(nights.to_come(boss.club)) == [first]  # Its address still works.
    assert member_reads().count("Called off") == 1
    assert 'name="do"' not in client_of(member.me.user).get(page).text


def test_a_week_that_is_put_back_keeps_its_own_change(boss, first):
    nights.change(boss, first, nights.Plan(GO_FISH, starts_at=TUESDAY + timedelta(1)))
    nights.end(boss, first)
    with pytest.raises(Refusal, match="Put it back first"):
        weekly.change(boss, first.pk, 0, nights.Plan(GO_FISH), onward=False)
    undo(boss, first, off=True)
    assert starts(boss.club) == ["03-24 19:00"]


def test_the_past_cannot_be_changed(at, boss, first):
    nights.change(boss, first, nights.Plan(GO_FISH, starts_at=TUESDAY + timedelta(2)))
    at(2027, 3, 25, 12)
    with pytest.raises(Refusal, match="has passed"):
        undo(boss, first)
    at(2027, 3, 25, 19)
    for visit in (boss, members.join(boss.club, make_users("kim")[0], boss.club.invite)):
        attendance.check_in(visit, first)
    seat(boss, first)
    with pytest.raises(Refusal, match="after its first round"):
        weekly.skip(boss, first.pk, 0, onward=False)
    nights.end(boss, first)
    for week in (0, 200):
        with pytest.raises(Refusal, match="That week is over"):
            weekly.skip(boss, first.pk, week, onward=False)
    assert starts(boss.club) == ["03-30 18:00"]


def test_opening_days_early_makes_an_extra_night_and_keeps_the_week(at, boss, first):
    answer = Browser(boss.me.user).form(f"/events/{first.pk}/", "do=open").send(follow=True)
    extra = nights.open_night(boss.club)
    assert "This is an extra night" in answer.text
    assert (extra.weekly, extra.settings, nights.open_now(boss, first)) == (
        None,
        first.settings,
        extra,
    )
    nights.end(boss, extra)
    assert starts(boss.club) == ["03-23 19:00"]
    at(2027, 3, 23, 18)
    assert nights.open_now(boss, first) == first
    assert starts(boss.club) == ["03-23 19:00", "03-30 18:00"]


@pytest.mark.parametrize("week", [1, 32], ids=["skipped", "repeated"])
def test_an_hour_that_the_clocks_skip_or_repeat_does_not_move_the_rule(boss, week):
    clubs.describe(boss, "Paris", "Europe/Paris")
    first = make_night(boss, starts_at=datetime(2027, 3, 21, 1, 30, tzinfo=UTC), weekly=True)
    form = Browser(boss.me.user).form(f"/clubs/{boss.club.pk}/weekly/{first.pk}/{week}/", "Save")
    assert form.typing({"name": "Owls", "reach": "onward"}).send().status_code == 302
    assert first.weekly.changes.get().plan == {"name": "Owls"}
    assert next_weeks(boss.club, 3) == ["Sun 21 02:30", "Sun 28 03:30", "Sun 04 02:30"]


def test_planned_nights_keep_their_hour_in_a_new_time_zone(at, boss, first):
    make_night(boss, starts_at=TUESDAY + timedelta(2))
    at(2027, 3, 23, 19, 1)
    nights.keep_the_calendar()
    clubs.describe(boss, "Pond Life", "America/New_York")
    assert starts(boss.club) == ["03-23 19:00", "03-25 23:00", "03-30 23:00"]  # One was open.


def test_putting_a_night_back_needs_room(boss, first, monkeypatch):
    monkeypatch.setattr(limits, "MAX_NIGHTS_TO_COME", 1)
    weekly.skip(boss, first.pk, 0, onward=True)
    make_night(boss)
    with pytest.raises(Refusal, match="End or cancel one"):
        undo(boss, first)


def test_a_moderator_s_new_name_holds_for_every_week(boss):
    first = make_night(boss, starts_at=TUESDAY, weekly=True, name="Smelly")
    weeks.rename(first, "Tuesdays")
    ((_, to_come),) = weekly.of(boss.club)
    assert {week.night.name for week in to_come} == {"Tuesdays"}


def test_the_nights_that_begin_soon_leave_out_one_that_is_called_off(at, boss, first):
    hour = timedelta(hours=1)
    assert not nights.beginning_soon(hour)
    at(2027, 3, 23, 18, 30)
    assert list(nights.beginning_soon(hour)) == [first]
    nights.end(boss, first)
    assert not nights.beginning_soon(hour)


def test_a_swiss_of_go_fish_is_for_two_whatever_the_hidden_field_says(boss):
    form = Browser(boss.me.user).form(f"/clubs/{boss.club.pk}/events/new/?variant=go-fish", "Make")
    assert form.typing({"format": "swiss"}).send().status_code == 302
    assert Night.objects.get().settings["seats"] == 2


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
