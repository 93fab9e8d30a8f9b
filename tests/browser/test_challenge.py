"""A challenge, from a player's page to its game."""

import re

from playwright.sync_api import expect

from games.models import Status, Table
from tests.factories import finished_table, make_users
from tests.harness.browser import assert_accessible, assert_no_sideways_scroll


def test_a_challenge_is_declined_and_one_from_the_result_sheet_is_played(new_page):
    ann, ben = make_users("ann", "ben")
    over = finished_table([ann, ben])
    hers, his = new_page(ann, phone=True), new_page(ben)
    hers.goto("/players/ben/")
    hers.get_by_role("button", name="Follow").click()
    expect(hers.get_by_role("button", name="Stop following")).to_be_visible()
    his.goto("/clubs/")
    his.locator("[name=name]").fill("Half typed")
    hers.get_by_role("link", name="Challenge").click()
    hers.get_by_role("button", name="Send the challenge").click()
    expect(his.locator("#shelf")).to_contain_text("ann challenges you to a friendly game")
    his.get_by_role("button", name="Decline").click()
    expect(hers.locator("#shelf")).to_contain_text("ben could not take up your challenge")
    expect(his.get_by_role("button", name="Decline")).to_be_hidden()
    expect(his.locator("[name=name]")).to_have_value("Half typed")

    his.goto(f"/tables/{over.id}/")
    his.get_by_role("link", name="Challenge ann").click()
    his.get_by_role("button", name="Send the challenge").click()
    expect(hers.get_by_role("button", name="Accept")).to_be_visible()
    assert_accessible(hers)
    assert_no_sideways_scroll(hers)
    his.goto("about:blank")
    hers.get_by_role("button", name="Accept").click()
    expect(hers.locator("#appear-by")).to_have_text(re.compile(r"They have \d+ seconds to come"))
    his.goto("/rules/")
    his.get_by_role("link", name="Take your seat").click()
    for page in (hers, his):
        expect(page.locator(".hand .card").first).to_be_visible()
    assert Table.objects.get(origin="challenge").status == Status.PLAYING
