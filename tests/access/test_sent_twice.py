"""Every form is safe to send twice, and from an old page. The forms are listed in sendings.py."""

import functools
import re
from collections import defaultdict
from contextlib import contextmanager, suppress
from copy import copy, deepcopy
from datetime import UTC, datetime, timedelta
from urllib.parse import quote, urlsplit

import pytest
from django.apps import apps
from django.core import mail
from django.core.cache import cache
from django.db import connection, transaction
from django.urls import resolve
from django.utils.html import strip_tags

from accounts.models import User
from tests.access.scenes import boss
from tests.access.sendings import SENDINGS
from tests.access.world import CALLERS, ROUTES, World
from tests.accounts.helpers import who
from tests.harness.forms import Browser, Form, NoSuchForm

pytestmark = pytest.mark.django_db

#: These only say that someone is there.
PASSING = {"Session", "FormReceipt", "last_login", "seen_at", "present_until"}


@functools.cache
def queries():
    """Compiled once, since the whole database is read hundreds of times."""
    found = {}
    for model in apps.get_models():
        if model.__name__ not in PASSING | {"Permission", "ContentType"}:
            names = [f.attname for f in model._meta.concrete_fields if f.name not in PASSING]
            found[model.__name__] = str(model._base_manager.values_list("pk", *names).query)
    return found


def stored():
    """Every row, by its model and key."""
    rows = {("mail", number): () for number in range(len(mail.outbox))}
    with connection.cursor() as cursor:
        for name, query in queries().items():
            cursor.execute(query)
            rows |= {(name, row[0]): row for row in cursor.fetchall()}
    return rows


def changes(before):
    after = stored()
    return {key for key in before.keys() | after.keys() if before.get(key) != after.get(key)}


@pytest.fixture
def world(monkeypatch, settings):
    monkeypatch.setattr("games.tables.setup.hosts.PATIENCE", timedelta(days=1))
    # Or a link for a new password, made twice, would differ whenever a second ended in between.
    now = datetime.now(UTC).replace(tzinfo=None)
    monkeypatch.setattr("accounts.reset_links.KeyGenerator._now", lambda _: now)
    made = World()
    made.settings = settings
    return made


class Scene:
    def __init__(self, world, sending):
        self.sending, self.world = sending, copy(world)
        users = {name: user and User.objects.get(pk=user.pk) for name, user in world.users.items()}
        self.world.users = users
        self.names = {
            **{name: quote(user.username, safe="") for name, user in users.items() if user},
            **{name: table.id for name, table in world.tables.items()},
            "owner": boss(world).me.pk,
            "member": boss(world, "seat").me.pk,
            **world.in_club,
            **world.rows,
            "token": world.token.pk,
        }
        self.names |= sending.before(self.world) or {}
        self.browser = Browser(self.world.users[sending.who])

    def open(self):
        """The form from a page fetched anew, filled in."""
        sending = self.sending
        page, to = (path.format(**self.names) for path in (sending.page, sending.to))
        response = self.browser.get(page, follow=True)
        if sending.by_script:
            token = str(response.context["csrf_token"])
            form = Form(self.browser, page, to or page, {"csrfmiddlewaretoken": token})
        else:
            form = self.browser.form_in(response, sending.button, to or response.wsgi_request.path)
        typed = {name.format(**self.names): value for name, value in sending.typed.items()}
        return form.typing({name: v(self.world) if callable(v) else v for name, v in typed.items()})


@contextmanager
def scene(world, sending):
    signup = world.settings.SIGNUP
    with transaction.atomic():
        try:
            yield Scene(world, sending)
        finally:
            transaction.set_rollback(True)
            world.settings.SIGNUP = signup
            cache.clear()


def complaints(response):
    errors = re.findall(
        r'(?s)(?:notice--error|field__error)"[^>]*>(.*?)</(?:p|div)>', response.text
    )
    said = [strip_tags(each).strip() for each in errors]
    return [*filter(None, said), *([response.status_code] if response.status_code >= 400 else [])]


def landing(form, response):
    """The page that a browser ends on."""
    return form.browser.get(response.url, follow=True) if response.status_code == 302 else response


def is_the_same(one, other):
    """And not the same button for the next member in a list."""
    names = one.fields.keys() & other.fields.keys() - {"csrfmiddlewaretoken", "seen", "seq"}
    return one.path == other.path and all(one.fields[n] == other.fields[n] for n in names)


def send_twice(at):
    sending, form = at.sending, at.open()
    before, cookies = stored(), deepcopy(at.browser.cookies)
    first = form.send()
    written, person = changes(before), who(at.browser)
    assert complaints(landing(form, first)) == []
    assert bool(written) == sending.stores, written
    if overwritten := written & before.keys():
        assert sending.meanwhile or sending.undoes_nothing, f"What guards {overwritten}?"

    done = stored()
    for jar in (at.browser.cookies, cookies):  # The answer arrived; or it was lost.
        at.browser.cookies = jar
        again = form.send()
        assert changes(done) == set()
        assert again.get("Location") == first.get("Location")
        assert who(at.browser) == person
        assert complaints(landing(form, again)) == []
        done = stored()

    if not sending.repeats and not sending.by_script:
        with suppress(NoSuchForm):  # Back fetches the page anew, and it may not have the form.
            restored, done = at.open(), stored()
            if is_the_same(form, restored):
                restored.send()
            assert changes(done) == set(), "after Back"


def send_from_an_old_page(at):
    form = at.open()
    at.sending.meanwhile(at.world)
    before = stored()
    answer = form.send()
    assert changes(before) == set()
    page = landing(form, answer)
    assert complaints(page) or "site-messages" in page.text, "The sender is not told."
    if typed := [name.format(**at.names) for name in at.sending.typed if name != "password"]:
        kept = at.browser.form_in(page, at.sending.button)
        assert [kept.fields[name] for name in typed] == [form.fields[name] for name in typed]


def try_each(world, sendings, check):
    wrong = []
    for sending in sendings:
        try:
            with scene(world, sending) as at:
                check(at)
        except AssertionError as error:
            wrong.append(f"{sending}: {error}")
    assert not wrong, "\n".join(wrong)


def test_a_form_sent_twice_is_carried_out_once(world):
    try_each(world, SENDINGS, send_twice)


def test_a_form_on_an_old_page_undoes_nothing_and_keeps_what_was_typed(world):
    try_each(world, [each for each in SENDINGS if each.meanwhile], send_from_an_old_page)


def route_of(path):
    return resolve(urlsplit(re.sub(r"{\w+}", "1", path.replace("{key}", "1-1"))).path).route


def test_no_form_is_left_out(world):
    """Neither a POST in routes.txt, nor a button on any of its pages."""
    buttons = defaultdict(set)
    for sending in SENDINGS:
        buttons[route_of(sending.to or sending.page)].add(sending.button)
    pages = [route for route in ROUTES if not route.path.startswith("/api/")]
    missing = {r.path for r in pages if r.method == "POST" and route_of(r.path) not in buttons}
    browsers = {name: Browser(world.users[name]) for name in ("stranger", "spectator", "host")}
    for route in (route for route in pages if route.method == "GET" and "." not in route.path):
        answers = dict(zip(CALLERS, route.answers, strict=True))
        for name in [name for name in browsers if answers[name] == "200"][-2:]:
            response = browsers[name].get(world.path(route))
            is_page = response["Content-Type"].startswith("text/html")
            for form in browsers[name].forms_in(response) if is_page else ():
                known, do = buttons.get(route_of(form.path)), form.fields.get("do")
                if known is None or (do not in (None, "role") and f"do={do}" not in known):
                    missing.add(f"{form.button} on {route.path}")
    assert missing == set()
