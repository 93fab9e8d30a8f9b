"""Every page of routes.txt, in the pseudo-locale. A new route is checked once it is listed."""

from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.template.loader import render_to_string
from django.test import Client
from django.utils import timezone, translation

from accounts import lifecycle
from accounts.names import made_up_names
from games.coaching import reviews
from games.common.identities import BOT_NAMES
from games.engine import VARIANTS
from games.guide.examples import EXAMPLES
from games.guide.frames import NAMES
from games.models import Figures
from tests.access.world import CALLERS, ROUTES, Route, World, undone
from tests.accounts.helpers import make_account
from tests.factories import finished_table
from tests.harness import pseudo

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("pseudo_locale")]

IN_ENGLISH = ("/admin/", "/api/docs/", "/api/schema/")
FORMS = ("/accounts/",)  # These are also sent empty, to show their errors.
SPOKEN = ("alt", "aria-label", "aria-description", "placeholder", "title")
NOT_READ = "script, style, code, [translate=no]"
# What no language changes: the site's name, and the names in examples and in the test's own data.
KEPT = {"Fish", "UTC", "Jo", "Max", "Mia", *BOT_NAMES, *made_up_names("en-gb"), *NAMES}
KEPT |= {name for example in EXAMPLES.values() for name in example.names}
# States that routes.txt has no need of.
MORE = [
    Route([], "GET", path)
    for path in (
        "/nowhere/",
        "/replays/?player=nobody&result=loss&since=2030-01-02&until=2030-01-01",
        "/replays/?result=loss",
        "/replays/?cursor=wrong",
        "/leaderboards/?pool=bots",
        "/players/{spectator}/",
        *(f"/tables/new/?variant={name}" for name in VARIANTS),
        *(f"/rules/{name}/" for name in VARIANTS),
    )
]


def texts_in(html):
    page = BeautifulSoup(html, "html.parser")
    for unread in page.select(NOT_READ):
        unread.extract()
    yield from page.stripped_strings
    yield from (meta["content"] for meta in page.select("meta[name=description]"))
    for element in page.find_all():
        for name, value in element.attrs.items():
            if name in SPOKEN or name.startswith("data-confirm"):
                yield value


def english_in(html, names=()):
    return {text for text in texts_in(html) if pseudo.left_behind(text, {*KEPT, *names})}


class Reader:
    """Gathers the English that it meets, with where it first met each piece."""

    def __init__(self, names=()):
        self.names, self.found = set(names), {}

    def read(self, where, response):
        kind = response.get("Content-Type", "")
        if kind.startswith("text/html"):
            english = english_in(response.text, self.names)
        elif kind == "application/json" and 400 <= response.status_code < 500:
            # A sentence for a program may quote field names, so it need only have been translated.
            english = {detail for detail in [response.json()["detail"]] if detail.isascii()}
        else:
            english = set()
        self.found = dict.fromkeys(english, where) | self.found

    def report(self):
        return "\n".join(f"{where}: {text}" for text, where in self.found.items())


def in_pseudo(client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = pseudo.LANGUAGE
    return client


def fill_the_player_page(world):
    people = [world.users[name] for name in ("host", "seat")]
    gone = make_account("gone")
    finished_table([*people, gone], rated=True)
    finished_table([people[0], "easy"], rated=True)
    lifecycle.delete_account(gone)
    reviews.review_pending(limit=3)
    earlier = Figures.objects.filter(game=world.tables["finished"].id)
    earlier.update(finished_at=timezone.now() - timedelta(days=3))


def callers_for(route):
    """One for each answer. A page also differs for a visitor, a guest and a player."""
    answers = zip(route.answers, CALLERS, strict=False)
    one_each = {answer: caller for answer, caller in answers if caller != "banned"}
    if route.path.startswith("/api/"):
        return sorted(caller for answer, caller in one_each.items() if answer.startswith("4"))
    usual = ("stranger", "guest", "host") if route.answers else ("host",)
    return sorted({*one_each.values(), *usual})


def test_no_page_or_refusal_has_english_left_on_it():
    world = World()
    browsers = {caller: in_pseudo(world.browser(caller)) for caller in CALLERS}
    fill_the_player_page(world)
    world.ban()
    names = [user.username for user in world.users.values() if user]
    reader = Reader([*names, world.token.name, world.token.hint])
    for route in (*ROUTES, *MORE):
        if route.path.startswith(IN_ENGLISH):
            continue
        if route.path.startswith(("/api/", "/embed/", "/previews/")):
            joiner = "&" if "?" in route.path else "?"
            route = route._replace(path=f"{route.path}{joiner}language={pseudo.LANGUAGE}")
        tries = [(route, caller) for caller in callers_for(route)]
        if route.method == "GET" and route.path.startswith(FORMS):
            tries += [(route._replace(method="POST"), caller) for caller in callers_for(route)]
        for request, caller in tries:
            with undone(browsers[caller]):
                response = world.send(browsers[caller], request)
                if not response.streaming:
                    reader.read(f"{request.method} {request.path} as {caller}", response)
    assert not reader.found, reader.report()


def test_no_page_of_an_empty_site_has_english_left_on_it():
    reader, browser = Reader(), in_pseudo(Client())
    for path in (route.path for route in ROUTES if route.method == "GET"):
        if "{" not in path and not path.startswith(("/api/", *IN_ENGLISH)):
            reader.read(path, browser.get(path))
    assert not reader.found, reader.report()


@pytest.mark.parametrize("page", ["400", "403", "403_csrf", "404", "429", "500", "503"])
def test_error_pages_are_translated(page):
    with translation.override(pseudo.LANGUAGE):
        assert english_in(render_to_string(f"{page}.html")) == set()


def test_english_is_found_in_text_and_in_attributes():
    html = f'<p title="Tip">{pseudo.pseudo("Done")} <b>Left</b><input placeholder="Here"> Finn</p>'
    assert english_in(html) == {"Tip", "Left", "Here"}


def test_the_reset_e_mail_is_in_the_language_of_whoever_asked(mailoutbox):
    lifecycle.change_email(make_account("ann"), "ann@example.com")
    in_pseudo(Client()).post("/accounts/password/reset/", {"email": "ann@example.com"})
    (mail,) = mailoutbox
    (link,) = (word for word in mail.body.split() if word.startswith("http"))
    assert pseudo.left_behind(f"{mail.subject} {mail.body}", ["ann", "Fish", link]) == []
