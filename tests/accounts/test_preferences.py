import pytest
from django.test import Client

from accounts.preferences import Preferences
from tests.accounts.helpers import become_guest, client_of, sign_up, who

pytestmark = pytest.mark.django_db
URL = "/accounts/preferences/"


def seen_by(client):
    return client.get("/accounts/logout/", follow=True).context["preferences"]


def test_a_visitor_keeps_preferences_without_a_session(client):
    client.post(URL, {"theme": "dark", "deck": "four-colour"})
    assert 'data-theme="dark" data-deck="four-colour"' in client.get(URL).text
    assert "sessionid" not in client.cookies


def test_an_account_takes_them_to_other_devices(client, ann):
    client.post(URL, {"bot_pace": "fast"})
    assert seen_by(client_of(ann)) == Preferences(bot_pace="fast")


def test_a_guest_keeps_them_on_signing_up(client):
    become_guest(client)
    client.post(URL, {"theme": "light"})
    sign_up(client, "ann")
    assert seen_by(client_of(who(client))) == Preferences(theme="light")


def test_a_script_can_change_one_and_leave_the_rest(client):
    client.post(URL, {"theme": "dark"})
    response = client.post(URL, {"sound": "off"}, headers={"Accept": "application/json"})
    assert response.status_code == 204
    assert seen_by(client) == Preferences(theme="dark", sound="off")


def test_unknown_values_are_refused_or_ignored(client):
    assert client.post(URL, {"theme": "pink"}).status_code == 400
    client.cookies["preferences"] = 'theme="><script>&sound=off&colour=red'
    assert seen_by(client) == Preferences(sound="off")


@pytest.mark.parametrize(
    ("back", "expected"), [("/lobby/", "/lobby/"), ("//example.com", URL), ("nonsense", URL)]
)
def test_saving_leads_back_only_to_this_site(back, expected):
    assert Client().post(URL, {"theme": "dark", "next": back}).url == expected
