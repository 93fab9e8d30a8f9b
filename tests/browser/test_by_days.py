"""A game by days, from its challenge to its result, between people who are never on together."""

import re
from datetime import timedelta

from django.db import models, transaction
from playwright.sync_api import expect

from games.models import Action, Challenge, MadeBy, Presence, Table
from games.models.tables import DAY
from games.tables.presence.attendance import present_seats
from games.tables.state import loading
from tests.browser.playing import Player, a_miss, settled
from tests.factories import make_users, play_on, started_table
from tests.harness.browser import assert_accessible, assert_no_sideways_scroll
from tests.harness.waiting import wait_until

A_WHOLE_DAY = re.compile(r"^(1d|23h 59m)$")


@transaction.atomic
def a_day_passes():
    """With the site up, and so with no outage to be given back."""
    for model in (Table, Action, Presence, Challenge):
        times = [f.name for f in model._meta.fields if isinstance(f, models.DateTimeField)]
        model.objects.update(**{name: models.F(name) - timedelta(days=1) for name in times})


def close(page, table):
    page.goto("about:blank")
    wait_until(lambda: not present_seats(table))


def test_a_game_goes_on_across_a_pause_a_restart_and_three_days(new_page, server):
    ann, ben = make_users("ann", "ben")
    terms = {"turn_seconds": DAY, "options": {"extra_turn": False}, "pace": "fast"}
    table = started_table([ann, ben, "easy"], **terms)
    other = started_table([ann, "easy"], turn_seconds=3 * DAY)
    her_page, his_page = new_page(ann, phone=True), new_page(ben)
    her_shelf, his_shelf = her_page.locator("#shelf"), his_page.locator("#shelf")

    her_page.goto("/players/ben/challenge/")
    her_page.get_by_label("3 days a turn").check()
    her_page.get_by_role("button", name="Send the challenge").click()
    expect(her_page.get_by_role("button", name="Take it back")).to_be_visible()
    expect(her_shelf).to_contain_text("It’s your turn in 2 games.")
    her_shelf.get_by_role("link", name="Play").click()
    hers = Player(her_page)
    assert hers.table_id == table.id
    expect(hers.dock.locator(".clock")).to_have_text(A_WHOLE_DAY)
    expect(hers.seat(1)).not_to_contain_text("away")
    hers.make(a_miss(table.state), table.rules)
    table = settled(table.id, [1])
    expect(her_page.locator("#next-game")).to_be_visible()
    assert_no_sideways_scroll(her_page)
    her_page.locator("#next-game").click()
    expect(her_page).to_have_url(re.compile(other.id))
    hers.resign()
    hers = Player(her_page, table)
    hers.press(hers.button("Pause"))
    wait_until(lambda: loading.load(table.id).paused)
    close(her_page, table)

    a_day_passes()
    server.restart()
    his_page.goto("/rules/")
    expect(his_shelf).to_contain_text(re.compile(r"at 3 days a turn\. (6d|5d 23h)"))
    his_page.get_by_role("button", name="Decline").click()
    expect(his_shelf).to_contain_text("Your game of Go Fish is paused.")
    his_shelf.get_by_role("link", name="Go to the game").click()
    his = Player(his_page)
    his.wait_for(table)
    his.press(his.button("Resume"))
    expect(his.sheet).to_contain_text("The game so far")
    his.press(his.button("Make your move"))
    expect(his.dock.locator(".clock")).to_have_text(A_WHOLE_DAY)
    his.make(a_miss(table.state), table.rules)
    wait_until(lambda: loading.load(table.id).moves > 1)
    his_page.goto("/rules/")
    table = settled(table.id, [0])  # The bot has played to an empty room.

    # Her time runs out, and his page learns that the turn is his.
    expect(his_shelf).not_to_contain_text("your turn")
    a_day_passes()
    expect(his_shelf).to_contain_text("It’s your turn in 1 game.")
    table = settled(table.id, [1])
    assert table.makers == (MadeBy.PERSON, MadeBy.PERSON, MadeBy.BOT, MadeBy.TIMEOUT)

    # So does his. On a device that she has never used, she reads all that she missed.
    his_page.goto("about:blank")
    a_day_passes()
    table = settled(table.id, [0], after=table.moves)
    her_page = new_page(ann, phone=True)
    hers = Player(her_page, table)
    expect(hers.sheet.get_by_role("heading")).to_have_text("Since your last move")
    missed = hers.sheet.locator("#catch-up li")
    expect(missed).to_have_text([re.compile(f"^{who} asked") for who in ["You", "ben", r"\w+"] * 2])
    expect(missed.nth(3)).to_contain_text("time")
    assert_accessible(her_page)
    hers.press(hers.button("Make your move"))
    hers.make(a_miss(table.state), table.rules)

    play_on(settled(table.id, [1]))
    expect(her_page.locator("#result-sheet")).to_be_visible()
    his_page.goto("/")
    expect(his_shelf).to_contain_text("Your game of Go Fish has ended.")
    his_shelf.get_by_role("link", name="See the result").click()
    expect(his_page.locator("#result-sheet")).to_be_visible()
