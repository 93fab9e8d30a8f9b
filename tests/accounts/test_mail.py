import asyncio
import email
import email.policy
import re
import ssl
import subprocess
from contextlib import contextmanager
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.utils import timezone
from post_office.models import Email

from accounts import lifecycle, outbox
from accounts.models import User
from fishsite.mail_settings import email_settings, site_url
from tests.accounts.helpers import PASSWORD, client_of, log_in, make_account, streamed
from tests.harness.clients import Http
from tests.harness.visiting import submit
from tests.harness.waiting import free_port, wait_until

SMTP_PASSWORD = "pä/ß#?@:魚"
RESET = "/accounts/password/reset/"


SELF_SIGN = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem"
    " -out cert.pem -subj /CN=mail -addext subjectAltName=IP:127.0.0.1"
)


class Inbox(list):
    """It takes mail once it has played each of `mishaps`: a reply, or "hang"."""

    def __init__(self):
        self.mishaps, self.is_hanging = [], False

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.mishaps and (mishap := self.mishaps.pop(0)):
            if mishap != "hang":
                return mishap
            self.is_hanging = True
            try:
                await asyncio.sleep(60)  # It is cancelled when the site hangs up.
            finally:
                self.is_hanging = False
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@contextmanager
def smtp_server(password, without=(), tls=None):
    """Yields its port and its inbox. It takes mail only from `fish` with this password."""

    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=tuple(given) == (b"fish", password.encode()), handled=False)

    inbox, port = Inbox(), free_port()
    controller = Controller(
        inbox,
        hostname="127.0.0.1",
        port=port,
        ready_timeout=60,
        authenticator=check,
        tls_context=tls,
        require_starttls=bool(tls),
        auth_require_tls=bool(tls),
        auth_exclude_mechanism=without,
    )
    controller.SMTP_kwargs["auth_required"] = True
    controller.start()
    try:
        yield port, inbox
    finally:
        controller.stop()


pytestmark = [
    pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS"),
    pytest.mark.filterwarnings("ignore:Session.login_data is deprecated"),
]


def send_through(settings, port, password="secret"):
    for name, value in email_settings(f"smtp://fish:{password}@127.0.0.1:{port}").items():
        setattr(settings, name, value)


def link_in(text):
    return re.search(r"http\S+", text)[0]


def retry_now():
    Email.objects.update(scheduled_time=timezone.now())
    outbox.send_due()


def admin_page():
    operator = make_account(f"boss{User.objects.count()}", is_staff=True, is_superuser=True)
    return client_of(operator).get("/admin/").text


def test_mail_gets_through_starttls_and_a_log_in_after_a_refusal_and_a_hang(make_server, tmp_path):
    make_account(email="ann@example.com")
    subprocess.run(SELF_SIGN.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    with smtp_server("secret", tls=tls) as (port, inbox):
        inbox.mishaps = ["451 Try later", "hang"]
        url = f"smtp+tls://fish:secret@127.0.0.1:{port}"
        env = {"EMAIL_URL": url, "SSL_CERT_FILE": str(tmp_path / "cert.pem")}
        server = make_server(env, EMAIL_TIMEOUT=5).start()
        server.may_log_errors = True

        def skip_the_wait_after(failures):
            failed = Email.objects.filter(number_of_retries=failures)
            wait_until(lambda: failed.update(scheduled_time=timezone.now()))

        submit(Http(server), RESET, email="ann@example.com")
        skip_the_wait_after(1)
        wait_until(lambda: inbox.is_hanging)
        # The hang holds no lock and no thread that a log-in needs.
        submit(Http(server), "/accounts/login/", login="ann", password=PASSWORD)
        assert inbox.is_hanging
        assert "Try later" in admin_page()
        skip_the_wait_after(2)
        wait_until(lambda: not Email.objects.exists())
    [mail] = inbox
    link = link_in(mail.get_content()).removeprefix(server.url)
    assert "For the account" in Http(server).get(link).text
    assert len(server.errors) == 2
    assert "Sending mail failed" not in admin_page()


@pytest.mark.parametrize("address", ["ann@example.com", "nobody@example.com"])
def test_the_pages_say_that_the_server_fails_whoever_has_the_address(db, client, settings, address):
    make_account(email="ann@example.com")
    with smtp_server("secret") as (port, _):
        send_through(settings, port, "wrong")
        assert "on its way" not in client.post(RESET, {"email": address}, follow=True).text
        outbox.send_due()
        for page in (RESET, RESET + "done/"):
            assert "cannot send e-mail just now" in client.get(page).text
        assert "SMTPAuthenticationError" in admin_page()
        send_through(settings, port)
        retry_now()
    assert "cannot send" not in client.get(RESET).text


def test_a_refused_message_shows_on_no_page_and_is_tried_less_and_less(db, client, settings):
    make_account(email="ann@example.com")
    with smtp_server("secret") as (port, inbox):
        send_through(settings, port)
        inbox.mishaps = ["550 No such mailbox"] * 11
        client.post(RESET, {"email": "ann@example.com"})
        waits = []
        for _ in range(10):
            retry_now()
            outbox.send_due()  # Nothing is due.
            waits.append(Email.objects.get().scheduled_time - Email.objects.get().logs.get().date)
        assert [round(wait.total_seconds() / 5) for wait in waits[::3]] == [1, 8, 64, 180]
        assert "cannot send" not in client.get(RESET).text
        Email.objects.update(created=timezone.now() - timedelta(days=8))
        retry_now()
        retry_now()
    assert not inbox
    assert "Given up in the last week: 1" in admin_page()
    outbox.clean_up()
    assert not Email.objects.exists()


def test_a_message_that_another_process_is_sending_is_left_to_it(db, client, settings, monkeypatch):
    make_account(email="ann@example.com")
    with smtp_server("secret") as (port, inbox):
        send_through(settings, port)
        inbox.mishaps = ["451 Try later"]
        client.post(RESET, {"email": "ann@example.com"})
        seen_by_both = list(outbox.mail.get_queued())
        monkeypatch.setattr(outbox.mail, "get_queued", lambda: seen_by_both)
        outbox.send_due()
        outbox.send_due()
    assert not inbox


def test_waiting_mail_holds_no_key_and_is_the_user_s_data(db, client, settings):
    ann = make_account(email="ann@example.com")
    send_through(settings, free_port())
    for _ in range(2):
        client.post(RESET, {"email": ann.email})
    assert link_in(outbox.mail_of(ann).get().message).endswith("-{key}/")
    assert "post_office" not in admin_page()
    archive = ZipFile(BytesIO(streamed(client_of(ann).get("/accounts/export/"))))
    assert b"A new Fish password" in archive.read("account.json")
    lifecycle.delete_account(ann)
    assert "ann" not in str(list(Email.objects.values()))


def test_a_site_with_no_mail_server_says_so_and_prints_the_link(db, client, settings, capsys):
    make_account(email="ann@example.com")
    settings.EMAIL_BACKEND = email_settings("consolemail://")["EMAIL_BACKEND"]
    for page in (client.get(RESET), client.post(RESET, {"email": "ann@example.com"}, follow=True)):
        assert "does not send e-mail" in page.text
        assert "we will send" not in page.text
    assert f"{RESET}key/" in capsys.readouterr().out
    assert "The site sends no mail" in admin_page()


def test_a_link_outlives_a_log_in_but_not_its_use(db, client, mailoutbox):
    make_account(email="ann@example.com")
    client.post(RESET, {"email": "ann@example.com"})
    log_in(Client(), "ann")
    link = link_in(mailoutbox[0].body)
    new = {"password1": "a new password", "password2": "a new password"}
    assert client.post(client.get(link).url, new).url == "/accounts/login/"
    assert "no longer works" in Client().get(link, follow=True).text


def test_a_reset_mail_is_delivered_and_no_header_shapes_its_link(make_server):
    make_account(email="ann@example.com")
    with smtp_server(SMTP_PASSWORD) as (port, inbox):
        server = make_server({"EMAIL_URL": f"smtp://fish:{SMTP_PASSWORD}@127.0.0.1:{port}"}).start()
        stranger = Http(server)
        stranger.get(RESET)
        token = stranger.cookies["csrftoken"]
        reply = stranger.post(
            RESET,
            {"email": "ann@example.com", "csrfmiddlewaretoken": token},
            headers={
                "Cookie": f"csrftoken={token}",
                "Daphne-Root-Path": "https://elsewhere.example",
                "Host": "elsewhere.local:81",
                "X-Forwarded-Host": "elsewhere.example",
                "X-Forwarded-Port": "82",
                "X-Forwarded-Proto": "https",
            },
            allow_redirects=False,
        )
        wait_until(lambda: inbox)
    assert reply.headers["Location"] == RESET + "done/"
    [mail] = inbox
    assert mail["To"] == "ann@example.com"
    link = re.search(r"http\S+", mail.get_content())[0]
    assert link.startswith(f"{server.url}{RESET}key/")

    ann = Http(server)
    form = ann.get(link.removeprefix(server.url)).url.removeprefix(server.url)
    submit(ann, form, password1="a new password", password2="a new password")
    submit(ann, "/accounts/login/", login="ann", password="a new password")
    assert "elsewhere" not in ann.get("/", headers={"Daphne-Root-Path": "//elsewhere"}).text


@pytest.mark.parametrize(
    ("given", "wanted", "without", "delivered"),
    [
        (SMTP_PASSWORD, SMTP_PASSWORD, ["PLAIN"], 1),
        ("a%2Fb%25", "a/b%", [], 1),
        ("wröng", SMTP_PASSWORD, [], 0),
    ],
)
def test_logging_in_to_the_mail_server(
    db, client, settings, caplog, given, wanted, without, delivered
):
    make_account(email="ann@example.com")
    with smtp_server(wanted, without) as (port, inbox):
        send_through(settings, port, given)
        assert client.post(RESET, {"email": "ann@example.com"}).status_code == 302
        outbox.send_due()
    assert len(inbox) == delivered
    assert ("Check EMAIL_URL" in caplog.text) == (not delivered)


@pytest.mark.parametrize(
    ("chosen", "origin"),
    [
        ({"SITE_URL": "https://fish.example:8443"}, "https://fish.example:8443"),
        (
            {"CSRF_TRUSTED_ORIGINS": ["https://*.a.example", "https://b.example"]},
            "https://b.example",
        ),
        ({"ALLOWED_HOSTS": ["localhost", ".example.org"], "HTTPS": True}, "https://example.org"),
        ({"ALLOWED_HOSTS": [".example.org"], "PROXY_COUNT": 1}, "http://example.org"),
        ({"ALLOWED_HOSTS": [".example.org"]}, "http://example.org:8000"),
        ({}, "http://192.168.1.5:8000"),
    ],
)
def test_links_follow_the_settings(db, client, settings, mailoutbox, chosen, origin):
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if "nearby" not in name]
    for name, value in ({"ALLOWED_HOSTS": ["*"]} | chosen).items():
        setattr(settings, name, value)
    make_account(email="ann@example.com")
    client.post(
        RESET,
        {"email": "ann@example.com"},
        headers={"Host": "other.example.org:81"},
        SERVER_NAME="192.168.1.5",
        SERVER_PORT="8000",
    )
    assert f"\n{origin}{RESET}key/" in mailoutbox[0].body


def test_a_bad_setting_is_named_and_its_password_is_not():
    with pytest.raises(ImproperlyConfigured, match="EMAIL_URL") as refusal:
        email_settings("smtp://fish:hunter2")
    assert "hunter2" not in str(refusal.value)
    for url in ("fish.example.org", "https://fish.example.org/fish"):
        with pytest.raises(ImproperlyConfigured, match="FISH_SITE_URL"):
            site_url(url)
    assert site_url("https://fish.example.org/") == "https://fish.example.org"
