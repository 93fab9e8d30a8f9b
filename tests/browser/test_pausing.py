"""Asking for a pause, agreeing and resuming; the host's clock; and the form's three choices."""

import re

from playwright.sync_api import expect

from games.models import Table
from games.tables.commands import perform
from tests.browser.playing import Player, a_miss, settled
from tests.factories import make_users, started_table
from tests.harness.browser import assert_accessible, assert_no_sideways_scroll


def test_a_rated_game_pauses_once_both_agree_and_loses_no_choice(new_page):
    ann, ben = make_users("ann", "ben")
    table = started_table([ann, ben], rated=True, turn_seconds=300)
    mover, other = Player(new_page(ann, phone=True), table), Player(new_page(ben), table)
    ask = a_miss(table.state)
    mover.choose_wanted(ask.wanted, table.rules)

    other.button("Pause").click()
    expect(other.page.locator(".banner")).to_contain_text("You asked for a pause. ann has yet to")
    expect(mover.page.locator(".banner")).to_contain_text("ben asks for a pause.")
    mover.button("Play on").click()
    expect(other.page.locator("#warnings")).to_contain_text("There will be no pause.")
    other.button("Pause").click()
    mover.button("Agree").click()

    expect(mover.prompt).to_have_text("ben paused the game.")
    expect(other.prompt).to_have_text("You paused the game.")
    expect(mover.dock.get_by_role("timer")).to_have_text(re.compile(r"^4:\d\d$"))
    assert_accessible(mover.page)
    assert_no_sideways_scroll(mover.page)
    mover.button("Resume").click()
    mover.choice("seat-1").click()
    assert settled(table.id, {1}, after=0).moves == 1


def test_the_form_s_three_choices_the_host_s_clock_and_a_break_for_little_ones(new_page):
    (ann,) = make_users("ann")
    page = new_page(ann, phone=True)
    page.goto("/tables/new/")
    expect(page.get_by_label("Private")).to_be_hidden()
    assert page.locator("main").bounding_box()["height"] < 1200
    page.get_by_label("Over days").check()
    page.get_by_label("3 days").check()
    page.get_by_role("link", name="Authors").click()
    expect(page).to_have_title(re.compile("Authors"))
    expect(page.get_by_label("Private")).to_be_hidden()
    page.get_by_role("button", name="Open the table").click()
    page.wait_for_url(re.compile(r"/tables/\w{12}/$"))
    assert Table.objects.values_list("variant", "turn_seconds").get() == ("authors", 259200)

    host = Player(page, started_table([ann, "easy"], turn_seconds=None))
    host.open_settings()
    host.sheet.get_by_label("Time for each turn").select_option("5 minutes")
    expect(host.dock.locator(".clock")).to_have_text(re.compile(r"^[45]:\d\d$"))

    page.goto("/tables/new/")
    page.get_by_label("Little ones").check()
    expect(page.get_by_role("link", name="Authors")).to_be_hidden()
    page.get_by_role("button", name="Open the table").click()
    page.locator("#faces button").first.click()
    page.locator("#start").click()
    page.locator("#pause-button").click()
    expect(page.locator("#caption")).to_contain_text("Time for a break!")
    expect(page.locator("#paused-by .face")).to_be_visible()
    expect(page.locator("#hand")).to_be_hidden()
    page.reload()
    page.locator("#resume-button").click()
    expect(page.locator("#hand")).to_be_visible()
    perform(Table.objects.get(little_ones=True).pk, ann.pk, "pace", {"pace": "instant"})
    expect(page.locator("#caption")).to_have_text("Your turn! Tap a card.", timeout=30_000)
