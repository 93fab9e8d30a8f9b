"""Use renews a session, and who can still come back."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import lifecycle
from accounts.credentials import revoked
from accounts.models import GuestSession, User
from accounts.returning import can_act, can_come_back, who_can_come_back
from tests.accounts.helpers import (
    become_guest,
    client_of,
    identify,
    log_in,
    make_account,
    sign_up,
    who,
)

pytestmark = pytest.mark.django_db
HALF_A_YEAR = 180 * 24 * 3600


def days_pass(days):
    Session.objects.update(expire_date=F("expire_date") - timedelta(days=days))


def days_left():
    return round((Session.objects.get().expire_date - timezone.now()) / timedelta(days=1))


def cookie_of(client):
    return {"cookie": f"sessionid={client.cookies['sessionid'].value}"}


@pytest.mark.parametrize("path", ["/", "/accounts/", "/api/v1/tables/"])
@pytest.mark.parametrize("as_guest", [True, False])
def test_whoever_keeps_coming_keeps_their_session_and_its_cookie(client, path, as_guest):
    user = become_guest(client, "Jo") if as_guest else make_account()
    if not as_guest:
        log_in(client, "ann")
    for _ in range(3):
        days_pass(170)
        cookie = client.get(path).cookies["sessionid"]
        assert (cookie["max-age"], cookie["httponly"], days_left()) == (HALF_A_YEAR, True, 180)
    assert who(client) == user


def test_a_second_visit_in_a_day_writes_nothing(client):
    become_guest(client, "Jo")
    days_pass(7)
    client.get("/accounts/")
    with CaptureQueriesContext(connection) as queries:
        assert "sessionid" not in client.get("/accounts/").cookies
        assert not revoked([identify(cookie_of(client))])
    assert [each["sql"] for each in queries if not each["sql"].startswith("SELECT")] == []


def test_a_socket_renews_the_session_and_leaves_the_cookie_to_the_next_page(client):
    become_guest(client, "Jo")
    days_pass(170)
    socket = identify(cookie_of(client))
    assert days_left() == 179
    days_pass(170)
    assert not revoked([socket])
    assert days_left() == 179
    assert client.get("/").cookies["sessionid"]["max-age"] == HALF_A_YEAR


def test_nothing_revives_a_session_that_has_lapsed(client):
    become_guest(client, "Jo")
    socket = identify(cookie_of(client))
    days_pass(181)
    assert revoked([socket]) == {socket}
    assert identify(cookie_of(client)) is None
    assert client.get("/accounts/").status_code == 302


def test_pages_are_read_while_the_renewal_cannot_be_written(client):
    def read_only(execute, sql, *more):
        if sql.startswith("UPDATE"):
            raise OperationalError("attempt to write a readonly database")
        return execute(sql, *more)

    become_guest(client, "Jo")
    days_pass(7)
    with connection.execute_wrapper(read_only):
        assert client.get("/accounts/").status_code == 200


@pytest.mark.parametrize("how", ["lapse", "log out", "log in", "ban", "ban lifted", "new key"])
def test_how_a_guest_ends(client, settings, how):
    guest = become_guest(client, "Jo")
    assert can_act(guest)
    if how == "lapse":
        days_pass(181)
    elif how == "log out":
        client.post("/accounts/logout/")
    elif how == "log in":
        log_in(client, make_account().username)
    elif how == "new key":
        settings.SECRET_KEY = "another"
        assert can_come_back(guest)  # The old one may yet be put back.
        days_pass(15)
    else:
        lifecycle.ban(guest, timezone.now() + timedelta(hours=1))
        if how == "ban lifted":
            lifecycle.lift_ban(guest)
    assert not can_come_back(User.objects.get(pk=guest.pk))


def test_an_account_can_come_back_unless_it_is_closed_for_good(client):
    become_guest(client, "Jo")
    sign_up(client, "joanna")
    client.post("/accounts/logout/")
    paused, banned, deleted = map(make_account, ("paused", "banned", "deleted"))
    lifecycle.ban(paused, timezone.now() + timedelta(days=30))
    lifecycle.ban(banned)
    lifecycle.delete_account(deleted)
    assert {user.username for user in User.objects.all() if can_act(user)} == {"joanna"}
    assert {user.username for user in User.objects.all() if can_come_back(user)} == {
        "joanna",
        "paused",
    }


def test_the_admin_gives_no_guest_s_key_away(client):
    guest = become_guest(client, "Jo")
    operator = client_of(make_account("boss", is_staff=True, is_superuser=True))
    page = operator.get(f"/admin/accounts/user/{guest.pk}/change/")
    assert client.session.session_key not in page.text
    for secret in ("guest_sessions__session__pk", "recovery_code__digest", "password"):
        assert operator.get(f"/admin/accounts/user/?{secret}__startswith=a").status_code == 400


def test_the_guests_of_an_earlier_release_are_matched_with_their_sessions():
    with connection.cursor() as cursor:  # A later migration has dropped it.
        cursor.execute("ALTER TABLE accounts_user ADD COLUMN guest_session varchar(40)")
    become_guest(Client(), "Lapsed")
    days_pass(181)
    here, once_banned = become_guest(Client(), "Here"), become_guest(Client(), "Pardoned")
    lifecycle.ban(once_banned)
    lifecycle.lift_ban(once_banned)
    account = make_account()
    client_of(account)
    Session.objects.create(pk="damaged", session_data=".x", expire_date="2999-01-01T00:00Z")
    GuestSession.objects.all().delete()

    then = MigrationLoader(connection).project_state(("accounts", "0009_getting_back_in")).apps
    editor = SimpleNamespace(connection=connection)
    import_module("accounts.migrations.0006_guest_session").find_sessions(then, editor)
    import_module("accounts.migrations.0010_copy_guest_sessions").copy_sessions(then, editor)
    assert who_can_come_back(User.objects.all()) == {here.pk, account.pk}
