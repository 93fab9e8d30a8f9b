"""Every place that names a seat names it alike, and unlike the others."""

import re

import pytest

from games.tables.state import loading
from tests.accounts.helpers import become_guest, client_of, make_account, who
from tests.factories import play_on, started_table, waiting_table

pytestmark = pytest.mark.django_db


def test_seats_are_told_apart_everywhere(client):
    finn = make_account("Finn")
    first, second = become_guest(client, "Finn"), become_guest(type(client)(), "F1nn")
    table = started_table([second, first, finn, "easy"], first=1)
    names = ["F1nn (3)", "Finn (2)", "Finn", "Pearl"]

    def named_in(path):
        return [player["name"] for player in client.get(path).json()["players"]]

    def shown_in(page):
        return re.findall(r"<bdi[^>]*>([^<]*)</bdi>", page.text)

    assert named_in(f"/api/v1/tables/{table.id}/") == names
    assert shown_in(client_of(finn).get("/lobby/lists/")) == [*names[:3], "Finn (2)"]
    play_on(table)
    assert named_in(f"/api/v1/games/{table.id}/") == names
    assert named_in(f"/api/v1/games/{table.id}/review/") == names
    assert shown_in(client.get("/replays/")) == names


def test_a_one_tap_guest_is_asked_for_a_name_on_joining_people(client):
    guest = become_guest(client)
    tables = [waiting_table([make_account(name), None]) for name in ("ann", "bob")]
    first, second = (f"/tables/{table.id}/" for table in tables)
    for page in (first, "/tables/new/"):
        assert 'name="name"' in client.get(page).text
    assert client.post(first, {"name": "Adm1n"}).status_code == 400
    assert not loading.load(tables[0].id).seat_of(guest.pk)
    client.post(first, {"name": "Jo"})
    assert loading.load(tables[0].id).seat_of(guest.pk).name == "Jo"
    assert 'name="name"' not in client.get(second).text
    client.post(second, {"name": "Sam"})
    assert who(client).display_name == "Jo"


def test_the_archive_never_shows_a_guests_internal_name(client):
    guest = become_guest(client, "Jo")
    own = play_on(started_table([guest, "easy"], private=True))
    other = play_on(started_table([make_account(), "easy"]))
    everyones = client.get("/replays/")
    yours = client.get("/replays/" + re.search(r'href="([^"]+)"[^>]*>Yours', everyones.text)[1])
    bookmarked = client.get("/replays/", {"player": guest.username}, follow=True)
    for page in (everyones, yours, bookmarked):
        assert guest.username.removeprefix("guest~") not in page.text
        assert own.id in page.text
        assert (other.id in page.text) == (page is everyones)
