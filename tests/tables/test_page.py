"""A table's page as the server sends it, and the form that seats a guest."""

import re

import pytest

from accounts.models import User
from games.tables.state import loading
from tests.accounts.helpers import client_of
from tests.factories import make_users, started_table, waiting_table

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("path", ["aaaaaaaaaaaa/", "nonsense/", "aaaaaaaaaaaa/qr.svg"])
def test_an_unknown_table_is_not_found(client, path):
    assert client.get(f"/tables/{path}").status_code == 404


def test_a_visitor_who_gives_a_name_is_seated_as_a_guest(client):
    table = waiting_table([*make_users("ann"), None, None])

    for _double_tap in range(2):
        response = client.post(f"/tables/{table.id}/", {"name": " Zoë "})
        assert response.url == f"/tables/{table.id}/"

    _, guest, free = loading.load(table.id).seats
    assert (guest.name, guest.kind, free) == ("Zoë", "guest", None)


def test_a_bad_name_is_explained_and_kept_in_the_form(client):
    table = waiting_table([*make_users("ann"), None])

    response = client.post(f"/tables/{table.id}/", {"name": "<b>"})

    assert response.status_code == 400
    assert "Use only letters" in response.text
    assert 'value="&lt;b&gt;"' in response.text
    assert loading.load(table.id).free_seats == [1]


@pytest.mark.parametrize(
    ("make", "words"), [(waiting_table, "Every seat is taken"), (started_table, "already started")]
)
def test_a_table_with_no_room_says_so_and_makes_no_guest(client, make, words):
    table = make([*make_users("ann"), "easy"])

    response = client.post(f"/tables/{table.id}/", {"name": "Zoë"})

    assert response.status_code == 409
    assert words in response.text
    assert not User.objects.filter(is_guest=True).exists()


def test_the_page_holds_the_viewers_own_cards_and_is_never_cached(client):
    ann, ben = make_users("ann", "ben")
    table = started_table([ann, ben])

    for viewer, hand in ((client_of(ben), table.state.hands[1]), (client, ())):
        response = viewer.get(f"/tables/{table.id}/")
        assert response.context["view"]["hand"] == hand
        assert "no-store" in response["Cache-Control"]


def test_the_qr_code_is_a_picture_of_this_tables_link(client):
    tables = [waiting_table([host, None]) for host in make_users("ann", "ben")]

    first, second = (client.get(f"/tables/{table.id}/qr.svg") for table in tables)

    assert first["Content-Type"] == "image/svg+xml"
    assert re.search(r"<svg [^>]*viewBox", first.text)
    assert first.text != second.text
