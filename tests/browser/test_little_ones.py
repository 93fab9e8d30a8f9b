"""The picture table, played as a child plays it: by following the pointing hand."""

import re
from itertools import pairwise
from random import Random

import pytest
from playwright.sync_api import expect

from games import engine
from games.models import Table
from games.tables import commands
from games.tables.setup import starting
from games.tables.state import loading
from tests.factories import make_users, started_table
from tests.harness.browser import assert_accessible, assert_no_sideways_scroll
from tests.harness.finger import Finger
from tests.harness.server import serve_after

CREATURES = {
    "2": "fish", "3": "turtle", "4": "penguin", "5": "starfish", "6": "seahorse", "7": "jellyfish",
    "8": "octopus", "9": "snail", "T": "lobster", "J": "seal", "Q": "dolphin", "K": "shark",
    "A": "whale",
}  # fmt: skip
NAMES_A_CARD = re.compile(rf"(?<!go )\b({'|'.join(CREATURES.values())})", re.IGNORECASE)
POINTED_AT = "button:has(> .sign--point:visible), #again:visible"

# As on an iPhone, it is silent until made to speak from a tap, and its voices come late.
# With each line it notes the pictures on the stage.
SPEECH = """
window.heard = [];
let voices = [];
const voice = (name, lang, localService) => ({ name, voiceURI: name, lang, localService, default: false });
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => voices,
  cancel() {},
  speak(line) {
    if (window.event?.type === "click" && !voices.length) {
      voices = [voice("French", "fr-FR", true), voice("Far", "en-US", false), voice("Near", "en_GB", true)];
    }
    if (!voices.length) return setTimeout(line.onerror);
    const stage = [...document.querySelectorAll("#stage use")].map((use) => use.href.baseVal.split("#")[1]);
    heard.push({ text: line.text, voice: line.voice?.name, lang: line.lang, stage });
    line.onstart();
    setTimeout(line.onend);
  },
} });
"""  # noqa: E501
NO_SPEECH = "delete window.speechSynthesis; delete window.SpeechSynthesisUtterance"
SEEDED_BOTS = """
import itertools, random
from games.tables.play import thinking
seeds = itertools.count()
thinking.Random = lambda _: random.Random(next(seeds))
"""


@pytest.fixture
def server(make_server):
    return make_server(command=serve_after(SEEDED_BOTS)).start()


def pass_the_gate(page, slip=0):
    page.click("#gate-button")
    one, other = map(int, re.findall(r"\d", page.inner_text("#gate-sum")))
    page.fill("#gate-answer", str(one * other + slip))
    page.press("#gate-answer", "Enter")


def deal_with_a_lucky_catch(rules):
    """Seat 0's first ask, of seat 1, is a miss that the pond makes good. So no bot moves yet."""
    for seed in range(100):
        deal = engine.shuffled_deal(rules, Random(seed), 0)
        state, _ = engine.start(rules, deal)
        mine, theirs = ({card[0] for card in hand} for hand in state.hands[:2])
        if (rank := state.pond[0][0]) in mine - theirs and len(mine) > 1:
            return deal, rank
    raise AssertionError


def public_lines(events):
    """Each sentence that may name a card, with the pictures that go with it."""
    names, faces = ("Cat", "Coral", "Gill"), ("face-cat", "bot-Coral", "bot-Gill")
    for event in events:
        if isinstance(event, engine.Asked):
            creature = CREATURES[event.wanted]
            article = "an" if creature == "octopus" else "a"
            stage = [faces[event.seat], f"picture-{event.wanted}", "picture-question"]
            text = f"{names[event.target]}, do you have {article} {creature}?"
            yield text, [*stage, faces[event.target]]
        elif isinstance(event, engine.Booked):
            creature = CREATURES[event.group]
            plural = {"h": "", "s": "es"}.get(creature[-1], "s")
            yield f"Two {creature}{plural}!", [faces[event.seat], *[f"picture-{event.group}"] * 2]


def test_a_child_plays_to_the_end_and_again_by_pictures_and_hears_it_all(new_page):
    page = new_page(phone=True)
    page.add_init_script(SPEECH)
    page.goto("/")
    page.get_by_role("button", name="Little ones").dblclick()
    page.wait_for_selector("[data-state=live]")
    page.locator(POINTED_AT).click()
    expect(page.locator("#start")).to_be_visible()
    assert [line["text"] for line in page.evaluate("heard")] == [
        "Who will you be? Tap a face.",
        "Hello, Cat! Tap the big button to play.",
    ]
    row = Table.objects.get()
    commands.perform(row.id, row.host_id, "pace", {"pace": "instant"})
    table = commands.perform(row.id, row.host_id, "fill", {"level": "easy"})
    deal, rank = deal_with_a_lucky_catch(table.rules)
    starting.begin(table.id, deal)
    page.evaluate("dispatchEvent(new Event('online'))")  # Or it would hear at the next heartbeat.

    # Nothing that a child can reach leaves the game.
    expect(page.locator("#table")).to_have_attribute("data-next", "card")
    assert_accessible(page)
    assert_no_sideways_scroll(page)
    assert page.locator("a[href]:not([href^='#']):visible, form:visible").count() == 0
    pass_the_gate(page, slip=1)
    expect(page.locator("dialog[open]")).to_have_count(0)
    Finger(page).tap(page.locator("#gate-button"), times=3)
    expect(page.locator("#grown-ups")).to_be_hidden()
    page.keyboard.press("Escape")
    page.go_back()
    assert page.url.endswith(f"/tables/{table.id}/pictures/")

    # The card stays in the pond through a reload.
    page.click(f"#hand button:has([data-rank='{rank}'])")
    page.click("#rivals [data-seat='1']")
    expect(page.locator("#pond")).to_be_enabled()
    page.reload()
    expect(page.locator("#pond")).to_be_enabled()
    expect(page.locator(f"#hand [data-rank='{rank}']")).to_have_count(1)

    while (control := page.locator(POINTED_AT).first).get_attribute("id") != "again":
        control.click()
    assert_accessible(page)

    table, heard = loading.load(table.id), page.evaluate("heard")
    assert table.result["ending"] == "complete"
    assert not table.seats[0].resigned
    said = [line["text"] for line in heard]
    assert said[:2] == ["Tap the pond!", "A lucky catch!"]
    assert {(line["voice"], line["lang"]) for line in heard[1:]} == {("Near", "en-GB")}
    assert {"Your turn! Tap a card.", "It’s Coral’s turn.", "It’s Gill’s turn."} <= set(said)
    # A card is named only as the rules show it, in order, and with its pictures on the stage.
    named = [(line["text"], line["stage"]) for line in heard if NAMES_A_CARD.search(line["text"])]
    public = list(public_lines(table.events))
    still_to_come = iter(public)
    assert all(line in still_to_come for line in named)
    # A slow machine may skip a bot's move to catch up, but never the child's own.
    own = [line for line in public if "?" in line[0] and line[1][0] == "face-cat"]
    assert [line for line in named if line in own] == own[1:]
    for question, answer in pairwise(said):
        if "do you have" in question:
            assert answer in ("Yes! Here you are.", "No. Go fish!", "No, sorry.")
    crowned = page.locator("#podium li:has(.sign--crown)").evaluate_all(
        "rows => rows.map((row) => Number(row.dataset.seat))"
    )
    assert sorted(crowned) == sorted(table.state.winners)
    assert ("Hooray!" in said[-1]) == (0 in crowned)

    page.click("#again")
    expect(page.locator("#table")).to_have_attribute("data-next", "card")
    again = loading.load(Table.objects.get(rematch_of=table.id).id)
    assert page.url.endswith(f"/tables/{again.id}/pictures/")
    assert again.settings == table.settings
    assert again.seats[0].face == "cat"
    assert page.evaluate("heard.at(-1).text") == "Your turn! Tap a card."
    page.click("#sound-button")
    before = page.evaluate("heard.length")
    page.locator(POINTED_AT).first.click()
    expect(page.locator("#caption")).to_have_text("Who will you ask? Tap a face.")
    assert page.evaluate("heard.length") == before


def test_a_parent_joins_with_ordinary_cards_and_only_a_grown_up_resigns(new_page):
    child, parent = new_page(phone=True), new_page(phone=True)
    child.goto("/")
    child.get_by_role("button", name="Little ones").click()
    child.click("[data-key=frog]")
    pass_the_gate(child)
    assert_accessible(child)
    parent.goto(child.input_value("#invitation-link"))
    child.keyboard.press("Escape")
    expect(parent.locator("[data-key=frog]")).to_be_disabled()
    parent.click("[data-key=bear]")
    expect(parent.locator("#waiting")).to_be_visible()

    pass_the_gate(parent)
    loaded = []
    parent.on("request", lambda request: loaded.append(request.url))
    parent.get_by_role("button", name="Use ordinary cards").click()
    expect(parent.locator("#seats [href$='#face-frog']")).to_be_visible()
    child.click("#start")
    expect(child.locator("#hand .picture").first).to_be_visible()
    expect(parent.locator("#play")).to_be_visible()
    assert not [url for url in loaded if "little" in url]
    table = loading.load(Table.objects.get().id)
    assert [seat.face or seat.level for seat in table.seats] == ["frog", "bear", "easy"]

    pass_the_gate(child)
    child.click("#leave-button")
    child.get_by_role("button", name="Yes, resign").click()
    expect(child.get_by_role("button", name="Little ones")).to_be_visible()
    assert loading.load(table.id).seats[0].resigned


def test_any_go_fish_plays_in_pictures_with_no_voice_and_no_tap_on_the_pond(new_page):
    ann, ben = make_users("ann", "ben")
    table = started_table([ann, ben], options={"ask": "card"}, turn_seconds=300, pace="fast")
    asks = engine.legal_asks(engine.view_of(table.state, 0))
    card = next(ask.wanted for ask in asks if ask.wanted in table.state.pond[1:])
    page = new_page(ann, phone=True)
    page.add_init_script(NO_SPEECH)
    page.goto(f"/tables/{table.id}/")
    assert page.evaluate("'speechSynthesis' in window") is False
    page.get_by_role("button", name="Rules and settings").click()
    page.get_by_role("button", name="Use picture cards").click()
    page.locator(POINTED_AT).click()
    expect(page.locator("#table")).to_have_attribute("data-next", "card")
    for key in (f"rank-{card[0]}", f"suit-{card[1]}", "seat-1"):
        page.click(f"[data-key={key}]")
    expect(page.locator("#caption")).to_have_text("Let’s wait a moment for ben.")
    expect(page.locator("#hand .picture")).to_have_count(len(table.state.hands[0]) + 1)
    assert loading.load(table.id).events[-2] == engine.Asked(0, 1, card, ())
