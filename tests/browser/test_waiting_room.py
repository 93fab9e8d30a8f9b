"""Getting to a table: the invitation, the host's arranging, and the rematch."""

from playwright.sync_api import expect

from games.services import loading
from tests.browser.playing import Player, late_table, play
from tests.factories import make_users, waiting_table
from tests.harness.browser import assert_accessible, assert_no_sideways_scroll


def seated(player):
    return player.page.locator("#seats bdi")


def test_a_guest_follows_the_link_and_the_host_arranges_the_table(new_page):
    ann, ben = make_users("ann", "ben")
    table = waiting_table([ann, None, ben, None, None, None], "russian-fish", rated=True)
    host = Player(new_page(ann, permissions=["clipboard-read", "clipboard-write"]), table)
    pest = Player(new_page(ben), table)
    host.button("Copy link").click()
    expect(host.button("Copied")).to_be_visible()
    link = host.page.evaluate("navigator.clipboard.readText()")
    host.page.get_by_alt_text("QR code").evaluate("(picture) => picture.decode()")
    host.page.goto("about:blank")  # The host goes off to send the link, and the table must wait.

    page = new_page(phone=True)
    page.add_init_script("navigator.share = async (data) => { window.shared = data; }")
    page.goto(link)
    assert_accessible(page)
    page.get_by_label("Your name").fill("Zoë")
    page.get_by_role("button", name="Sit down").click()
    expect(page.locator("#seats li").nth(1)).to_contain_text("you · guest")
    guest = Player(page)
    guest.button("Share").click()
    assert page.evaluate("shared.url") == link
    expect(page.locator("#seats li").first).to_contain_text("host · away")
    expect(page.locator("#room [data-facts]")).to_contain_text("Not rated. A guest")
    expect(guest.button("Start the game")).to_be_hidden()
    guest.button("Sit here: Seat 4").click()

    host = Player(host.page, table)
    expect(seated(host)).to_have_text(["ann", "Free", "ben", "Zoë", "Free", "Free"])
    host.button("Remove ben").click()
    expect(pest.page.locator("#toasts")).to_contain_text("no longer have a seat")
    host.button("Move Zoë").click()
    host.button("Move here: Seat 3").click()
    host.button("Add a bot: Seat 2").click()
    host.page.get_by_label("Coral\N{RIGHT SINGLE QUOTATION MARK}s level").select_option("hard")
    expect(host.button("Start the game")).to_be_disabled()
    assert_accessible(host.page)
    assert_no_sideways_scroll(host.page)
    host.page.get_by_role("radio", name="Easy").check()
    host.button("Fill with bots").click()
    expect(page.locator("#room-status")).to_have_text("Waiting for ann to start")
    host.button("Start the game").click()

    expect(page.locator(".hand .card")).to_have_count(8)
    expect(page.locator(".team-score").first).to_contain_text("Orange team (you)")
    expect(pest.page.locator("#standing")).to_have_text("Watching")
    levels = [seat.level or seat.name for seat in loading.load(table.id).seats]
    assert levels == ["ann", "hard", "Zoë", "easy", "easy", "easy"]

    guest.button("Talk").click()
    assert_accessible(page)
    guest.button("Good luck!").click()
    expect(host.page.locator("#announcer")).to_contain_text("Zoë: Good luck!")


def test_a_rematch_gathers_the_same_table_and_carries_nothing_over(new_page):
    ann, ben = make_users("ann", "ben")
    old = late_table([ann, "easy", ben], moves_left=1, pace="instant", options={"book": 2})
    players = {0: Player(new_page(ann), old), 2: Player(new_page(ben, phone=True), old)}
    play(players)

    players[0].button("Rematch", players[0].sheet).click()
    expect(players[0].page.locator("#room-status")).to_have_text("Waiting for 1 more player")
    players[2].button("Join the rematch", players[2].sheet).click()

    new = loading.load(loading.load(old.id).rematch_id)
    for player in players.values():
        player.page.wait_for_url(f"**/tables/{new.id}/")
        expect(player.log.last).to_contain_text("The cards are dealt.")
        expect(player.page.locator("#log")).not_to_contain_text("The game is over")
    new = play(players, moves=1)
    assert [seat.name for seat in new.seats] == [seat.name for seat in old.seats]
    assert new.rules == old.rules


def test_the_last_to_leave_closes_the_table(new_page):
    (ann,) = make_users("ann")
    table = waiting_table([ann, None])
    visitor = Player(new_page(), table)
    host = Player(new_page(ann), table)

    host.button("Leave").click()

    host.page.wait_for_url("**/lobby/")
    expect(visitor.page.get_by_role("heading", name="This table has closed")).to_be_visible()
    expect(visitor.page.get_by_role("link", name="Open a new table")).to_be_visible()
