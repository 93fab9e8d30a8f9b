"""Every route, tried by every kind of caller. The table is routes.txt."""

import re
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve

from games.coaching import reviews
from games.models import Table
from tests.access.world import CALLERS, ROUTES, World, undone
from tests.sharing.helpers import may_be_framed

REDIRECTS = {"/accounts/login/": "login", "/accounts/signup/": "signup"}


def every_route(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern).removeprefix("^")
        if isinstance(each, URLResolver):
            yield from every_route(each.url_patterns, route)
        else:
            yield route


def test_no_route_is_missing_from_the_table():
    paths = (urlsplit(re.sub(r"{\w+}", "1", route.path)).path for route in ROUTES)
    outside_admin = {route for route in every_route() if not route.startswith("admin/")}
    assert outside_admin - {resolve(path).route for path in paths} == set()


def answer_in(response):
    leads_to = urlsplit(response.get("Location", "")).path
    return REDIRECTS.get(leads_to, str(response.status_code))


@pytest.mark.django_db
def test_each_caller_gets_the_answer_in_the_table_and_a_refusal_changes_nothing(monkeypatch):
    # On a slow machine the host would be replaced for being away, part-way through.
    monkeypatch.setattr("games.tables.setup.hosts.PATIENCE", timedelta(days=1))
    world = World()
    browsers = {caller: world.browser(caller) for caller in CALLERS}
    world.ban()
    reviews.review_of(world.tables["finished"].id)
    seqs = dict(Table.objects.values_list("pk", "seq"))
    wrong = []
    for route in ROUTES:
        for caller, expected in zip(CALLERS, route.answers, strict=True):
            with undone(browsers[caller]):
                response = world.send(browsers[caller], route)
                if response.status_code >= 400:
                    assert dict(Table.objects.values_list("pk", "seq")) == seqs, (route, caller)
            if may_be_framed(response) != route.path.startswith("/embed/"):
                wrong.append(f"{route.method} {route.path} as {caller}: framing")
            if answer_in(response) != expected:
                wrong.append(f"{route.method} {route.path} as {caller}: {answer_in(response)}")
    assert wrong == []


@pytest.mark.django_db
def test_a_banned_player_s_token_opens_nothing_and_anyone_s_opens_no_account_page():
    world = World()
    program = Client(headers={"Authorization": f"Bearer {world.banned_token}"})
    for route in ROUTES:
        if route.answers[0] == "login":
            assert answer_in(world.send(program, route)) == "login", route
    world.ban()
    for route in ROUTES:
        if route.path.startswith("/api/v1/") and "nothing" not in route.path:
            assert world.send(program, route).status_code == 401, route


@pytest.mark.django_db
def test_no_player_gets_into_any_page_of_the_admin():
    world = World()
    browsers = [world.browser(caller) for caller in CALLERS]
    world.ban()
    routes = [route for route in every_route() if route.startswith("admin/") and "(" not in route]
    assert len(routes) > 20
    for route in set(routes) - {"admin/login/"}:
        for browser in browsers:
            response = browser.get("/" + re.sub(r"<.*?>", "1", route))
            assert urlsplit(response.url).path in ("/admin/", "/admin/login/"), route
