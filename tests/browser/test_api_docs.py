from playwright.sync_api import expect

from games.models import Table
from tests.factories import make_users
from tests.harness.browser import assert_accessible, assert_no_sideways_scroll


def test_a_programmer_browses_the_routes_tries_one_and_reads_on(new_page, server):
    page, fetched = new_page(*make_users("ann")), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto("/api/docs/")
    page.get_by_text("Open a table, and take seat 0").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table .response")).to_contain_text('"status": "waiting"')
    assert Table.objects.get().host.username == "ann"

    page.get_by_text("Finished games", exact=True).click()
    expect(page.get_by_label("variant", exact=True)).to_be_visible()
    assert_no_sideways_scroll(page)
    assert_accessible(page, within=".opblock.is-open")  # test_every_page.py has the rest.

    for tab, heading in [("Guide", "A complete bot"), ("WebSocket", "From the server")]:
        page.get_by_role("navigation", name="API manual").get_by_text(tab).click()
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
        assert_no_sideways_scroll(page)
    assert all(url.startswith((server.url, "data:", "blob:")) for url in fetched)
