"""The other browser tests read static files at their source. This one gets what players get."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import Player
from tests.factories import finished_table, make_users, play_on, started_table


@pytest.fixture
def server(make_server):
    return make_server({"FISH_COLLECT_STATIC": "true"}).start()


def test_hashed_files_run_and_a_table_catches_up_after_a_crash(server, new_page):
    ann, ben = make_users("ann", "ben")
    over = finished_table([ann, ben])
    page = new_page(ann, phone=True, service_workers="block")
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    for path in ("/", "/lobby/", "/tables/new/", "/rules/go-fish/", "/api/docs/"):
        page.goto(path)
    page.goto(f"/replays/{over.id}/")
    expect(page.locator("#replay-count")).to_contain_text(f"/ {over.moves}")

    table = started_table([ann, ben], turn_seconds=300)
    player = Player(page, table)
    page.evaluate("window.notReloaded = true")
    page.expected_errors += ["WebSocket connection", "ERR_CONNECTION"]
    server.kill()
    table = play_on(table, moves=6)
    server.start()
    player.wait_for(table)
    assert sorted(player.hand()) == sorted(table.state.hands[0])
    assert page.evaluate("window.notReloaded")

    static = [url for url in requested if "/static/" in url]
    assert static
    assert "@import" not in page.request.get(next(url for url in static if "/dock." in url)).text()
    assert [url for url in static if not re.search(r"\.[0-9a-f]{12}\.\w+(#|$)", url)] == []
