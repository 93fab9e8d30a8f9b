"""Under the pseudo-locale, nothing that a table or a replay ever shows or says is in English."""

import re

import pytest
from playwright.sync_api import expect

from games import engine
from games.common.identities import BOT_NAMES
from tests.browser.playing import Player, forgetfully, late_table, play, table_at
from tests.factories import make_users, waiting_table
from tests.harness.pseudo import LANGUAGE, left_behind, pseudo

NAMES = [*BOT_NAMES, "ann", "ben", "Fish", "UTC"]
# Keeps every text that the page ever holds, however briefly, and whether or not it is on show.
LISTEN = """
window.heard = new Set();
const attributeFilter = ["aria-label", "aria-valuetext", "title", "alt", "placeholder"];
function hear(node) {
  if (node.nodeType === Node.TEXT_NODE) {
    const exempt = "script, noscript, [lang][translate=no]"; // Languages name themselves.
    if (!node.parentElement?.closest(exempt)) heard.add(node.data);
    return;
  }
  for (const name of attributeFilter) heard.add(node.getAttribute?.(name) ?? "");
  node.childNodes.forEach(hear);
}
new MutationObserver((changes) => {
  for (const { type, target, addedNodes } of changes) {
    (type === "childList" ? addedNodes : [target]).forEach(hear);
  }
}).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter });
// The browser supplies a list's "and", but knows none in a made-up language.
Intl.ListFormat.prototype.format = (items) => items.join(", ");
"""


@pytest.fixture
def server(pseudo_server):
    return pseudo_server


class Foreigner(Player):
    def button(self, name, within=None):
        return super().button(pseudo(name), within)


def foreign_page(new_page, user, **options):
    page = new_page(user, locale=LANGUAGE, **options)
    page.add_init_script(LISTEN)
    return page


def assert_no_english(page):
    heard = page.evaluate("[...heard]")
    assert len(heard) > 50
    english = [text for text in heard if left_behind(text, NAMES)]
    assert not english, "\n".join(english)


def consult_coach(page):
    page.locator("[data-tab=coach]:visible").first.click()
    page.click(".coach__head button")
    expect(page.locator(".coach__hint .notice")).to_be_visible()
    explain_squares(page)
    page.locator("#panel-close:visible, #panel [data-tab=log]").last.click()


def explain_squares(page):
    for kind in ("is-certain", "is-out"):
        page.locator(f"button.square.{kind}").first.click()
        expect(page.locator(".known__why p").first).to_have_text(re.compile(r"\. \S"))


def switch_between_likely_and_proved(page, table, move):
    url = f"/replays/{table.id}/knowledge/?move={move}&seat=0"
    row, seat = max(
        (
            (row, seat)
            for row in page.request.get(url).json()["rows"]
            for seat in range(table.rules.seats)
        ),
        key=lambda found: abs(found[0]["likely"][found[1]] - found[0]["chances"][found[1]]),
    )
    page.select_option("#known-view", "0")
    if table.rules.ask == "card":
        page.click(".known__groups [data-key=all]")
    likely, proved = (f"{int(row[name][seat] * 100 + 0.5)}%" for name in ("likely", "chances"))
    assert likely != proved
    square = page.locator(f'[data-key="{row["subject"]}@{seat}"]')
    expect(square).to_have_text(likely)
    square.click()
    expect(page.locator(".known__why p").first).to_contain_text(re.compile(f"{proved}.*{likely}"))
    page.locator(".known__switch button").last.click()
    expect(square).to_have_text(proved)


def review(page, table):
    """From the result sheet to the review, a moment's square, and the rest of the replay."""
    expect(page.locator("#result-brief h3")).to_be_visible()
    expect(page.locator("#log .named-card").first).to_be_attached()
    assert_no_english(page)
    page.click("#result-review > a")
    own = page.locator(".player-review").first
    expect(own.locator("summary")).to_be_in_viewport()
    expect(page.locator("#replay-chart button")).to_have_count(2)
    page.locator("#replay-chart button").last.click()
    own.locator(".moment button").first.click()
    expect(page.locator(".known__why")).to_be_visible()
    page.locator("#replay-scrubber").fill("9")
    switch_between_likely_and_proved(page, table, 9)
    explain_squares(page)
    page.click("#replay-tabs [value=moves]")
    page.click("#replay-practise")
    assert_no_english(page)


def near_the_end(state, moves_left):
    return moves_left >= 4 and engine.legal_asks(engine.view_of(state, 0))


def test_the_waiting_room_and_go_fish(new_page):
    ann, ben = make_users("ann", "ben")
    page = foreign_page(new_page, ann, reduced_motion="no-preference")
    room = waiting_table([ann, ben, "easy", None])
    host = Foreigner(page, room)
    page.click("#arrange-button")
    host.button("Cancel", host.sheet).click()
    page.click("#fill-button")
    page.click("#start-button")
    host.button("Start anyway", host.sheet).click()
    expect(host.log.first).to_be_attached()
    host.resign()
    expect(page.locator("#resign-button")).to_have_attribute("hidden", "")
    assert_no_english(page)

    # The last position of this game with a lapse to make, so that the review has a moment.
    table = late_table([ann, "easy"], moves_left=15, pace="instant")
    player = Foreigner(page, table)
    consult_coach(page)
    play({0: player}, choose=forgetfully(player))
    review(page, table)


def test_a_team_game(new_page):
    (ann,) = make_users("ann")
    page = foreign_page(new_page, ann, phone=True)
    table = table_at([ann, *["easy"] * 5], "russian-fish", near_the_end, pace="instant")
    player = Foreigner(page, table)
    consult_coach(page)
    player.choose_wanted(engine.legal_asks(engine.view_of(table.state, 0))[0].card, table.rules)
    for _ in range(2):
        page.keyboard.press("Escape")

    def claim_at_once(state, _random):
        moves = engine.legal_moves(engine.view_of(state, 0))
        if not moves.claim_groups:
            return engine.Pass(0, moves.pass_targets[0])
        cards = state.rules.deck.groups[moves.claim_groups[0]].cards
        holder = {card: seat for seat, hand in enumerate(state.hands) for card in hand}
        return engine.Claim(0, tuple((card, holder[card]) for card in cards))

    play({0: player}, choose=claim_at_once)
    expect(page.locator(".result-team")).to_have_count(2)
    review(page, table)
