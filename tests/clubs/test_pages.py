"""The buttons of a club's pages that tests/browser/test_club_night.py does not press."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.clubs import attendance
from games.models import Club, Table
from tests.accounts.helpers import client_of
from tests.clubs.helpers import make_club, make_night

pytestmark = pytest.mark.django_db


def presser(visit, path):
    browser = client_of(visit.me.user)

    def press(button, query="", **fields):
        return browser.post(path + query, {"do": button, **fields}, follow=True)

    return press


def test_an_organiser_runs_a_planned_night_and_a_member_cannot():
    boss, people = make_club(3)
    night = make_night(boss, starts_at=timezone.now() + timedelta(1), format="swiss")
    press, member_presses = (presser(each, f"/events/{night.pk}/") for each in (boss, people[0]))
    for button in ("open", "seat", "draft", "swap", "discard", "play-out", "end"):
        assert member_presses(button).status_code == 403, button
    assert member_presses("check-out", member=people[1].me.pk).status_code == 403
    assert "not opened yet" in member_presses("check-in").text
    assert "Seat everyone" in press("open").text
    assert "At least two people" in press("seat").text
    for visit in people:
        press("check-in", f"?member={visit.me.pk}")
    assert "<h3>Bye</h3>" in press("draft").text
    assert "Choose two players" in press("swap", place=["1:", "x"]).text
    assert "Draft of round" not in press("discard").text
    assert "still playing" in press("seat", round=1).text
    called = press("play-out").text
    assert ("In play" in called, "stands in" in called) == (True, False)
    assert "Are you here?" in member_presses("check-out").text
    assert attendance.present(night).count() == 2
    assert "This club night is over" in press("end").text
    assert boss.club.nights.count() == 1
    assert press("nothing").status_code == 400


def test_the_owner_changes_the_club_and_its_tables_follow():
    boss, _ = make_club(0)
    browser, home = client_of(boss.me.user), f"/clubs/{boss.club.pk}/"
    refused = browser.post(f"{home}settings/", {"name": "???", "time_zone": "Asia/Tokyo"})
    assert (refused.status_code, 'value="???"' in refused.text) == (400, True)
    browser.post(f"{home}settings/", {"name": "Koi", "time_zone": "Asia/Tokyo"})
    browser.post(f"{home}house-rules/", {"variant": "literature", "seats": 4, "play_out": "true"})
    for button in ("renew", "public"):
        presser(boss, f"{home}settings/")(button)
    club = Club.objects.get()
    assert (club.name, club.time_zone, club.public) == ("Koi", "Asia/Tokyo", True)
    assert club.invite != boss.club.invite

    away = browser.post(f"{home}settings/", {"do": "public", "next": "//elsewhere.example/"})
    assert away.url == f"{home}settings/"
    presser(boss, home)("open-table")
    table = Table.objects.get()
    assert (table.rules.seats, table.rules.options["play_out"], table.private) == (4, True, False)
    assert table.pk in browser.get(home).text
    presser(boss, f"{home}members/")("leave")
    assert (Club.objects.count(), Table.objects.count()) == (0, 1)
