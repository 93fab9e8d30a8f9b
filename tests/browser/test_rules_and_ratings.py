import re

from playwright.sync_api import expect

from games.models import Table
from tests.factories import finished_table, make_users
from tests.harness.browser import assert_accessible, assert_no_sideways_scroll


def test_stepping_through_an_example_and_starting_a_variant(new_page):
    plain = new_page(java_script_enabled=False)
    plain.goto("/rules/russian-fish/")
    expect(plain.locator(".frame:visible")).to_have_count(9)
    expect(plain.get_by_role("button", name="Next")).to_be_hidden()

    page = new_page(phone=True)
    page.goto("/rules/go-fish/")
    frame = page.locator(".frame:visible")
    expect(frame).to_contain_text("The deal")
    page.get_by_role("button", name="Next").click()
    page.keyboard.press("ArrowRight")
    expect(frame).to_contain_text("Ann lays down the 7s.")
    expect(page.locator("[data-spoken]")).to_contain_text("Ann asks Cleo for 7s")
    page.get_by_role("button", name="Back").click()
    expect(frame).to_contain_text("Ann asks Ben for 7s")
    assert_accessible(page)

    page.emulate_media(media="print")
    expect(frame).to_have_count(9)
    expect(page.locator("button:visible")).to_have_count(0)
    page.emulate_media(media="screen")

    page.get_by_role("button", name="Play Go Fish with pairs").click()
    page.wait_for_url(re.compile("/tables/"))
    assert Table.objects.get().rules.book == 2


def test_from_a_leaderboard_to_a_player_page(new_page):
    users = make_users("ann", "W" * 20)
    finished_table(users, rated=True)
    page = new_page(users[0], phone=True)
    page.goto("/leaderboards/")
    assert_no_sideways_scroll(page)
    page.get_by_role("link", name="Compare").click()
    expect(page.get_by_role("row", name="Head to head")).to_contain_text("1 game")
    assert_no_sideways_scroll(page)
    assert_accessible(page)
    page.go_back()
    page.get_by_role("link", name="2 players").click()
    page.get_by_role("link", name="Find my row").click()
    expect(page.locator("#you")).to_be_in_viewport()
    assert_no_sideways_scroll(page)

    page.locator("#you").get_by_role("link").click()
    expect(page.get_by_role("img", name="The rating after each game")).to_be_visible()
    assert_no_sideways_scroll(page)
