"""Several devices at the picture table, which come and go."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from games import engine
from games.little import tables
from games.models import Table
from games.tables.commands import perform
from games.tables.presence import connections
from games.tables.setup import starting
from games.tables.state import loading
from tests.browser.test_little_ones import POINTED_AT
from tests.factories import make_users, play_on, started_table
from tests.harness.browser import assert_accessible
from tests.harness.server import serve_after

IMPATIENT = """
from datetime import timedelta
from games.tables import clocks
clocks.TIME_TO_COME_BACK = timedelta(seconds=1)
"""
HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def server(make_server):
    """The test's own process makes moves, which the server learns of by its heartbeat."""
    return make_server(command=serve_after(IMPATIENT), FISH_HEARTBEAT_SECONDS=0.5).start()


def test_a_family_plays_on_while_its_devices_come_and_go(new_page):
    (ann,) = make_users("ann")
    table = tables.sit_down(tables.open_table(ann).id, ann.pk, "cat")
    perform(table.id, ann.pk, "settings", {"seats": 2})
    link = f"/tables/{table.id}/"
    cat, frog, gran = new_page(ann, phone=True), new_page(phone=True), new_page(locale="fr")
    cat.goto(link)
    frog.goto(link)
    expect(frog.locator(POINTED_AT)).to_have_attribute("data-key", "dog")
    frog.click("[data-key=frog]")
    expect(frog.locator("#waiting")).to_be_visible()
    gran.goto(link)
    expect(gran.locator("#caption")).to_contain_text("Tu peux regarder")
    expect(gran.locator("#line-up bdi")).to_have_text(["Chat", "Grenouille"])

    # Frog closes the page, and is dealt in with the first turn.
    frog.goto("about:blank")
    expect(cat.locator("#line-up .sign--sleep")).to_be_visible()
    table = loading.load(table.id)
    starting.begin(table.id, engine.shuffled_deal(table.rules, Random(1), 1))
    expect(cat.locator("#caption")).to_have_text("A bot is playing for Frog.")
    expect(cat.locator("#rivals .sign--bot")).to_be_visible()
    expect(gran.locator("#own .onlooker")).to_be_visible()
    assert_accessible(gran)
    frog.clock.install()
    frog.goto(link)
    expect(cat.locator("#rivals :is(.sign--bot, .sign--sleep)")).to_have_count(0)

    # A page in the background keeps its socket, and would keep the others waiting.
    frog.evaluate(HIDE, True)
    frog.clock.fast_forward(21_000)
    expect(cat.locator("#rivals :is(.sign--bot, .sign--sleep)")).to_be_visible()
    frog.evaluate(HIDE, False)
    expect(cat.locator("#rivals :is(.sign--bot, .sign--sleep)")).to_have_count(0)

    # Frog sits out the rematch, and Gran follows it.
    play_on(loading.load(table.id))
    cat.click("#again")
    expect(cat.locator("#line-up bdi")).to_have_text(["Cat", "Frog"])
    expect(cat.locator("#line-up [href$='#face-frog']")).to_be_visible()
    expect(cat.locator("#caption")).to_have_text("Let’s wait a moment for Frog.")
    rematch = Table.objects.get(rematch_of=table.id).id
    expect(gran).to_have_url(f"/tables/{rematch}/pictures/")
    gran.goto("about:blank")
    perform(rematch, ann.pk, "fill", {"level": "easy"})
    play_on(perform(rematch, ann.pk, "start"))
    frog.reload()
    frog.click("#again")
    expect(frog.locator("#caption")).to_have_text("Hello, Frog! Tap the big button to play.")
    frog.click("#start")
    expect(frog.locator("#hand .picture").first).to_be_visible()


def test_a_clock_is_shown(new_page):
    ann, ben = make_users("ann", "ben")
    table = tables.sit_down(started_table([ann, ben], turn_seconds=300).id, ann.pk, "cat")
    page = new_page(ann, phone=True)
    page.goto(f"/tables/{table.id}/pictures/")
    expect(page.locator(".clock:visible")).to_have_text(re.compile(r"[45]:\d\d"))


def test_the_big_button_starts_without_someone_who_is_in_another_game(new_page):
    ann, ben, cleo = make_users("ann", "ben", "cleo")
    table = tables.sit_down(tables.open_table(ann).id, ann.pk, "cat")
    tables.sit_down(table.id, ben.pk, "bear")
    connections.visit(started_table([ben, cleo]).id, ben.pk)
    page = new_page(ann, phone=True)
    page.goto(f"/tables/{table.id}/")
    page.wait_for_selector("[data-state=live]")
    assert loading.load(table.id).seats[1].busy
    page.click("#start")
    expect(page.locator("#hand .picture").first).to_be_visible()
    assert [person.name for person in loading.load(table.id).people] == ["Cat"]
    assert tables.sit_down(table.id, ben.pk, "bear").seat_of(ben.pk)
