"""Forms under a real Back button, and a name that is being typed as the table changes."""

from playwright.sync_api import expect

from games.clubs import clubs
from games.models import ClubGame
from games.tables import commands
from tests.clubs.helpers import make_club
from tests.factories import make_users, waiting_table
from tests.harness.browser import assert_accessible, assert_no_sideways_scroll


def test_back_and_save_asks_and_an_old_page_tells_what_has_changed(new_page):
    boss, _ = make_club(2)
    page = new_page(boss.me.user, phone=True)
    page.expected_errors.append("400")
    page.goto(f"/clubs/{boss.club.pk}/games/new/?variant=go-fish")
    page.get_by_label("p00").fill("9")
    page.get_by_label("p01").fill("4")
    page.get_by_label("p01").press("Enter")
    page.wait_for_url("**/games/")
    page.go_back()
    expect(page.get_by_label("p00")).to_have_value("9")
    page.get_by_label("p01").press("Enter")
    expect(page.get_by_role("heading", name="You have sent this already")).to_be_visible()
    assert ClubGame.objects.count() == 1
    assert_accessible(page)
    assert_no_sideways_scroll(page)
    page.get_by_role("button", name="Do it again").press("Enter")
    expect(page.locator(".club-game")).to_have_count(2)

    page.goto(f"/clubs/{boss.club.pk}/settings/")
    clubs.describe(boss, "Pond Life", "Europe/Paris")
    page.get_by_label("The club’s name").fill("Anglers")
    page.get_by_label("The club’s name").press("Enter")
    expect(page.get_by_label("Time zone")).to_have_value("Europe/Paris")
    expect(page.get_by_label("The club’s name")).to_have_value("Anglers")


def test_a_name_that_is_being_typed_outlives_a_change_of_seats(new_page):
    [ann] = make_users("ann")
    table = waiting_table([ann, None, None])
    page = new_page(phone=True)
    page.goto(f"/tables/{table.id}/")
    name = page.locator("#room").get_by_label("Your name")
    name.fill("Zo")
    commands.perform(table.id, ann.pk, "settings", {"seats": 4})
    expect(page.locator("#seats li")).to_have_count(4)
    expect(page.get_by_text("The table’s settings have changed.")).to_be_visible()
    expect(name).to_be_focused()
    page.keyboard.type("e")
    expect(name).to_have_value("Zoe")
