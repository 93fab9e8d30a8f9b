"""A name that a moderator took away cannot be typed back."""

import pytest
from django.test import Client

from accounts import sanctions
from accounts.models import User
from tests.accounts.helpers import become_guest, make_account, sign_up, who
from tests.factories import waiting_table

pytestmark = pytest.mark.django_db
REFUSED = "A moderator changed that name"


@pytest.fixture
def renamed(client):
    guest = become_guest(client, "Smelly Bob")
    sanctions.rename(make_account("mod", is_moderator=True), guest, "")
    return User.objects.get(pk=guest.pk)


@pytest.mark.parametrize(
    "typed", ["Smelly Bob", "smelly_bob", "Sm3lly B0b", "Smélly Bоb", "SmellyBob2"]
)
def test_a_renamed_guest_cannot_type_the_old_name_back(client, renamed, typed):
    assert REFUSED in client.post("/accounts/name/", {"name": typed}).text
    assert who(client).nickname == renamed.nickname


def test_nor_at_a_table_or_a_club_or_by_signing_up(client, renamed):
    table = waiting_table([make_account("host"), None])
    replies = [
        client.post(f"/tables/{table.id}/", {"name": "Smelly Bob"}, follow=True),
        client.post("/clubs/", {"name": "Pond", "nickname": "Smelly Bob", "time_zone": "UTC"}),
        sign_up(client, "Smelly.Bob"),
    ]
    assert [REFUSED in reply.text for reply in replies] == [True] * 3
    assert who(client).display_name == renamed.nickname


def test_other_names_and_other_people_are_left_alone(client, renamed):
    client.post("/accounts/name/", {"name": "Bob"})
    assert who(client).nickname == "Bob"
    assert become_guest(Client(), "Smelly Bob").nickname == "Smelly Bob"


def test_a_moderator_can_give_the_name_back(client, renamed):
    sanctions.rename(User.objects.get(username="mod"), renamed, "Smelly Bob")
    assert client.post("/accounts/name/", {"name": "Smelly Bob"}).status_code == 302


def test_nobody_signs_up_with_a_look_alike_of_an_account_s_old_name(client):
    sanctions.rename(make_account("mod", is_moderator=True), make_account("SmellyBob"), "")
    assert "already has that name" in sign_up(client, "Smelly_B0b").text
