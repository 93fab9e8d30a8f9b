"""An organiser keeps a weekly night from a phone, and a member follows it."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from tests.clubs.helpers import make_club
from tests.harness.browser import assert_accessible, assert_no_sideways_scroll


def test_weeks_are_moved_called_off_and_put_back_and_a_member_subscribes(new_page):
    boss, (member,) = make_club(1)
    home, day = f"/clubs/{boss.club.pk}/", timezone.now().date() + timedelta(days=3)
    page = new_page(boss.me.user, phone=True)
    page.goto(f"{home}events/new/?variant=go-fish")
    expect(page.get_by_label("Rounds", exact=True)).to_be_hidden()
    page.get_by_label("Swiss").check()
    expect(page.get_by_text("Players at a table")).to_be_hidden()
    page.get_by_label("Rounds", exact=True).fill("4")
    page.get_by_label("Starts").fill(f"{day}T19:00")
    page.get_by_label("Repeat every week").check()
    page.get_by_role("button", name="Make the night").click()

    page.get_by_role("link", name="Change or call off a week").click()
    page.locator("#week-1").get_by_role("button", name="Call off").click()
    page.locator("#week-2").get_by_role("link", name="Change").click()
    page.get_by_label("This week and all later ones").check()
    page.get_by_label("Starts").fill(f"{day + timedelta(weeks=2)}T20:30")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#week-9")).to_contain_text("20:30")
    assert_accessible(page)
    assert_no_sideways_scroll(page)

    theirs = new_page(member.me.user, phone=True)
    theirs.goto(home)
    expect(theirs.locator(".weeks .badge")).to_have_text(
        ["Called off", "Changed from this week on"]
    )
    theirs.get_by_role("link", name="Get club nights in your calendar").click()
    theirs.get_by_role("button", name="Get your address").click()
    address = theirs.locator("#invitation-link").input_value()
    assert_accessible(theirs)
    before = theirs.request.get(address).text().count("BEGIN:VEVENT")
    page.get_by_role("button", name="Put it back").click()
    expect(page.locator("#week-1")).not_to_contain_text("Called off")
    assert theirs.request.get(address).text().count("BEGIN:VEVENT") == before + 1
