"""Notifications by e-mail: confirming, sending through a mail server of our own, and stopping."""

import re
from urllib.parse import urlsplit

import pytest
from django.test import Client
from post_office.models import Email

from accounts import confirming, lifecycle, outbox
from accounts.languages import save_language
from games.friends import challenges
from tests.accounts.helpers import PASSWORD, become_guest, client_of, make_account, who
from tests.accounts.test_mail import link_in, retry_now, send_through, smtp_server
from tests.factories import started_table
from tests.notifications.helpers import DAY, pass_the_turn, run

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS"),
    pytest.mark.filterwarnings("ignore:Session.login_data is deprecated"),
]
BY_MAIL = "/notifications/mail/"


def paths_in(text):
    return [urlsplit(link).path for link in re.findall(r"http[^\s>]+", text)]


@pytest.fixture
def ann():
    return make_account(email="family@example.com")


@pytest.fixture
def link(ann, mailoutbox):
    """The one that confirms her address, once she has asked for e-mail."""
    client_of(ann).post(BY_MAIL, {"mail": "on"})
    return paths_in(mailoutbox.pop().body)[0]


def mailed(user, mailoutbox, turn_seconds=DAY):
    mailoutbox.clear()
    started_table([user, "easy"], turn_seconds=turn_seconds)
    run()
    return len(mailoutbox)


def test_nothing_goes_to_an_address_until_a_person_confirms_it(ann, link, mailoutbox):
    tablet = Client()
    child = become_guest(tablet, "Jo")
    assert "family@example.com" in tablet.get(link).text
    assert mailed(ann, mailoutbox) == 0
    tablet.post(link)
    assert who(tablet) == child
    assert (mailed(ann, mailoutbox), mailed(ann, mailoutbox, turn_seconds=60)) == (1, 0)
    assert "used already" in tablet.post(link).text

    client = client_of(ann)
    for address, expected in (("family@example.com", 1), ("other@example.com", 0)):
        client.post("/accounts/email/", {"email": address, "password": PASSWORD})
        assert mailed(ann, mailoutbox) == expected


def test_a_link_for_an_old_address_confirms_no_other(ann, link):
    lifecycle.change_email(ann, "other@example.com")
    Client().post(link)
    assert not confirming.is_confirmed(ann)


def test_a_stranger_s_address_gets_few_links(ann, mailoutbox):
    client = client_of(ann)
    pages = [client.post(BY_MAIL, {"mail": "on"}, follow=True).text for _ in range(4)]
    assert (len(mailoutbox), "sent already" in pages[-1]) == (3, True)


def test_a_family_s_other_accounts_still_get_reset_links(ann, link, mailoutbox):
    make_account("ben", email=ann.email)
    Client().post(link)
    Client().post("/accounts/password/reset/", {"email": ann.email})
    assert len(mailoutbox) == 2


def test_mail_arrives_unless_stale_and_only_a_post_stops_it(ann, bob, link, settings):
    Client().post(link)
    save_language(ann, "fr")
    with smtp_server("secret") as (port, inbox):
        send_through(settings, port)
        stale = started_table([ann, bob], turn_seconds=DAY)
        run()
        inbox.mishaps = ["451 Try later"]
        outbox.send_due()
        pass_the_turn(stale)
        challenges.make(bob, ann, "go-fish", turn_seconds=DAY)
        run()
        Client().post("/accounts/password/reset/", {"email": ann.email})
        retry_now()
        reset, mail = inbox
        assert "/reset/key/" in reset.get_content()
        page, (_, stop) = link_in(mail.get_content()), paths_in(mail.get_content())
        assert ("bob vous" in mail["Subject"], client_of(ann).get(page).url) == (True, "/friends/")
        assert 'name="password"' in Client().get(page).text
        assert paths_in(mail["List-Unsubscribe"]) == [stop]
        assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"

        started_table([ann, bob], turn_seconds=DAY)
        run()
        program = Client(enforce_csrf_checks=True)
        assert (program.get(stop).status_code, program.head(stop).status_code) == (200, 200)
        assert program.post(stop[:-2] + "/").status_code == 404
        assert (ann.subscriptions.count(), Email.objects.count()) == (1, 1)
        assert program.post(stop, {"List-Unsubscribe": "One-Click"}).status_code == 200
        retry_now()
        assert (len(inbox), Email.objects.count(), ann.subscriptions.count()) == (2, 0, 0)


def test_a_site_with_no_mail_server_offers_none(ann, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    page = client_of(ann).post(BY_MAIL, {"mail": "on"}, follow=True).text
    assert ("sends no e-mail" in page, "Notify me by e-mail" in page) == (True, False)
    assert not ann.subscriptions.exists()
