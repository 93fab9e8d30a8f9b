"""The site as an app, with the files that players get."""

import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from playwright.sync_api import expect

from games.engine import VARIANTS
from games.tables import commands
from tests.browser.playing import Player, a_miss
from tests.factories import make_users, started_table
from tests.harness.browser import chromium_on_path
from tests.harness.server import ROOT
from tests.harness.waiting import wait_until

HASHED = {"FISH_COLLECT_STATIC": "true"}
LAZY = "games/js/replay/summary.js"  # A table imports it when its game ends.
RULES = {"/rules/", *(f"/rules/{name}/" for name in VARIANTS)}
COPIES = {"/offline/", "/faq/", "/replays/record/", *RULES}

# A headless browser has no screen to keep on, and never hides a page.
DEVICE = """
window.device = { locks: [], hidden: false };
Object.defineProperty(document, "hidden", { get: () => device.hidden });
device.hide = (hidden) => {
    device.hidden = hidden;
    if (hidden) device.locks.forEach((lock) => lock.release());
    document.dispatchEvent(new Event("visibilitychange"));
};
device.awake = () => device.locks.filter((lock) => !lock.released).length;
WakeLock.prototype.request = async () => {
    device.locks.push({ released: false, release() { this.released = true } });
    return device.locks.at(-1);
};
"""
STORED = """async () => {
    const stored = {};
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        stored[name] = {};
        for (const request of await cache.keys()) {
            const text = await (await cache.match(request)).text();
            stored[name][request.url.replace(location.origin, "")] = text;
        }
    }
    return stored;
}"""


@pytest.fixture
def server(make_server, tmp_path):
    """Files put in `release/` take the place of the site's own at the next start."""
    (tmp_path / "release").mkdir()
    folders = [tmp_path / "release", ROOT / "games/static", ROOT / "accounts/static"]
    return make_server(
        HASHED,
        STATICFILES_DIRS=list(map(str, folders)),
        # Without the libraries' files, which are most of the work of collecting.
        STATICFILES_FINDERS=["django.contrib.staticfiles.finders.FileSystemFinder"],
    ).start()


def until(page, condition):
    """`wait_for_function` would need the `eval` that the site's policy forbids."""
    return wait_until(lambda: page.evaluate(condition))


def installed(page, instead_of=None):
    """The name and the contents of the one cache, once its worker has taken over."""
    old = [instead_of] if instead_of else []
    until(
        page,
        f"""caches.keys().then((names) => navigator.serviceWorker.controller?.state == "activated"
            && names.length == 1 && !{old}.includes(names[0]))""",
    )
    (cache,) = page.evaluate(STORED).items()
    return cache


# The test's own process makes moves, which the server then learns of by its heartbeat.
@pytest.mark.server_settings(FISH_HEARTBEAT_SECONDS=0.5)
def test_an_app_through_a_game_a_release_and_a_day_offline(browser, server, new_page, tmp_path):
    check_plain_http(browser, server)
    ann, ben = make_users("annabel", "benedict")
    page = new_page(ann, phone=True, service_workers="allow")
    page.add_init_script(DEVICE)
    page.goto("/")
    first, _ = installed(page)
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], '"standalone"' in manifest["data"]) == ([], True)

    table = started_table([ann, ben], turn_seconds=300)
    player = Player(page, table)
    until(page, "device.awake() == 1")
    for hidden, awake in (("true", 0), ("false", 1)):
        page.evaluate(f"device.hide({hidden})")
        until(page, f"device.awake() == {awake}")
    page.evaluate("window.notReloaded = true")

    page.expected_errors += ["WebSocket connection", "ERR_CONNECTION", "ERR_INTERNET_DISCONNECTED"]
    for name in (LAZY, "games/css/rules.css"):
        changed = tmp_path / "release" / name
        changed.parent.mkdir(parents=True)
        changed.write_text(Path(finders.find(name)).read_text() + "/* The next release */")
    server.restart()
    page.evaluate("navigator.serviceWorker.ready.then((worker) => worker.update()).then(() => {})")
    second, _ = installed(page, instead_of=first)
    player.wait_until_live()
    player.wait_for(table)
    player.make(a_miss(table.state), table.rules)
    expect(player.dock).to_have_attribute("data-moves", str(table.moves + 1))
    with page.expect_response(re.compile(r"/summary\.\w+\.js")) as imported:
        commands.perform(table.id, ben.pk, "leave")
        commands.perform(table.id, ann.pk, "take-win")
    assert imported.value.ok
    assert "The next release" not in imported.value.text()
    assert page.evaluate("window.notReloaded")
    until(page, "device.awake() == 0")

    _, stored = installed(page)
    assert "The next release" in "".join(stored.values())
    files = {path for path in stored if re.fullmatch(r"/static/.+\.[0-9a-f]{12}\.\w+", path)}
    assert set(stored) - files == COPIES
    assert not re.search(f"annabel|benedict|{table.id}", "".join(stored.values()))

    page.goto("/contact/")
    page.get_by_role("button", name="Menu").click()
    page.locator(".language-menu summary").click()
    page.get_by_role("button", name="Español").click()
    expect(page.locator("html")).to_have_attribute("lang", "es")
    installed(page, instead_of=second)
    check_offline(page, server)


def check_offline(page, server):
    """With the server gone, and nothing in the browser's own cache."""
    server.kill()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    failed = []
    page.on("requestfailed", lambda request: failed.append(request.url))
    page.goto("/")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    assert page.locator("main nav a").count() == len(VARIANTS)
    for name in ("go-fish", "happy-families"):  # One for each sprite.
        page.goto(f"/rules/{name}/")
        expect(page.locator(".example--stepping [data-place]")).not_to_contain_text("Step")
        expect(page.locator(".guide-cover")).to_have_css("display", "flex")
        until(page, "document.querySelector('.is-current .card use').getBBox().width > 0")
    assert [url for url in failed if "/static/" in url or "/languages/" in url] == []


def check_plain_http(browser, server):
    """As on home Wi-Fi, where the site has a name that browsers do not trust."""
    nearby = browser.browser_type.launch(
        executable_path=chromium_on_path(),
        args=["--disable-gpu", "--host-resolver-rules=MAP fish.local 127.0.0.1"],
    )
    with nearby:
        page, errors = nearby.new_page(base_url=f"http://fish.local:{server.port}"), []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: errors.append(message.text))
        page.goto("/rules/go-fish/")
        page.get_by_role("button", name="Play Go Fish", exact=True).click()
        player = Player(page)
        assert page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
        player.open_settings()
        expect(player.sheet.locator("[data-notify]")).to_be_hidden()
        player.button("Français", player.sheet).click()
        expect(page.locator("html")).to_have_attribute("lang", "fr")
        expect(page.locator("#connection")).to_have_attribute("data-state", "live")
        expect(page.locator(".hand .card").first).to_be_visible()
        assert errors == []
