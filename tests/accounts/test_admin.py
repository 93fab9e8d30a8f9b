import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from accounts.models import NAME_TAKEN
from accounts.tokens import create_token
from tests.accounts.helpers import become_guest, client_of, log_in, make_account, who
from tests.harness.forms import Browser

LIST = "/admin/accounts/user/"


@pytest.fixture
def operator(db):
    return client_of(make_account("operator", is_staff=True, is_superuser=True))


def edit(operator, user, **changes):
    fields = {"username": user.username, "email": user.email, "is_active": "on"} | changes
    response = operator.post(f"{LIST}{user.pk}/change/", fields)
    user.refresh_from_db()
    return response


def act(operator, action, user):
    operator.post(LIST, {"action": action, "_selected_action": user.pk})
    user.refresh_from_db()


def test_renaming_keeps_the_rules_for_names(operator, ann, heard):
    assert str(NAME_TAKEN) in edit(operator, ann, username="OPERATOR").text
    assert edit(operator, ann, username="a/b").context["errors"]
    edit(operator, ann, username="annie")
    assert ann.username == "annie"
    assert heard == [("profile_changed", {"user_id": ann.pk})]


def test_a_guest_can_be_renamed(operator, client):
    guest = become_guest(client, "Something rude")
    edit(operator, guest, nickname="Minnow")
    assert guest.display_name == "Minnow"


@pytest.mark.parametrize("by", ["action", "checkbox"])
def test_a_ban_signs_the_player_out_and_can_be_lifted(operator, client, ann, heard, by):
    if by == "action":
        act(operator, "ban", ann)
    else:
        edit(operator, ann, is_active="")
    assert not who(client).is_authenticated
    assert {"access_revoked", "account_closed"} <= {name for name, _ in heard}
    act(operator, "lift_ban", ann)
    assert log_in(Client(), "ann").status_code == 302


def test_setting_a_password_shuts_out_sessions_and_tokens(operator, client, ann):
    create_token(ann, "old")
    new = {"password1": "chosen for ann", "password2": "chosen for ann", "usable_password": "true"}
    operator.post(f"{LIST}{ann.pk}/password/", new)
    assert not who(client).is_authenticated
    assert not ann.tokens.exists()
    assert log_in(Client(), "ann", "chosen for ann").status_code == 302


def test_a_moderator_cannot_take_over_the_site(operator, ann):
    moderator = make_account("helper", is_staff=True)
    moderator.user_permissions.add(Permission.objects.get(codename="change_user"))
    browser, boss = client_of(moderator), who(operator)
    edit(browser, ann, is_superuser="on", is_staff="on")
    act(browser, "ban", boss)
    assert (ann.is_superuser, ann.is_staff, boss.is_active) == (False, False, True)
    assert browser.get(f"{LIST}{boss.pk}/password/").status_code == 403


def test_staff_log_in_on_the_page_that_has_a_rate_limit(db, client):
    assert client.post("/admin/login/").url.startswith("/accounts/login/")


def test_every_page_opens(operator, ann):
    for page in ("", "?q=ann", "add/", f"{ann.pk}/change/", f"{ann.pk}/password/"):
        assert operator.get(LIST + page).status_code == 200
    assert operator.get(f"{LIST}{ann.pk}/delete/").status_code == 403


def test_saving_an_old_page_lifts_no_ban_that_was_made_since(operator, ann):
    browser = Browser(who(operator))
    address = f"{LIST}{ann.pk}/change/"
    page = browser.get(address)
    assert ann.password not in page.text
    form = browser.form_in(page, "Save").typing({"email": "ann@example.org"})
    act(operator, "ban", ann)
    page = form.send()
    assert "Meanwhile this was turned off" in page.text
    browser.form_in(page, "Save").send()
    ann.refresh_from_db()
    assert (ann.is_active, ann.email) == (False, "ann@example.org")
