"""Getting to a table: the invitation, the host's arranging, and the rematch."""

from playwright.sync_api import expect

from games.tables.state import loading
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

    page = new_page(phone=True)
    page.add_init_script("navigator.share = async (data) => { window.shared = data; }")
    page.goto(link)
    expect(page.locator("#join-rated").get_by_role("link", name="Sign up")).to_be_visible()
    expect(page.locator("#room").get_by_label("Your name")).to_be_hidden()
    host = Player(host.page, table)
    host.button("Change the settings").click()
    host.sheet.get_by_label("Rated").uncheck()
    assert_accessible(host.page)
    host.button("Save").click()
    expect(host.sheet).to_have_count(0)
    host.page.goto("about:blank")  # The host goes off to send the link, and the table must wait.
    assert_accessible(page)
    page.locator("#room").get_by_label("Your name").fill("Zoë")
    page.get_by_role("button", name="Sit down").click()
    expect(page.locator("#seats li").nth(1)).to_contain_text("you · guest")
    guest = Player(page)
    guest.button("Share").click()
    assert page.evaluate("shared.url") == link
    expect(page.locator("#seats li").first).to_contain_text("host · away")
    expect(page.locator("#room [data-facts]")).to_contain_text("Not rated.")
    expect(guest.button("Start the game")).to_be_hidden()
    guest.button("Sit here: Seat 4").click()

    host = Player(host.page, table)
    expect(seated(host)).to_have_text(["ann", "Free", "ben", "Zoë", "Free", "Free"])
    host.button("Remove ben").click()
    host.button("Yes, remove").click()
    expect(pest.page.locator("#warnings")).to_contain_text("no longer have a seat")
    host.button("Let ben back").click()
    expect(pest.page.locator("#room-status")).to_have_text("A seat is reserved for you")
    host.button("Stop waiting for ben").click()
    host.button("Stop waiting", host.sheet).click()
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


def test_on_a_small_phone_the_host_changes_the_game_and_is_warned_of_an_empty_chair(new_page):
    ann, ben = make_users("Wilhelmina", "Christopher")
    table = waiting_table([ann, None])
    host = Player(new_page(ann, phone=True, viewport={"width": 320, "height": 640}), table)
    expect(host.page.locator("#room [data-facts]")).to_contain_text("once another person sits")
    other = Player(new_page(ben), table)
    other.button("Sit down").click()

    host.button("Change the settings").click()
    host.sheet.get_by_label("Private").check()
    host.sheet.get_by_label("Game", exact=True).select_option("authors")
    host.sheet.get_by_role("radio", name="6").wait_for()
    host.sheet.get_by_role("radio", name="3", exact=True).check()
    assert_no_sideways_scroll(host.page)
    host.button("Save").click()
    for player in (host, other):
        expect(player.page.get_by_role("heading", level=1)).to_have_text("Authors")
        player.wait_until_live()
    assert loading.load(table.id).private
    host.button("Fill with bots").click()
    expect(host.page.locator("#room-status")).to_contain_text("Everyone is here")
    lines = """(names) => names.map((name) => {
        const range = document.createRange();
        range.selectNodeContents(name);
        return range.getClientRects().length;
    })"""
    assert seated(host).evaluate_all(lines) == [1, 1, 1]
    fits = """(button) => {
        const label = button.textContent;
        button.textContent = "Bouger";
        const spare = button.clientWidth - button.scrollWidth;
        button.textContent = label;
        return spare >= 0;
    }"""
    assert host.button("Move Christopher").evaluate(fits)

    other.page.goto("about:blank")
    expect(host.page.locator("#room-status")).to_have_text("Waiting for Christopher to come back")
    host.button("Start the game").click()
    expect(host.sheet).to_contain_text("Start without Christopher?")
    host.button("Start anyway").click()
    expect(host.page.locator(".hand .card").first).to_be_visible()


def test_a_rematch_gathers_the_same_table_and_carries_nothing_over(new_page):
    ann, ben = make_users("ann", "ben")
    old = late_table([ann, "easy", ben], moves_left=1, pace="instant", options={"book": 2})
    players = {0: Player(new_page(ann), old), 2: Player(new_page(ben, phone=True), old)}
    watcher = Player(new_page(), old)
    play(players)

    players[0].button("Rematch", players[0].sheet).click()
    expect(players[0].page.locator("#room-status")).to_have_text("Waiting for ben")
    expect(players[0].page.locator("#seats li").last).to_contain_text("reserved")
    watcher.button("Watch the rematch", watcher.sheet).click()
    expect(watcher.page.locator("#room-status")).to_have_text("Waiting for ben")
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
    expect(host.sheet).to_contain_text("It will close")
    host.button("Yes, leave").click()

    host.page.wait_for_url("**/lobby/")
    expect(visitor.page.get_by_role("heading", name="This table has closed")).to_be_visible()
    expect(visitor.page.get_by_role("link", name="Open a new table")).to_be_visible()
