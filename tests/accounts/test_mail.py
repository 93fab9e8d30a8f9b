import email
import email.policy
import re
from contextlib import contextmanager

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.exceptions import ImproperlyConfigured

from fishsite.mail_settings import email_settings, site_url
from tests.accounts.helpers import make_account
from tests.harness.clients import Http
from tests.harness.visiting import submit
from tests.harness.waiting import free_port

SMTP_PASSWORD = "pä/ß#?@:魚"
RESET = "/accounts/password/reset/"


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@contextmanager
def smtp_server(password, without=()):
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
        auth_require_tls=False,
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
        for name, value in email_settings(f"smtp://fish:{given}@127.0.0.1:{port}").items():
            setattr(settings, name, value)
        assert client.post(RESET, {"email": "ann@example.com"}).status_code == 302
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
