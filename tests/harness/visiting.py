"""What a visitor does, over plain HTTP."""

import posixpath
import re

from tests.harness.browser import PASSWORD
from tests.harness.clients import Http, Socket
from tests.harness.play import move_message

PAGES = ["/", "/lobby/", "/replays/", "/leaderboards/", "/rules/go-fish/", "/faq/", "/api/docs/"]
PAGES += ["/api/docs/guide/", "/api/docs/socket/"]  # These read files of docs/.


def submit(browser, path, **fields):
    browser.get(path)
    token = browser.cookies["csrftoken"]
    reply = browser.post(path, fields | {"csrfmiddlewaretoken": token}, allow_redirects=False)
    assert reply.status_code == 302, reply.text
    browser.headers["X-CSRFToken"] = browser.cookies["csrftoken"]
    return browser


def sign_up(browser, name):
    return submit(
        browser, "/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD
    )


def log_in(browser, name):
    return submit(browser, "/accounts/login/", login=name, password=PASSWORD)


def cookie_header(browser):
    return {"Cookie": f"sessionid={browser.cookies['sessionid']}"}


def start_against_a_bot(browser):
    table = {"variant": "go-fish", "seats": 2, "bots": ["medium"]}
    path = f"/api/v1/tables/{browser.post('/api/v1/tables/', json=table).json()['id']}/"
    browser.post(path + "pace/", json={"pace": "instant"}).raise_for_status()
    browser.post(path + "start/").raise_for_status()
    return browser.get(path).json()


def play_until_the_bot_moves(socket):
    view = socket.until("view")
    while view.get("by") != "bot":
        if view["legal"]:
            socket.send(move_message(view))
        view |= socket.until("update")


def static_files(browser, pages):
    """Fetch all that these pages link to under /static/, and all that those files import."""
    texts = [browser.get(page) for page in pages]
    assert [reply.status_code for reply in texts] == [200] * len(pages)
    waiting = {path for page in texts for path in re.findall(r'"(/static/[^"#]+)', page.text)}
    fetched = {}
    while waiting:
        path = waiting.pop()
        fetched[path] = reply = browser.get(path)
        assert reply.status_code == 200, path
        if path.startswith("/static/games/js/"):
            imports = re.findall(r'^(?:import|export|}).* "(\.[^"]+)";$', reply.text, re.M)
            folder = posixpath.dirname(path)
            waiting |= {posixpath.normpath(f"{folder}/{name}") for name in imports} - fetched.keys()
    return fetched


def use_the_whole_site(server):
    """Sign up, play a bot over a socket, and load the pages. Returns the browser and its files."""
    browser = sign_up(Http(server), "ann")
    table_id = start_against_a_bot(browser)["id"]
    with Socket(server, table_id, headers=cookie_header(browser)) as socket:
        play_until_the_bot_moves(socket)
    assert browser.get("/healthz").status_code == 200
    return browser, static_files(browser, [*PAGES, f"/tables/{table_id}/"])
