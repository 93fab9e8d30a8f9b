"""The installed site behind a proxy's password: on a dead signal, a slow line and a restart."""

import re

import pytest
from playwright.sync_api import expect

from games.models import Table
from tests.browser.playing import Player
from tests.browser.test_installing import COPIES, installed, server  # noqa: F401
from tests.factories import make_users, started_table
from tests.harness.proxy import Proxy

PASSWORD = {"username": "family", "password": "open sesame"}
# With the worker's first wait, longer than it gives a line that it knows nothing about.
SLOW_SECONDS = 4.5
HUNG_REQUEST = """async () => {
    const script = document.querySelector("script[src*='device/offline']").src;
    const [, address] = (await (await fetch(script)).text()).match(/from "(.+?)"/);
    const { fetchInTime } = await import(new URL(address, script));
    const options = { method: "POST" };
    return fetchInTime("/nowhere/", options, 200).then(() => "answered", () => "failed");
}"""


@pytest.fixture
def proxy(server):  # noqa: F811
    with Proxy(server, **PASSWORD) as proxy:
        yield proxy


def test_behind_a_password_on_a_dead_signal_a_slow_line_and_a_restart(server, proxy, new_page):  # noqa: F811
    ann, ben = make_users("annabel", "benedict")
    table = started_table([ann, ben], turn_seconds=300)
    page = new_page(ann, service_workers="allow", base_url=proxy.url, http_credentials=PASSWORD)
    page.expected_errors += ["502", "WebSocket connection"]
    copy, live = page.locator("html[data-copy]"), page.locator("html[data-worker]")

    page.goto("/")
    expect(page.locator("header")).to_contain_text("annabel")
    _, stored = installed(page)
    assert set(stored) > COPIES
    assert not re.search(
        f"annabel|benedict|{table.id}|name=.csrf", "".join(stored[p] for p in COPIES)
    )
    assert "annabel" not in "".join(stored.values())
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert '"standalone"' in manifest["data"]
    assert proxy.refused == ["/"]

    # A dead signal. Any page gives way to the offline page, and the rules are a tap from there.
    proxy.signal.clear()
    assert page.evaluate(HUNG_REQUEST) == "failed"
    page.goto("/lobby/")
    page.get_by_role("link", name="Go Fish", exact=True).click()
    expect(page.locator(".guide-cover")).to_have_css("display", "flex")
    expect(copy).to_have_count(1)
    proxy.signal.set()
    expect(live).to_have_count(1)

    # A slow page from a server that is there, and a slow form.
    proxy.delay = lambda path: SLOW_SECONDS * (path in ("/", "/little-ones/"))
    page.goto("/")
    assert live.count() == 1
    page.get_by_role("button", name="Little ones").click()
    expect(page.locator("#faces")).to_be_visible()
    assert Table.objects.filter(little_ones=True).count() == 1
    posts = [path for method, path in proxy.received if method == "POST"]
    assert posts == ["/nowhere/", "/little-ones/"]

    # A line on which the worker's probe is slow too is first taken for dead, and then waited for.
    proxy.delay = lambda path: SLOW_SECONDS * (path == "/contact/" or "/worker/" in path)
    page.goto("/contact/")
    assert copy.count() == 1
    expect(live).to_have_count(1)
    proxy.delay = lambda path: 0

    player = Player(page, table)
    server.kill()
    page.reload()
    expect(page.locator("h1")).to_have_text("The fish are out of reach")
    server.restart()
    player.wait_until_live()
