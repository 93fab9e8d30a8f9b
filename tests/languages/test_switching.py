"""The switch: where it leads, and where the choice is kept."""

import io
import json
import re
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from django.core.cache import cache
from django.db import OperationalError
from django.test import Client, RequestFactory
from django.utils import translation

from accounts import lifecycle
from accounts.exports import zipped_export
from fishsite.ops import errors
from games.offline.copies import copies_in
from tests.accounts.helpers import PASSWORD, client_of, make_account
from tests.factories import finished_table, make_users, waiting_table
from tests.harness.pseudo import LANGUAGE, pseudo

pytestmark = pytest.mark.django_db


def language_in(response):
    return BeautifulSoup(response.text, "html.parser").html["lang"]


def switch(client, page, language, **headers):
    """As a browser with no JavaScript would."""
    form = BeautifulSoup(page.text, "html.parser").select_one("form.languages")
    assert form.select_one(f"button[name=language][value={language}]")
    fields = {field["name"]: field["value"] for field in form.select("input")}
    return client.post(form["action"], fields | {"language": language}, headers=headers)


@pytest.mark.parametrize(
    ("asked", "answered"),
    [("es-MX", "es"), ("fr-CA,en;q=0.8", "fr"), ("de,fr;q=0.5", "fr"), ("en-US,es;q=0.9", "en-gb")],
)
def test_the_language_comes_from_the_browser(client, asked, answered):
    page = client.get("/contact/", headers={"Accept-Language": asked})
    assert language_in(page) == page["Content-Language"] == answered
    assert {"Accept-Language", "Cookie"} <= set(page["Vary"].split(", "))


@pytest.mark.parametrize("path", ["/replays/?result=loss", "/nowhere/"])
def test_a_choice_leads_back_to_the_page_and_outweighs_the_browser(path):
    browser = Client(enforce_csrf_checks=True, headers={"Accept-Language": "fr"})
    answer = switch(browser, browser.get(path), "es", Origin="http://here", Host="here")
    assert answer.url == path
    assert answer.cookies["django_language"]["max-age"] == 365 * 24 * 3600
    assert language_in(browser.get(path)) == "es"


def test_a_choice_follows_the_account_and_is_exported():
    ann = make_account("ann")
    phone, tablet = client_of(ann), client_of(ann)
    switch(phone, phone.get("/contact/"), "fr")
    tablet.post("/accounts/preferences/", {"theme": "dark"})
    assert language_in(tablet.get("/contact/")) == language_in(tablet.get("/nowhere/")) == "fr"
    assert tablet.get("/api/v1/variants/")["Content-Language"] == "en-gb"
    ann.refresh_from_db()
    export = ZipFile(io.BytesIO(b"".join(zipped_export(ann))))
    saved = json.loads(export.read("account.json"))["preferences"]
    assert saved == {"language": "fr", "theme": "dark"}


def test_a_visitor_s_choice_joins_an_account_that_has_none():
    ann = make_account("ann")
    for chosen in ("es", "fr"):
        browser = Client()
        browser.post("/languages/", {"language": chosen})
        browser.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
        assert language_in(browser.get("/accounts/")) == "es"
    assert language_in(client_of(ann).get("/contact/")) == "es"


@pytest.mark.usefixtures("pseudo_locale")
def test_each_account_at_one_address_gets_mail_in_its_own_language(mailoutbox):
    for name, language in {"ann": LANGUAGE, "ben": "en-gb"}.items():
        user = make_account(name)
        lifecycle.change_email(user, "family@example.com")
        client_of(user).post("/languages/", {"language": language})
    asker = Client(headers={"Accept-Language": "fr"})
    asker.post("/accounts/password/reset/", {"email": "family@example.com"})
    assert {mail.subject for mail in mailoutbox} == {
        f"{pseudo('A new')} Fish {pseudo('password for')} ann",
        "A new Fish password for ben",
    }


def test_an_error_page_is_in_its_reader_s_language_and_can_be_switched(monkeypatch):
    def away(*_):
        raise OperationalError

    with translation.override("es"):  # Left over from another request.
        busy = errors.overloaded(RequestFactory().get("/", headers={"Accept-Language": "fr"}))
    assert language_in(busy) == "fr"
    browser = client_of(make_account("ann"))
    monkeypatch.setattr("accounts.session_store.SessionStore.load", away)
    answer = switch(browser, busy, "es", Referer="http://testserver/lobby/")
    assert answer.url == "http://testserver/lobby/"
    browser.raise_request_exception = False
    again = browser.get(answer.url)
    assert (again.status_code, language_in(again)) == (503, "es")


@pytest.mark.parametrize(
    "path", ["/rules/go-fish/", "/replays/", "/lobby/", "/offline/copies.json"]
)
def test_what_is_kept_for_one_language_is_not_shown_in_another(client, path):
    def read(language):
        page = client.get(path, {"language": language}, headers={"Accept-Language": language})
        return re.sub(r'"\w{64}"|"now": \d+', "", page.text)

    people = make_users("ann", "ben")
    finished_table(people)
    waiting_table([*people, None])
    copies_in.cache_clear()
    spanish = read("es")
    cache.clear()
    copies_in.cache_clear()
    read("fr")
    assert read("es") == spanish


def test_bad_choices_change_nothing(client):
    for status, fields, headers in [
        (400, {"language": "tlh"}, {}),
        (400, {}, {}),
        (403, {"language": "es"}, {"Origin": "https://elsewhere.example"}),
        (403, {"language": "es"}, {"Origin": "null"}),
    ]:
        assert client.post("/languages/", fields, headers=headers).status_code == status
        assert not client.cookies
    for back in ("https://elsewhere.example/", "//elsewhere.example/", "javascript:0", ""):
        assert client.post("/languages/", {"language": "es", "back": back}).url == "/"
