"""The notebook on a bad line, on two devices and on a shared one."""

from playwright.sync_api import expect

from games.engine import Ask
from games.models import Action, Notebook, Status, Table
from tests.browser.playing import Player, team_table
from tests.factories import Companion, make_move, make_users
from tests.harness.waiting import wait_until


def open_notebook(player):
    player.button("Notes").click()
    return lambda card, seat: player.page.locator(f'#tab-notebook [data-key="{card}@{seat}"]')


def test_notes_outlast_a_dead_signal_and_stay_with_their_writer(new_page):
    ann, ben, cat, dan = make_users("ann", "ben", "cat", "dan")
    table = team_table([ann, ben, cat, dan], "literature", options={"must_hold": False})
    table = make_move(table, Ask(0, 1, card="2D"))
    page, other = new_page(ann), new_page(ann)
    player = Player(page, table)
    square, elsewhere = open_notebook(player), open_notebook(Player(other, table))
    page.expected_errors.append("ERR_FAILED")
    page.route("**/notes/", lambda route: route.abort())
    square("3D", 1).press("Enter")
    for key in ("ArrowRight", "ArrowDown", "Space", "Space"):
        page.keyboard.press(key)
    expect(square("4D", 2)).to_have_accessible_name("cat does not have the 4 of diamonds.")
    expect(page.locator("#tab-notebook")).to_contain_text("Not saved yet")
    page.expected_errors.append("403")
    page.route("**/notes/", lambda route: route.fulfill(status=403))
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("#tab-notebook")).to_contain_text("Reload the page to save")
    elsewhere("5D", 3).click()
    wait_until(Notebook.objects.exists)

    page.goto("about:blank")
    page.unroute("**/notes/")
    player = Player(page, table)

    wait_until(lambda: len(Notebook.objects.get().marks) == 3)
    other.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    for each in (open_notebook(player), elsewhere):
        for card, seat, mark in (("3D", 1, "has"), ("4D", 2, "has_not"), ("5D", 3, "has")):
            expect(each(card, seat)).to_have_attribute("data-mark", mark)
    other.close()

    # With one teammate nobody is chosen, but a note that says otherwise is pointed out.
    player.button("Claim", player.dock).click()
    player.sheet.locator('[data-key="group-low-diamonds"]').click()
    expect(player.button("Claim it")).to_be_enabled()
    expect(player.sheet).to_contain_text("You noted that ben has the 3 of diamonds.")
    expect(page.locator("#claim-log li")).to_have_count(1)

    # A claim that was left for an ask is sent as it now shows, not as it was first drawn.
    page.keyboard.press("Escape")
    player.make(Ask(0, 1, card="3D"), table.rules)
    expect(player.dock).to_have_attribute("data-moves", "2")
    player.button("Claim", player.dock).click()
    player.sheet.locator('[data-key="group-low-diamonds"]').click()
    player.button("Claim it").click()
    expect(player.button("Carry on")).to_be_visible()
    holders = Action.objects.latest("pk").data["holders"]
    assert [card for card, seat in holders.items() if seat == 0] == ["2D", "3D"]
    Table.objects.update(status=Status.ABANDONED)

    player = Player(page, team_table([ann, ben, cat, dan], "literature", history="recent"))
    player.button("Claim", player.dock).click()
    player.sheet.locator('[data-key="group-low-diamonds"]').click()
    expect(player.button("Claim it")).to_be_visible()
    expect(
        page.locator('#claim-asks, [data-tab="notebook"], .chip').filter(visible=True)
    ).to_have_count(0)
    Table.objects.update(status=Status.ABANDONED)

    player = Player(page, team_table([ann, Companion(), cat, dan], "literature"))
    page.locator(".curtain__next").click()
    open_notebook(player)("2C", 2).click()
    for name, mark in (("Kid 1", ""), ("ann", "has")):
        player.button("Hide cards").click()
        expect(page.locator("[data-mark]")).to_have_count(0)
        page.locator("#curtain button", has_text=name).click()
        with page.expect_response("**/notes/"):
            square = open_notebook(player)
        page.locator('#tab-notebook [data-key="chip-low-clubs"]').click()
        expect(square("2C", 2)).to_have_attribute("data-mark", mark)
