"""Nobody waits for ever: clocks, stand-ins and resigning, as the players see them."""

import re

from playwright.sync_api import expect

from games.tables.state import loading
from tests.browser.playing import Player, a_miss, play, settled
from tests.factories import make_users, set_clock, started_table
from tests.harness.browser import assert_accessible
from tests.harness.waiting import wait_until


def run_out_of_time(table):
    set_clock(table)
    return wait_until(lambda: (now := loading.load(table.id)).moves > table.moves and now)


def test_a_bot_takes_over_after_two_timeouts_and_the_player_returns(new_page):
    ann, ben = make_users("ann", "ben")
    table = started_table([ann, ben], turn_seconds=300, pace="slow", options={"extra_turn": False})
    sleeper, other = Player(new_page(ann, phone=True), table), Player(new_page(ben), table)
    expect(sleeper.dock.get_by_role("timer")).to_have_text(re.compile(r"^[45]:\d\d$"))

    run_out_of_time(table)
    expect(sleeper.page.locator("#warnings")).to_contain_text("You ran out of time")
    expect(sleeper.page.locator("#log")).to_contain_text("(Made for you: out of time.)")
    expect(sleeper.page.locator(".exchange > [aria-hidden]").first).to_contain_text("Made for you")
    run_out_of_time(play({0: sleeper, 1: other}, moves=1))

    expect(other.seat(0)).to_contain_text("bot playing")
    expect(sleeper.page.get_by_text("A bot is looking after your cards.")).to_be_visible()
    assert_accessible(sleeper.page)
    sleeper.button(re.compile("I.m back")).click()
    expect(other.seat(0)).not_to_contain_text("bot playing")
    table = play({0: sleeper, 1: other}, moves=2)
    assert not table.seats[0].stand_in


def test_with_no_clock_an_absent_seat_can_be_handed_to_a_bot_until_its_owner_is_back(new_page):
    ann, ben = make_users("ann", "ben")
    table = started_table([ann, ben], turn_seconds=None, pace="instant")
    here = Player(new_page(ann, phone=True), table)
    expect(here.dock.get_by_role("timer")).to_be_hidden()
    here.make(a_miss(table.state), table.rules)

    here.button("Let a bot play").click()

    table = settled(table.id, {0}, after=1)
    expect(here.seat(1)).to_contain_text("bot playing")
    back = Player(new_page(ben), table)
    expect(here.seat(1)).not_to_contain_text("bot playing")
    assert back.hand() == list(table.state.hands[1])


def test_resigning_asks_first_and_lets_the_other_take_the_win(new_page):
    ann, ben = make_users("ann", "ben")
    table = started_table([ann, ben], rated=True, turn_seconds=300, first=1)
    quitter, other = Player(new_page(ann, phone=True), table), Player(new_page(ben), table)
    quitter.open_settings()
    assert_accessible(quitter.page)
    quitter.button("Resign").click()
    expect(quitter.sheet).to_contain_text("loss for your rating")
    quitter.button("Keep playing").click()
    assert not loading.load(table.id).seats[0].resigned

    quitter.resign()
    expect(other.seat(0)).to_contain_text("resigned")
    other.button("Take the win").click()
    other.button("End the game").click()

    expect(other.sheet.get_by_role("heading")).to_have_text("You won!")
    expect(quitter.sheet.locator(".is-you")).to_contain_text(re.compile("resigned.*1480"))
    expect(quitter.sheet.get_by_role("heading")).to_have_text("You resigned")
    expect(quitter.page.locator("#log")).to_contain_text("The game is over. ben won. ann resigned.")
    assert_accessible(other.page)
    other.button("Close", other.sheet).click()
    assert_accessible(other.page)

    watcher = Player(new_page(), table)
    expect(watcher.sheet.get_by_role("heading")).to_have_text("ben won")
    expect(watcher.page.locator("#result-reason")).to_have_text("ann resigned.")
