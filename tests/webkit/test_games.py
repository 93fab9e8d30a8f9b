"""A team game and a children's game, from the deal to the result, in WebKit."""

from random import Random

import pytest

from games import engine
from games.little.tables import open_table
from games.models import Action, MadeBy
from games.tables import commands
from games.tables.setup import starting
from games.tables.state import loading
from tests.browser.playing import settled
from tests.browser.test_table_look import MISFITS
from tests.browser.test_whole_games import collect_a_set
from tests.factories import started_table
from tests.harness.browser import PHONE

# Selenium's own class for WebKitGTK calls what Selenium has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")

SLIDES_SIDEWAYS = """const sheet = document.querySelector("dialog[open]");
return sheet.scrollWidth > sheet.clientWidth && getComputedStyle(sheet).overflowX !== "hidden";"""
POINTED_AT = "button > .sign--point"


def make(phone, action, rules):
    def tap(key, within="#dock"):
        phone.tap(f'{within} [data-key="{key}"]')

    match action:
        case engine.Ask():
            if not phone.place_of(f'#dock [data-key="card-{action.card}"]'):
                if phone.place_of("#back-button"):  # The last ask's set is still open.
                    phone.tap("#back-button")
                tap(f"group-{rules.deck.group_of[action.card]}")
            tap(f"card-{action.card}")
            tap(f"seat-{action.target}")
        case engine.Pass():
            tap(f"seat-{action.target}")
        case engine.Claim():
            group = rules.deck.group_of[action.holders[0][0]]
            named = [f"{card}-{seat}" for card, seat in action.holders if seat != action.seat]
            phone.tap("#claim-button")
            for key in (f"group-{group}", *named, "check", "send", "done"):
                tap(key, "#claim-sheet")


def assert_fits(phone):
    for width, height in ((844, 390), PHONE.values()):
        phone.resize(width, height)
        phone.wait_for("#dock")
        assert phone.run(f"return ({MISFITS})()") == [], width


def test_russian_fish_with_the_log_open(phone, ann):
    table = started_table([ann, *["easy"] * 5], "russian-fish", pace="instant")
    phone.open(f"/tables/{table.id}/", ann)
    phone.wait_for('#connection[data-state="live"]')
    phone.tap("#sound-button")
    phone.wait_for("#dock.is-acting")
    assert_fits(phone)
    phone.tap("#log-button")
    assert_fits(phone)

    while table.playing:
        phone.wait_for(f'#dock.is-acting[data-moves="{table.moves}"]')
        make(phone, collect_a_set(table.state, Random(1)), table.rules)
        table = settled(table.id, [0], after=table.moves)

    phone.wait_for("#result-sheet .result-team")
    assert not phone.run(SLIDES_SIDEWAYS)
    made = Action.objects.filter(table=table.id, made_by=MadeBy.PERSON)
    assert {"ask", "claim"} <= {action.data["type"] for action in made}


def test_a_child_follows_the_pointing_hand_to_the_end(phone, ann):
    table = open_table(ann)
    commands.perform(table.id, ann.pk, "pace", {"pace": "instant"})
    phone.open(f"/tables/{table.id}/pictures/", ann)
    phone.wait_for("[data-state=live]")
    phone.tap("#sound-button")
    phone.tap(POINTED_AT)
    phone.wait_for("#start")
    table = commands.perform(table.id, ann.pk, "fill", {"level": "easy"})
    starting.begin(table.id, engine.shuffled_deal(table.rules, Random(1), 0))
    phone.run("dispatchEvent(new Event('online'))")  # Or it would hear at the next heartbeat.

    while phone.wait_for(f"#table {POINTED_AT}, #again") and not phone.place_of("#again"):
        phone.tap(POINTED_AT)

    assert loading.load(table.id).result["ending"] == "complete"
    phone.wait_for("#podium li")
