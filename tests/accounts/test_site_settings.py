"""The site's name, and who may join it."""

import re

import pytest
from django.test import Client
from django.utils import timezone

from accounts import invitations
from accounts.adapter import AccountAdapter
from accounts.models import Invitation, User
from tests.accounts.helpers import client_of, log_in, make_account, sign_up, who

pytestmark = pytest.mark.django_db


def test_pages_and_mail_use_the_site_s_name(settings, mailoutbox):
    settings.SITE_NAME, settings.CONTACT_EMAIL = "Pike & Co", "hello@example.org"
    make_account(email="ann@example.org")
    Client().post("/accounts/password/reset/", {"email": "ann@example.org"})
    texts = [mailoutbox[0].subject, mailoutbox[0].body]
    texts += [Client().get(page).text for page in ("/", "/privacy/", "/contact/", "/nowhere/")]
    for text in texts:
        assert ("Pike &amp; Co" if "<html" in text else "Pike & Co") in text
        assert not re.search(r"(?<!Go )(?<!Russian )(?<!Canadian )\bFish\b", text)
    assert "mailto:hello@example.org" in texts[4]


def test_a_closed_site_takes_no_accounts_and_no_guests_but_lets_members_in(settings):
    settings.SIGNUP, settings.GUESTS = "closed", False
    ann, browser = make_account(), Client()
    invitation = invitations.invite(ann, 1)
    assert (
        sign_up(browser, "bob", f"/accounts/signup/?invitation={invitation.code}").status_code
        == 403
    )
    assert "takes no guests" in browser.post("/play/", {"variant": "go-fish"}).text
    assert User.objects.count() == 1
    log_in(browser, "ann")
    assert browser.post("/play/", {"variant": "go-fish"}).status_code == 302


def test_an_invitation_admits_so_many_until_it_expires_or_is_revoked(settings):
    settings.SIGNUP = "invitation"
    desk = client_of(make_account(is_moderator=True))

    def invited(uses):
        page = desk.post("/moderation/invitations/", {"uses": uses}, follow=True).text
        link = re.search(r"/accounts/signup/\?invitation=\w+", page)[0]
        browsers = [Client() for _ in range(3)]
        assert {browser.get(link).status_code for browser in browsers} == {200}
        return browsers

    assert sign_up(Client(), "bob").status_code == 403
    assert Client().get("/accounts/signup/?invitation=a%00").status_code == 403
    one, two, three = invited(2)
    assert sign_up(one, "not a name").status_code == 200
    answers = [sign_up(*each) for each in ((one, "bob"), (two, "cat"), (three, "dan"))]
    assert [each.status_code for each in answers] == [302, 302, 403]
    assert who(two).username == "cat"

    late = invited(5)[0]
    Invitation.objects.update(expires_at=timezone.now())
    assert sign_up(late, "eve").status_code == 403
    unwanted = invited(5)[0]
    desk.post("/moderation/invitations/", {"revoke": invitations.usable().get().code})
    assert sign_up(unwanted, "fay").status_code == 403


def test_the_last_use_goes_to_one_of_two_who_race(settings, monkeypatch):
    settings.SIGNUP = "invitation"
    code = invitations.invite(make_account(), 1).code
    monkeypatch.setattr(AccountAdapter, "populate_username", lambda *_: invitations.spend(code))
    assert sign_up(Client(), "bob", f"/accounts/signup/?invitation={code}").status_code == 403
    assert User.objects.count() == 1
