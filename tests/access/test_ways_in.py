"""Whoever the site lets in, no page promises another way, and every refusal shows a real one."""

import json
import re
from datetime import timedelta
from itertools import product
from urllib.parse import parse_qs, urlsplit

import pytest
from bs4 import BeautifulSoup
from django.test import Client
from django.utils import timezone
from websockets.sync.client import connect

from accounts import invitations, lifecycle
from accounts.guests import GUESTS_PER_ADDRESS
from accounts.models import User
from tests.access.world import CALLERS, ROUTES, World, undone
from tests.accounts.helpers import become_guest, client_of, make_account
from tests.api.helpers import Api, abandoned_game, refusal
from tests.factories import started_table, waiting_table
from tests.harness.clients import Socket, credentials
from tests.harness.forms import Browser
from tests.harness.waiting import PATIENCE

pytestmark = pytest.mark.django_db

OFFERS_AN_ACCOUNT = re.compile(r"\bsign up\b|takes only a name|which is free", re.I)
OFFERS_TO_PLAY_WITHOUT = re.compile(
    r"(don’t|nobody) needs? an account|no sign-up needed|type a name|play as a guest"
    r"|one tap and the cards",
    re.I,
)
LINK = re.compile(r'<a [^>]*href="([^"?#]*)')
# The offline copies are pages of this list, rendered once a process.
PAGES = [route for route in ROUTES if not route.path.startswith(("/api/", "/offline/copies"))]


def read(response):
    """The words of a page, those for chat apps included, and where its links lead."""
    html = response.text  # Not parsed, which would take longer than making the page.
    previews = re.findall(r'<meta [^>]*content="([^"]*)"', html)
    words = re.sub(r"<[^>]*>", "", html).split()
    links, own_links = (set(LINK.findall(part)) for part in (html, html.partition("<main")[2]))
    return " ".join(words + previews), links, own_links


def untruths(response, may_sign_up, may_play):
    """Those of one answer. Whoever may not play has been refused if nobody was made a guest."""
    if urlsplit(response.get("Location", "")).path == "/accounts/signup/" and not may_sign_up:
        yield "it leads to signing up"
    if response.streaming or b"<html" not in response.content:
        return
    words, links, own_links = read(response)
    if not may_sign_up:
        yield from OFFERS_AN_ACCOUNT.findall(words)
        yield from links & {"/accounts/signup/"}
    if not may_play:
        yield from (found[0] for found in OFFERS_TO_PLAY_WITHOUT.finditer(words))
        if "takes no guests" in words and "/accounts/login/" not in own_links:
            yield "it refuses with no link to log in"


def test_every_page_tells_the_truth_under_every_setting(settings, monkeypatch):
    monkeypatch.setattr("games.tables.setup.hosts.PATIENCE", timedelta(days=1))
    world = World()
    world.tables["full"] = waiting_table([world.users["host"], None], rated=True)
    browsers = {caller: world.browser(caller) for caller in ("stranger", "guest")}
    pages = [*PAGES, PAGES[0]._replace(path="/tables/{full}/")]
    # A redirect to log in is the same under every setting.
    tries = [
        (route, caller)
        for route, caller in product(pages, browsers)
        if route.answers[CALLERS.index(caller)] != "login"
    ]
    wrong = set()
    for signup, guests in product(("open", "invitation", "closed"), (True, False)):
        settings.SIGNUP, settings.GUESTS = signup, guests
        for route, caller in tries:
            may_sign_up, may_play = signup == "open", guests or caller == "guest"
            if may_play and (may_sign_up or (route.method == "POST" and caller == "stranger")):
                continue  # There is nothing to be wrong about.
            if caller == "guest" and guests:
                continue  # Someone who is a guest already gets the same offers either way.
            with undone(browsers[caller]):
                response = world.send(browsers[caller], route)
            for untruth in untruths(response, may_sign_up, may_play):
                wrong.add(f"{route.method} {route.path}, {signup}, {guests}, {caller}: {untruth}")
    assert sorted(wrong) == []


def test_an_open_site_and_an_invitation_do_offer_the_ways_in(settings, ann):
    table = waiting_table([ann, None])
    for page in ("/", "/faq/", "/clubs/", f"/tables/{table.id}/"):
        assert len(set(untruths(Client().get(page), may_sign_up=False, may_play=False))) >= 3

    settings.SIGNUP, settings.GUESTS = "invitation", False
    invitation, browser = invitations.invite(ann, 1), Client()
    browser.get("/accounts/signup/", {"invitation": invitation.code})
    assert "/accounts/signup/" in read(browser.get(f"/tables/{table.id}/"))[2]
    invitation.delete()
    assert "/accounts/signup/" not in read(browser.get(f"/tables/{table.id}/"))[1]


def test_a_visitor_who_may_not_play_is_led_to_log_in_from_pages_with_no_form(settings, ann):
    pictures = client_of(ann).post("/little-ones/").url
    game = abandoned_game([ann, "easy"])
    settings.GUESTS = False
    assert "/accounts/login/" in read(Client().get(pictures, follow=True))[2]
    refused = Client().post(f"/replays/{game.id}/play/", {"move": 1, "seat": 0})
    assert refused.url == f"/accounts/login/?next=/replays/{game.id}/"


def test_too_many_guests_are_sent_to_sign_up_only_if_they_can(settings):
    GUESTS_PER_ADDRESS.spend("127.0.0.1", GUESTS_PER_ADDRESS.uses)
    assert "Sign up instead" in Client().post("/play/", {"variant": "go-fish"}).text
    settings.SIGNUP = "closed"
    refused = Client().post("/play/", {"variant": "go-fish"})
    assert (refused.status_code, "Sign up" in refused.text) == (429, False)


def test_logging_in_after_a_refusal_returns_to_the_page_and_not_to_its_button(settings, ann, bob):
    form = Browser().form("/rules/go-fish/", to="/play/")
    settings.GUESTS = False
    link = BeautifulSoup(form.send().text, "html.parser").select_one("main a[href*=login]")
    assert parse_qs(urlsplit(link["href"]).query) == {"next": ["/rules/go-fish/"]}

    form = Browser(ann).form("/players/bob/", "Block")
    del form.browser.cookies["sessionid"]
    assert form.send().url == "/accounts/login/?next=/players/bob/"


def test_a_banned_player_is_told_so_on_pages_and_by_the_api():
    ann = make_account()
    browser, program = client_of(ann), Api(ann)
    lifecycle.ban(ann, timezone.now() + timedelta(days=1))
    for page in ("/", "/friends/", "/faq/"):
        assert "has banned you until" in browser.get(page, follow=True).text
    for client, code in ((browser, "not_signed_in"), (program, "bad_token")):
        for answer in (client.get("/api/v1/queue/"), client.post("/api/v1/tables/")):
            assert refusal(answer) == (401, code)
            assert "has banned you until" in answer.json()["detail"]

    lifecycle.lift_ban(ann)
    assert "banned" not in browser.get("/").text
    assert program.get("queue/").json()["detail"] == "That token is wrong, or no longer works."


def test_a_banned_guest_is_promised_no_return_and_nobody_else_hears_of_a_ban():
    guest = become_guest(browser := Client())
    lifecycle.ban(guest, timezone.now() + timedelta(hours=1))
    assert "A moderator has banned you." in browser.get("/").text

    ann, bob = make_account(), make_account("bob")
    shut_out, deleted = client_of(ann), client_of(bob)
    ann.set_password("a new one")
    ann.save()
    lifecycle.ban(ann)
    lifecycle.delete_account(bob)
    for client in (shut_out, deleted, Client()):
        assert "banned" not in client.get("/").text


@pytest.mark.server_settings(FISH_HEARTBEAT_SECONDS=0.2)
def test_a_banned_player_is_told_so_by_sockets(server, ann, bob):
    table, asleep = started_table([ann, bob]), credentials(ann)
    token = Api(ann).defaults["HTTP_AUTHORIZATION"].split()[1]
    with Socket(server, table.id, ann) as socket:
        socket.until("view")
        User.objects.filter(pk=ann.pk).update(is_active=False)
        assert socket.until("error")["code"] == "banned"
    with Socket(server, table.id, token=token) as socket:
        assert socket.until("error")["detail"] == "A moderator has banned you."
    own = f"ws://127.0.0.1:{server.port}/ws/me/"
    with connect(own, additional_headers=asleep, proxy=None) as woken:
        assert json.loads(woken.recv(PATIENCE))["code"] == "banned"
