from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.factories import make_users
from tests.harness.browser import assert_accessible
from tests.replays.helpers import short_game


@pytest.fixture
def blog(tmp_path):
    """Another site, which serves `tmp_path`. Its host differs too, so it is a third party."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as other:
        Thread(target=other.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://localhost:{other.server_port}/"
        other.shutdown()


def test_the_snippet_plays_in_a_small_frame_on_another_site(new_page, blog, tmp_path):
    game = short_game([*make_users("ann", "ben"), *["easy"] * 4], "russian-fish")
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"/replays/{game.pk}/?move=2")
    picture = page.request.get(page.locator("[property='og:image']").get_attribute("content"))
    assert ("/previews/replays/" in picture.url, picture.body()[1:4]) == (True, b"PNG")
    page.get_by_role("button", name="Share").click()
    page.get_by_text("Embed it in your own site").click()
    page.get_by_role("button", name="Copy the code").click()
    expect(page.get_by_text("Code copied")).to_be_visible()
    snippet = page.evaluate("navigator.clipboard.readText()").replace('"560"', '"400"')
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{snippet}', "utf-8")

    reader = new_page(viewport={"width": 320, "height": 600}, reduced_motion="no-preference")
    sockets = []
    reader.on("websocket", lambda socket: sockets.append(socket))
    reader.goto(blog)
    frame = reader.frame_locator("iframe")
    expect(frame.locator("#caption")).to_contain_text("2. ")
    frame.get_by_role("button", name="Next move").click()
    expect(frame.locator("#caption")).to_contain_text("3. ")
    for part in (".board__scores", ".hand", "#whole"):
        expect(frame.locator(part)).to_be_in_viewport(ratio=0.95)
    assert (reader.context.cookies(), reader.context.service_workers, sockets) == ([], [], [])

    frame.get_by_role("slider").fill(str(game.moves - 2))
    frame.get_by_role("button", name="Play").click()
    expect(frame.locator("#caption")).to_contain_text(f"{game.moves}. ")
    expect(frame.get_by_role("button", name="Play")).to_be_visible()
    frame.get_by_role("slider").fill("3")
    with reader.expect_popup() as opened:
        frame.get_by_role("link", name="Open on Fish").click()
    expect(opened.value.locator("#replay-count")).to_have_text(f"3 / {game.moves}")
    page.goto(f"/embed/{game.pk}/")
    assert_accessible(page)
