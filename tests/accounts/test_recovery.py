"""A recovery code, from sign-up to the new password."""

import pytest
from django.apps import apps
from django.core import serializers
from django.test import Client

from accounts import lifecycle, recovery
from accounts.models import RecoveryCode, User
from tests.accounts.helpers import PASSWORD, client_of, log_in, make_account, sign_up, who
from tests.harness.forms import Browser

pytestmark = pytest.mark.django_db
NEW = {"password1": "a new password", "password2": "a new password"}


def type_code(code, browser=None):
    form = (browser or Browser()).form("/accounts/password/recover/", "Continue")
    return form.typing({"code": code}).send(follow=True)


def test_sign_up_offers_a_code_only_without_an_address_and_then_goes_on(client):
    assert sign_up(Client(), "bob", email="bob@example.com", next="/lobby/").url == "/lobby/"
    offer = sign_up(client, "ann", next="/lobby/").url
    assert '<a href="/lobby/">Not now</a>' in client.get(offer).text
    made = client.post(offer)
    assert 'href="/lobby/">I have kept it' in made.text
    assert "no-store" in made["Cache-Control"]
    assert recovery.owner_of(made.context["code"]) == who(client)


def test_a_code_sets_one_password_and_is_stored_nowhere(client):
    ann, browser = make_account(), Browser()
    code = recovery.make_code(ann)
    assert "/accounts/password/recover/" in browser.get("/accounts/password/reset/").text
    type_code(code)  # They are called away, and lose nothing by it.
    page = type_code(code, browser)
    for model in apps.get_models():
        rows = serializers.serialize("json", model.objects.all())
        assert not [each for each in (code, code.replace("-", ""), "/reset/key/") if each in rows]
    done = browser.form_in(page, "Save").typing(NEW).send(follow=True)
    assert "Your recovery code no longer works" in done.text
    log_in(client, "ann", NEW["password1"])
    assert who(client) == ann
    assert "No account has that code" in type_code(code).text


def test_a_code_is_read_as_people_copy_it(monkeypatch):
    monkeypatch.setattr(recovery, "_ALPHABET", "01AB")
    ann = make_account()
    code = recovery.make_code(ann)
    copies = [
        code.lower(),
        f" {code.replace('-', ' ')}\n",
        code.replace("-", ""),
        code.replace("-", "\N{EN DASH}"),
        code.replace("0", "o").replace("1", "l"),
    ]
    assert {recovery.owner_of(each) for each in copies} == {ann}
    assert {recovery.owner_of(each) for each in ("", "-", code[:-1], "\ud800\x00")} == {None}


def test_a_new_code_takes_the_password_and_ends_the_old_one(client, ann):
    old = recovery.make_code(ann)
    assert "You have one" in client.get("/accounts/").text
    assert "not your password" in client.post("/accounts/recovery-code/", {"password": "no"}).text
    assert recovery.owner_of(old) == ann
    new = client.post("/accounts/recovery-code/", {"password": PASSWORD}).context["code"]
    assert (recovery.owner_of(old), recovery.owner_of(new)) == (None, ann)


def test_a_change_of_password_ends_a_code_that_someone_else_may_have_made(client, ann):
    code = recovery.make_code(ann)
    done = client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW}, follow=True)
    assert "Your recovery code no longer works" in done.text
    assert recovery.owner_of(code) is None


def test_the_offer_needs_no_password_only_for_a_while(client, monkeypatch):
    offer = sign_up(client, "ann").url
    monkeypatch.setattr(recovery, "TRUSTED_FOR", recovery.TRUSTED_FOR * 0)
    assert client.post(offer).status_code == 200
    assert not RecoveryCode.objects.exists()


def test_tries_are_limited(client):
    code = recovery.make_code(make_account())
    tries = [client.post("/accounts/password/recover/", {"code": "0000"}) for _ in range(20)]
    assert {each.status_code for each in tries} == {200}
    assert client.post("/accounts/password/recover/", {"code": code}).status_code == 429


def test_a_code_outlasts_a_ban_but_not_an_operator_s_password_or_deletion():
    ann, bob = make_account(), make_account("bob")
    for user in (ann, bob):
        recovery.make_code(user)
    lifecycle.ban(ann)
    lifecycle.lift_ban(ann)
    assert User.objects.filter(recovery_code__isnull=False).count() == 2
    operator = client_of(make_account("boss", is_staff=True, is_superuser=True))
    operator.post(f"/admin/accounts/user/{ann.pk}/password/", NEW)
    lifecycle.delete_account(bob)
    assert not RecoveryCode.objects.exists()
