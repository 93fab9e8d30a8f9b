"""Several people passing one device round."""

from dataclasses import replace
from random import Random

import pytest
from playwright.sync_api import expect

from games import engine
from games.models import Table
from games.tables import commands
from games.tables.setup import starting
from games.tables.state import loading
from tests.browser.playing import Player
from tests.browser.test_little_ones import POINTED_AT, SEEDED_BOTS, SPEECH
from tests.factories import Companion, make_users, started_table, turn_to, waiting_table
from tests.harness.browser import assert_accessible, assert_no_sideways_scroll
from tests.harness.server import serve_after

# Whenever a face is called for, or a card is to be chosen: whose it is, and what is on show.
WATCH_THE_HAND = """
window.seen = [];
addEventListener("click", ({ target }) => {
  const ranks = (place) => [...document.querySelectorAll(`${place} .picture`)].map((c) => c.dataset.rank);
  const [called, choosing] = [target.closest(".curtain__next"), target.closest(".held")];
  const seat = called?.dataset.key.at(-1) ?? document.querySelector("#own .place")?.dataset.seat;
  if (called || choosing) seen.push({ called: Boolean(called), seat: Number(seat), hand: ranks("#hand"), stage: ranks("#stage") });
}, true);
"""  # noqa: E501


@pytest.fixture
def server(make_server):
    return make_server(command=serve_after(SEEDED_BOTS)).start()


def deal(page, table, first):
    """The pond is in order, so that pairs come quickly."""
    cards = engine.shuffled_deal(table.rules, Random(0), first)
    table = starting.begin(table.id, replace(cards, pond=tuple(sorted(cards.pond))))
    page.evaluate("dispatchEvent(new Event('online'))")  # Or it would hear at the next heartbeat.
    return table


def test_two_children_finish_little_ones_on_one_device_without_reading(new_page):
    page = new_page(phone=True)
    page.add_init_script(SPEECH + WATCH_THE_HAND)
    page.goto("/")
    page.get_by_role("button", name="Little ones").click()
    page.wait_for_selector("[data-state=live]")
    page.locator(POINTED_AT).click()
    page.click(".pick--add")
    page.click("[data-key=pig]")
    page.click(".pick__remove")
    expect(page.locator(".pick__remove")).to_have_count(0)
    page.click(".pick--add")
    page.locator(POINTED_AT).click()
    expect(page.locator("#line-up [data-you]")).to_have_text(["Cat", "Dog"])
    assert_accessible(page)
    row = Table.objects.get()
    commands.perform(row.id, row.host_id, "pace", {"pace": "instant"})
    table = deal(page, commands.perform(row.id, row.host_id, "fill", {"level": "easy"}), first=1)

    expect(page.locator(".curtain__next")).to_have_accessible_name("I’m Dog: show my cards")
    assert page.evaluate("heard.at(-1).text") == "Pass it to Dog. Dog, tap your face!"
    assert_accessible(page)
    assert_no_sideways_scroll(page)
    while (control := page.locator(POINTED_AT).first).get_attribute("id") != "again":
        control.click()

    table = loading.load(table.id)
    assert table.result["ending"] == "complete"
    state, _events = engine.start(table.rules, engine.deal_from_json(Table.objects.get().deal))
    expected, holder, asked = [], None, []
    for data in row.actions.order_by("seq").values_list("data", flat=True):
        action = engine.action_from_json(data)
        if action.seat < 2:
            if action.seat != holder:
                expected.append((True, action.seat, [], asked))
            hand = sorted(card[0] for card in state.hands[action.seat])
            expected.append((False, holder := action.seat, hand, []))
        state, asked = engine.apply(state, action).state, [action.wanted]
    seen = page.evaluate("seen")
    assert [(s["called"], s["seat"], sorted(s["hand"]), s["stage"]) for s in seen] == expected
    assert "You" not in page.evaluate("heard.at(-1).text")

    page.click("#again")
    expect(page.locator("#table")).to_be_visible()
    again = loading.load(Table.objects.get(rematch_of=table.id).id)
    assert [seat.name for seat in again.people] == ["Cat", "Dog"]

    # While it is passed on, all of a table of six are in one row.
    for seat in again.people:
        commands.perform(turn_to(loading.load(again.id), seat.number).id, row.host_id, "leave")
    line_up = [row.host, Companion(), *["easy"] * 4]
    page.goto(f"/tables/{started_table(line_up).id}/pictures/")
    page.locator(POINTED_AT).click()
    expect(page.locator("#rivals .place").nth(5)).to_be_in_viewport(ratio=1)


def test_the_page_keeps_nothing_of_the_last_hand(new_page):
    ann, dad = make_users("ann", "dad")
    table, page = waiting_table([ann, None, dad], turn_seconds=None), new_page(ann, phone=True)
    player = Player(page, table)
    player.button("Add a player on this device").click()
    page.fill("#added-name", "<b>Ben</b>")
    page.press("#added-name", "Enter")
    expect(player.sheet).to_contain_text("Use only letters")
    page.fill("#added-name", "Ben & Bo")
    assert_accessible(page)
    page.press("#added-name", "Enter")
    expect(page.locator("#seats li").nth(1)).to_contain_text("Ben & Boon this device")
    table = deal(page, loading.load(table.id), first=0)

    def secrets_on_show(seat):
        """Cards by their pictures, their names for a screen reader, or the page's own data."""
        text, state = page.content(), loading.load(table.id).state
        names = engine.rules_to_json(table.rules)["cards"]
        forms = {card: (f'"{card}"', names[card]["name"]) for card in state.hands[seat]}
        return [card for card, ways in forms.items() if any(way in text for way in ways)]

    called = page.locator(".curtain__next")
    expect(called).to_contain_text("Pass the device to ann.")
    assert secrets_on_show(0) == secrets_on_show(1) == []
    called.click()
    expect(player.prompt).to_contain_text("Your turn")
    theirs = {card[0] for card in (*table.state.hands[1], table.state.pond[0])}
    wanted = min({card[0] for card in table.state.hands[0]} - theirs)
    player.make(engine.Ask(0, 1, wanted), table.rules)
    expect(player.log.first).to_contain_text("You drew")

    expect(called).to_contain_text("Pass the device to Ben & Bo.")
    expect(page.locator("#ticker")).to_contain_text("ann drew a card.")
    assert secrets_on_show(0) == secrets_on_show(1) == []
    assert_accessible(page)
    assert_no_sideways_scroll(page)
    tab = page.context.new_page()
    tab.goto(page.url)
    page.bring_to_front()
    called.click()
    expect(player.prompt).to_contain_text("Your turn")
    assert sorted(player.hand()) == sorted(table.state.hands[1])
    assert secrets_on_show(0) == []
    expect(tab.locator(".curtain__next")).to_be_visible()

    # Anyone can look at their own cards out of turn, and a reload hides them again.
    player.button("Hide cards").click()
    player.button("I’m ann: show my cards").click()
    expect(page.locator("#curtain")).to_be_hidden()
    assert (len(secrets_on_show(0)), secrets_on_show(1)) == (7, [])
    page.reload()
    expect(called).to_be_visible()
    assert secrets_on_show(0) == secrets_on_show(1) == []

    # Whoever looked during a pause does not keep the device from the player on turn.
    expect(page.locator("#absentees")).to_have_text("Let a bot play for dad")
    player.button("Pause").click()
    expect(page.locator("#absentees")).to_be_empty()
    player.button("I’m ann: show my cards").click()
    expect(page.locator("#curtain")).to_be_hidden()
    player.button("Resume").click()
    expect(called).to_contain_text("Pass the device to Ben & Bo.")
    assert secrets_on_show(0) == secrets_on_show(1) == []
