"""Names stay text in every page, header and export, even ones that no form would accept."""

import io
import json
from email.message import Message
from html.parser import HTMLParser
from zipfile import ZipFile

import pytest

from accounts.models import User
from tests.access.world import ROUTES, World
from tests.accounts.helpers import client_of, make_account
from tests.factories import finished_table, started_table, waiting_table

# Each would leave an element or an attribute called "evil".
USERNAME = "\"' evil <evil>{0}{{7}}%s;\\"
NICKNAME = "</script><evil>\r\n\u2028{"


class Markup(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.names, self.text = set(), ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.names |= {tag, *dict(attributes)}

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def world(db):
    world = World()
    host, guest = world.users["host"], world.users["guest"]
    for name, make in [("playing", started_table), ("finished", finished_table)]:
        world.tables[name] = make([host, guest])
    world.tables["waiting"] = waiting_table([guest, host, None])
    host.username, guest.nickname, world.token.name = USERNAME, NICKNAME, NICKNAME
    world.club.name = world.night.name = USERNAME
    for row in (host, guest, world.token, world.club, world.night):
        row.save()
    return world


def test_names_stay_text(world):
    check_pages_and_headers(world)
    check_the_admin(world)
    check_exports(world)


def check_pages_and_headers(world):
    shown = set()
    for caller in ("host", "guest"):
        browser = world.browser(caller)
        for route in (route for route in ROUTES if route.method == "GET"):
            response = world.send(browser, route)
            assert not {"\r", "\n"} & set("".join(response.headers.values()))
            if response["Content-Type"].startswith("text/html"):
                page = Markup(response.text)
                assert "evil" not in page.names, route
                if USERNAME in page.text:
                    shown.add((caller, route.path))
    for path in ("/lobby/", "/replays/", "/leaderboards/", "/players/{host}/"):
        assert ("guest", path) in shown


def check_the_admin(world):
    operator = client_of(make_account("operator", is_staff=True, is_superuser=True))
    pages = [f"accounts/user/{user.pk}/change/" for user in User.objects.all()]
    pages += [f"games/{model}/" for model in ("table", "game", "rating")] + ["accounts/user/"]
    pages += [f"games/{model}/{world.tables['finished'].id}/change/" for model in ("table", "game")]
    for page in pages:
        response = operator.get(f"/admin/{page}")
        assert response.status_code == 200
        assert "evil" not in Markup(response.text).names, page


def check_exports(world):
    def get(path):
        (route,) = (route for route in ROUTES if route.path == path)
        return world.send(world.browser("host"), route)

    stream = get("/api/v1/players/{host}/games/")
    zipped = ZipFile(io.BytesIO(get("/accounts/export/").body))
    for lines in (
        stream.body,
        zipped.read("games.ndjson"),
        get("/replays/{finished}/download/").body,
        get("/api/v1/games/{finished}/").body,
        get("/api/v1/games/{finished}/review/").body,
    ):
        players = json.loads(lines.decode().splitlines()[0])["players"]
        assert [player["name"] for player in players] == [USERNAME, NICKNAME]
    assert json.loads(zipped.read("account.json"))["name"] == USERNAME
    header = Message()
    header["Content-Disposition"] = stream["Content-Disposition"]
    assert header.get_filename() == f"{USERNAME}.ndjson"
