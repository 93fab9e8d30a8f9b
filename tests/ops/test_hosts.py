import socket

import pytest

from fishsite.ops import network


@pytest.mark.parametrize(
    "host",
    [
        "localhost:8000",
        "127.0.0.1",
        "[::1]:8000",
        "192.168.1.23:8000",
        "10.0.0.7",
        "kitchen-laptop.local:8000",
        socket.gethostname(),
    ],
)
@pytest.mark.django_db
def test_a_site_with_no_settings_answers_on_its_own_network(client, host):
    assert client.get("/accounts/login/", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize("host", ["fish.example.org", "8.8.8.8", "localhost.example.org"])
@pytest.mark.django_db
def test_any_other_name_must_be_listed(client, host, caplog):
    assert client.get("/accounts/login/", headers={"Host": host}).status_code == 400
    assert "add it to ALLOWED_HOSTS" in caplog.text


def test_a_public_address_is_accepted_if_it_is_this_machines(monkeypatch):
    monkeypatch.setattr(network, "own_addresses", lambda: ["8.8.8.8"])
    assert network.is_nearby("8.8.8.8")


@pytest.mark.parametrize("listed", [["*"], ["fish.example.org"]])
def test_the_api_refuses_a_host_in_json(client, settings, listed):
    settings.ALLOWED_HOSTS = listed
    reply = client.get("/api/v1/variants/", headers={"Host": "other.example.org"})
    assert (reply.status_code, reply.json()["code"]) == (400, "wrong_host")
