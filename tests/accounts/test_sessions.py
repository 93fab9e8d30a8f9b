"""What keeps a player logged in, and what keeps them out."""

import re
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from accounts import lifecycle
from accounts.credentials import revoked
from accounts.models import User
from accounts.tokens import BadToken, create_token
from tests.accounts.helpers import (
    PASSWORD,
    become_guest,
    client_of,
    identify,
    log_in,
    make_account,
    sign_up,
    who,
)

pytestmark = pytest.mark.django_db
LOCKED = "Too many wrong passwords"
NEW = {"password1": "a new password", "password2": "a new password"}


def lock_out(name):
    for port in range(10):
        log_in(Client(), name, "wrong", headers={"Host": f"localhost:{8000 + port}"})


def copy_of(client):
    other = Client()
    other.cookies["sessionid"] = client.cookies["sessionid"].value
    return other


def test_wrong_passwords_count_under_any_spelling_of_the_host(client):
    make_account("ann")
    lock_out("Ann")
    assert LOCKED in log_in(client, "ann", headers={"Host": "127.0.0.1"}).text


def test_siblings_who_share_an_address_do_not_lock_each_other_out():
    tom, sue = Client(), Client()
    for browser, name in ((tom, "tom"), (sue, "sue")):
        sign_up(browser, name, email="home@example.com")
    for _ in range(10):
        tom.post("/accounts/bot/", {"password": "wrong"})
    assert LOCKED in log_in(Client(), "tom").text
    assert sue.post("/accounts/bot/", {"password": PASSWORD}).status_code == 302


@pytest.mark.parametrize("by", ["link", "operator"])
def test_a_new_password_clears_the_count(client, mailoutbox, by):
    ann = make_account("Ann", email="ann@example.com")
    for _ in range(11):
        refusal = log_in(client, "ann", "wrong")
    assert LOCKED in refusal.text
    if by == "link":
        client.post("/accounts/password/reset/", {"email": ann.email})
        client.post(client.get(re.search(r"http\S+", mailoutbox[0].body)[0]).url, NEW)
    else:
        operator = client_of(make_account("boss", is_staff=True, is_superuser=True))
        operator.post(f"/admin/accounts/user/{ann.pk}/password/", NEW)
    log_in(client, "ann", NEW["password1"])
    assert who(client) == ann


@pytest.mark.parametrize("banned_by", ["this release", "1.0.0"])
@pytest.mark.parametrize("lifted_by", ["action", "form"])
def test_lifting_a_ban_revives_no_session_and_no_token(client, ann, banned_by, lifted_by):
    bearer = {"authorization": f"Bearer {create_token(ann, 'bot')}"}
    cookie = {"cookie": f"sessionid={client.session.session_key}"}
    sockets = {identify(bearer), identify(cookie)}
    if banned_by == "1.0.0":
        User.objects.filter(pk=ann.pk).update(is_active=False)
        upgrade = import_module("accounts.migrations.0008_end_banned_sessions")
        upgrade.end_sessions(apps, SimpleNamespace(connection=connection))
    else:
        lifecycle.ban(ann)
    operator = client_of(make_account("boss", is_staff=True, is_superuser=True))
    if lifted_by == "form":
        operator.post(f"/admin/accounts/user/{ann.pk}/change/", {"username": "ann", "is_active": 1})
    else:
        operator.post("/admin/accounts/user/", {"action": "lift_ban", "_selected_action": ann.pk})

    assert revoked(sockets) == sockets
    assert identify(cookie) is None
    assert not who(client).is_authenticated
    with pytest.raises(BadToken):
        identify(bearer)
    log_in(client, "ann")
    assert who(client) == ann
    assert not revoked([identify({"cookie": f"sessionid={client.session.session_key}"})])


def test_a_guest_who_never_gets_the_answer_to_signing_up_stays_logged_in(client):
    guest = become_guest(client, "Jo")
    sign_up(copy_of(client), "joanna")
    assert client.get("/accounts/").status_code == 200
    assert (who(client).pk, who(client).username) == (guest.pk, "joanna")


@pytest.mark.parametrize(("method", "path"), [("GET", "/"), ("POST", "/accounts/logout/")])
def test_the_guests_cookie_ends_once_the_new_one_is_used(client, method, path):
    become_guest(client, "Jo")
    borrowed = copy_of(client)
    sign_up(client, "joanna")
    client.generic(method, path)
    assert not who(borrowed).is_authenticated


def test_no_link_hides_the_refusal_of_a_download(settings):
    """With the attribute, a browser shows no page: it saves whatever answers, or cancels."""
    for template in (settings.BASE_DIR / "templates").rglob("*.html"):
        assert not re.search(r"<a\s[^>]*\sdownload[\s=>]", template.read_text()), template


def test_a_refused_download_is_a_page_that_says_how_long_to_wait(client, ann):
    replies = [client.get("/accounts/export/") for _ in range(11)]
    assert replies[0]["Content-Disposition"].startswith("attachment")
    assert replies[-1].status_code == 429
    assert "Try again in 60 minutes" in replies[-1].text
