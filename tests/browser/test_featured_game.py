from playwright.sync_api import expect

from games.models import Presence
from games.tables.presence.connections import Connection
from tests.factories import connect, make_users, play_on, started_table
from tests.harness.browser import assert_accessible, assert_no_sideways_scroll


def test_from_an_empty_lobby_to_the_bots_game_and_on_to_a_live_table(new_page):
    page = new_page(phone=True)
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    page.goto("/lobby/")
    page.get_by_role("link", name="Watch the featured game").click()
    featured = page.locator("#featured")
    expect(featured).to_contain_text("Bots are playing")
    expect(featured.locator(".seat")).to_have_count(4)
    # Motion is reduced, so it stops at its first picture.
    expect(featured.get_by_role("button", name="Resume")).to_be_visible()
    assert sent == ['{"type":"watch","on":true}', '{"type":"watch","on":false}']
    expect(featured.locator("[aria-live], [role=status], [role=log]")).to_have_count(0)
    assert_no_sideways_scroll(page)
    assert_accessible(page)

    ann, bob = make_users("ann", "bob")
    table = started_table([ann, bob])
    table = connect(Connection("elsewhere", table.id, ann.pk))
    featured.get_by_role("button", name="Resume").press("Enter")
    expect(featured).to_contain_text("This game is being played now.")
    play_on(table, moves=1)
    expect(featured.locator(".exchange__ask")).to_contain_text("bob")
    assert Presence.objects.count() == 1
    featured.get_by_role("link", name="Go to the table").click()
    page.wait_for_url(f"**/tables/{table.id}/")
