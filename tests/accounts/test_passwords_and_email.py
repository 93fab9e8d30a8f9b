import re
from smtplib import SMTPServerDisconnected

import pytest
from django.core.mail import EmailMessage
from django.test import Client

from accounts.tokens import create_token
from tests.accounts.helpers import PASSWORD, client_of, log_in, make_account, sign_up, who

pytestmark = pytest.mark.django_db
NEW = {"password1": "a new password", "password2": "a new password"}


def ask_for_reset(email):
    return Client().post("/accounts/password/reset/", {"email": email}, follow=True)


def link_in(mail):
    return re.search(r"http://\S+", mail.body)[0]


def test_changing_the_password_logs_out_other_devices_only(client, ann):
    phone = client_of(ann)
    client.post("/accounts/password/change/", {"oldpassword": "wrong"} | NEW)
    assert who(phone) == ann
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD} | NEW)
    assert who(client) == ann
    assert not who(phone).is_authenticated
    assert log_in(phone, "ann", "a new password").status_code == 302


def test_a_reset_link_works_once_and_shuts_everyone_else_out(client, ann, mailoutbox):
    create_token(ann, "left by an intruder")
    ask_for_reset("ANN@example.com")
    browser = Client()
    done = browser.post(browser.get(link_in(mailoutbox[0])).url, NEW, follow=True)
    assert "Your password has been changed" in done.text
    assert log_in(browser, "ann", "a new password").status_code == 302
    assert not who(client).is_authenticated
    assert not ann.tokens.exists()
    assert "no longer works" in Client().get(link_in(mailoutbox[0]), follow=True).text


def test_a_family_can_share_an_address(mailoutbox):
    for name in ("mum", "kid"):
        sign_up(Client(), name, email="home@example.com")
    ask_for_reset("home@example.com")
    assert sorted(mail.subject.split()[-1] for mail in mailoutbox) == ["kid", "mum"]


def test_an_unknown_address_gets_the_same_page_and_no_mail(mailoutbox):
    assert "Check your e-mail" in ask_for_reset("nobody@example.com").text
    assert mailoutbox == []


def test_a_broken_mail_server_is_logged_and_not_shown(monkeypatch, caplog):
    def fail(*_):
        raise SMTPServerDisconnected

    make_account(email="ann@example.com")
    monkeypatch.setattr(EmailMessage, "send", fail)
    assert "Check your e-mail" in ask_for_reset("ann@example.com").text
    assert "Check EMAIL_URL" in caplog.text


def test_reset_links_follow_a_change_of_address(client, mailoutbox):
    sign_up(client, "ann", email="old@example.com")
    refused = client.post("/accounts/email/", {"email": "new@example.com", "password": "wrong"})
    assert "not your password" in refused.text
    assert who(client).email == "old@example.com"

    client.post("/accounts/email/", {"email": "New@example.com", "password": PASSWORD})
    ask_for_reset("old@example.com")
    ask_for_reset("new@example.com")
    assert [mail.to for mail in mailoutbox] == [["new@example.com"]]

    client.post("/accounts/email/", {"email": "", "password": PASSWORD})
    assert who(client).email == ""
    assert "no longer works" in Client().get(link_in(mailoutbox[0]), follow=True).text


def test_an_account_with_no_password_is_offered_a_reset(ann):
    ann.set_unusable_password()
    ann.save()
    assert "Send the link" in client_of(ann).get("/accounts/password/change/", follow=True).text
