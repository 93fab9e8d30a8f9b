import base64

import pytest
from django.db import OperationalError, connection

from accounts.limits import RateLimit
from games.api import base
from games.tables.presence import connections
from tests.api.helpers import Api, refusal
from tests.factories import make_users, started_table

pytestmark = pytest.mark.django_db
GO_FISH = {"variant": "go-fish", "seats": 2}


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/api/", (404, "not_found")),
        ("/api/v2/tables/", (404, "not_found")),
        ("tables/nonesuch/", (404, "not_found")),
        ("tables/%00/", (404, "not_found")),
        ("players/%00/", (404, "not_found")),
        ("leaderboards/snap/", (404, "not_found")),
        ("leaderboards/go-fish/?pool=deep", (400, "invalid")),
        ("leaderboards/go-fish/?cursor=x", (400, "bad_cursor")),
        ("games/?cursor=x", (400, "bad_cursor")),
        ("tables/?cursor=x", (400, "bad_cursor")),
        (f"tables/?cursor={base64.b64encode(b'p=soon').decode()}", (400, "bad_cursor")),
        ("games/?limit=101", (400, "invalid")),
        ("games/?since=yesterday", (400, "invalid")),
        ("games/?player=%00", (400, "invalid")),
        pytest.param("games/?" + "a=1&" * 2000, (400, "invalid"), id="too many parameters"),
        ("tables/nonesuch/actions/", (405, "method_not_allowed")),
    ],
)
def test_bad_addresses(path, expected):
    assert refusal(Api().get(path, headers={"Accept": "text/html"})) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (b"{", (400, "bad_json")),
        (b"[]", (400, "bad_json")),
        (b"\xff", (400, "bad_json")),
        (b'{"seats": NaN}', (400, "bad_json")),
        (b'{"variant": "\\ud800"}', (400, "bad_json")),
        (b"", (400, "invalid")),
        pytest.param(b"[" * 5000, (400, "bad_json"), id="deep"),
        pytest.param(b" " * base.MAX_BODY_BYTES + b"{}", (413, "too_large"), id="long"),
    ],
)
def test_bad_bodies(ann, body, expected):
    assert refusal(Api(ann).post("tables/", body)) == expected


def test_json_as_deep_as_it_may_be_is_an_ordinary_mistake(ann):
    table, api, deep = started_table([ann, "easy"]), Api(ann), "[" * 1000 + "]" * 1000
    for path, body in [
        ("tables/", '{"variant": DEEP, "seats": DEEP, "rated": DEEP, "bots": DEEP}'),
        ("tables/", '{"variant": "go-fish", "seats": 2, "options": {"book": DEEP}}'),
        (f"tables/{table.id}/actions/", f'{{"seq": {table.seq}, "action": {{"type": DEEP}}}}'),
    ]:
        assert refusal(api.post(path, body.replace("DEEP", deep)))[0] == 400


def test_a_form_is_not_json(ann):
    response = Api(ann).post("tables/", "variant=go-fish", "application/x-www-form-urlencoded")
    assert refusal(response) == (415, "not_json")


def test_a_missing_slash_keeps_the_method(ann):
    response = Api(ann).post("tables?limit=1", GO_FISH)
    assert (response.status_code, response.url) == (308, "/api/v1/tables/?limit=1")


def test_signing_in(ann):
    stranger = Api().post("tables/", GO_FISH)
    assert (*refusal(stranger), stranger["WWW-Authenticate"]) == (401, "not_signed_in", "Bearer")
    assert refusal(Api().get("games/", headers={"Authorization": "Bearer x"})) == (401, "bad_token")


def test_a_session_needs_its_csrf_token(ann):
    browser, token = Api(), {"X-CSRFToken": "c" * 32}
    browser.force_login(ann)
    browser.cookies["csrftoken"] = "c" * 32
    elsewhere = token | {"Origin": "http://example.com"}
    assert refusal(browser.post("tables/", GO_FISH)) == (403, "csrf_failed")
    assert refusal(browser.post("tables/", GO_FISH, headers=elsewhere)) == (403, "csrf_failed")
    assert browser.post("tables/", GO_FISH, headers=token).status_code == 201


@pytest.mark.parametrize("by", ["nobody", "token", "session"])
def test_a_database_that_is_down_says_to_try_again(ann, by):
    def down(*_):
        raise OperationalError("database is locked")

    api = Api(ann if by == "token" else None)
    if by == "session":
        api.force_login(ann)
    with connection.execute_wrapper(down):
        response = api.get("games/")
    assert (*refusal(response), response["Retry-After"]) == (503, "unavailable", "2")


def test_a_bug_is_logged_and_not_shown(monkeypatch, caplog):
    monkeypatch.setattr(connections, "visit", lambda *_: {}["a secret"])
    response = Api().get("tables/any/")
    assert refusal(response) == (500, "server_error")
    assert "secret" not in response.text
    assert "KeyError" in caplog.text


def test_the_rate_limit_is_each_player_s_own_and_no_header_resets_it(monkeypatch):
    monkeypatch.setattr(base, "REQUESTS", RateLimit("api", uses=2, seconds=60))
    for api in [Api(), *map(Api, make_users("ann", "bob"))]:
        *allowed, refused = [
            api.get("variants/", headers={"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(3)
        ]
        assert [response.status_code for response in allowed] == [200, 200]
        assert refusal(refused) == (429, "rate_limited")
        assert 1 <= int(refused["Retry-After"]) <= 60


def test_eight_spectators_at_one_address_can_each_poll_three_times_a_second():
    polls = 8 * 3 * base.REQUESTS.seconds
    assert not any(base.REQUESTS.spend("192.0.2.1") for _ in range(polls))
