"""Choosing a move: nothing by accident, and nothing lost while others play."""

import re

import pytest
from playwright.sync_api import expect

from games import engine
from games.models import Action
from games.tables.state import loading
from tests.browser.playing import Player, TouchPlayer, a_miss, play, table_at, team_table
from tests.factories import make_move, make_users, started_table
from tests.harness.browser import assert_accessible
from tests.harness.waiting import wait_until


@pytest.fixture
def users(server):
    return make_users("ann", "ben", "cat", "dan", "eve", "fay")


def last_action():
    return Action.objects.latest("pk").data


def test_an_ask_takes_three_taps_with_nothing_chosen_for_you(new_page, users):
    table = team_table(users, "russian-fish")
    ann = TouchPlayer(new_page(users[0], phone=True), table)
    expect(ann.page.locator('.board [aria-pressed="true"]')).to_have_count(0)
    expect(ann.page.locator(".banner")).to_contain_text("Tap a set")
    assert_accessible(ann.page)
    tip = ann.page.locator(".banner").bounding_box()
    assert tip["y"] + tip["height"] <= ann.seat(0).bounding_box()["y"]

    ann.press(ann.button("Low diamonds: you hold none"))
    ann.press(ann.button("2 of diamonds"))
    expect(ann.dock.locator(".choice")).to_have_text([re.compile(n) for n in ("ben", "dan", "fay")])
    assert_accessible(ann.page)
    assert not Action.objects.exists()
    ann.press(ann.dock.get_by_role("button", name="Ask ben for the 2 of diamonds"))
    expect(ann.log.first).to_have_text("You asked ben for the 2 of diamonds and got it.")

    # The same by the board's own cards and seats, the player first, and as a bluff.
    ann.press(ann.button("Choose dan"))
    ann.press(ann.held("low-clubs"))
    assert_accessible(ann.page)
    ann.press(ann.button("3 of clubs, yours: a bluff"))
    expect(ann.prompt).to_contain_text("dan")
    wait_until(lambda: Action.objects.count() == 2)
    assert last_action() == {"seat": 0, "type": "ask", "target": 3, "card": "3C"}

    ann.page.reload()
    expect(ann.page.locator(".hand")).to_be_visible()
    expect(ann.page.get_by_text("Tap a set")).to_have_count(0)


def test_only_what_the_rules_allow_is_offered_and_a_double_tap_sends_nothing(new_page, users):
    table = team_table(users, "russian-fish", options={"bluff": False})
    for card in table.state.hands[1]:
        table = make_move(table, engine.Ask(0, 1, card=card))
    legal = engine.legal_moves(engine.view_of(table.state, 0))
    ann = Player(new_page(users[0], phone=True), table)
    group = table.rules.deck.groups[table.rules.deck.group_of[legal.wanted[0]]]
    ann.button("Back to the sets").click()
    ann.choice(f"group-{group.id}").click()
    assert set(group.cards) - set(legal.wanted)
    for card in group.cards:
        assert ann.choice(f"card-{card}").is_enabled() == (card in legal.wanted)

    ann.choice(f"card-{legal.wanted[0]}").dblclick()

    offered = ann.dock.locator(".choice").evaluate_all("(all) => all.map((b) => b.dataset.key)")
    assert offered == ["seat-3", "seat-5"]
    assert loading.load(table.id).moves == table.moves


def test_a_claim_is_filled_in_shown_whole_cancellable_and_then_revealed(new_page, users):
    table = team_table(users, "russian-fish")
    ann = Player(new_page(users[0], phone=True), table)
    ann.button("Claim").click()
    expect(ann.sheet.get_by_role("timer")).to_have_text(re.compile(r"^(5:\d\d|6:00)$"))
    assert loading.load(table.id).extended
    assert_accessible(ann.page)

    ann.button("High clubs: you hold 2", ann.sheet).click()
    expect(ann.sheet.get_by_text("You have it")).to_have_count(2)
    expect(ann.sheet.locator("input:checked")).to_have_count(0)
    expect(ann.button("Check")).to_be_disabled()
    assert_accessible(ann.page)
    ann.button("Back", ann.sheet).click()
    ann.button("Close", ann.sheet).click()
    expect(ann.button("Claim")).to_be_focused()

    named = {"9C": 0, "TC": 0, "JC": 2, "QC": 2, "KC": 4, "AC": 4}
    ann.draft_claim(engine.Claim.of(0, named), table.rules)
    ann.button("Check").dblclick()
    rows = ann.sheet.locator("#claim-body").get_by_role("listitem")
    expect(rows).to_contain_text(["You have", "cat has", "eve has"])
    expect(rows.last.get_by_role("img", name="ace of clubs")).to_be_visible()
    assert not Action.objects.exists()
    ann.button("Claim it").click()

    expect(ann.sheet).to_contain_text("Wrong! Blue team scores.")
    expect(rows.last).to_contain_text("ben had it You said eve")
    assert last_action()["holders"] == named
    assert_accessible(ann.page)
    ann.button("Carry on").click()
    expect(ann.page.locator(".holding.is-wrong")).to_have_count(4)
    assert_accessible(ann.page)


def test_a_claim_out_of_turn_survives_the_moves_of_others(new_page, users):
    table = team_table(users, "canadian-fish")
    ann, ben = (Player(new_page(user), table) for user in users[:2])
    named = {"9C": 3, "TC": 3, "JC": 5, "QC": 1, "KC": 1, "AC": 1}
    ben.draft_claim(engine.Claim.of(1, named), table.rules)

    ann.make(engine.Ask(0, 1, card="AC"), table.rules)

    expect(ben.sheet).to_contain_text("Your high clubs have changed")
    expect(ben.sheet).to_contain_text("Meanwhile: ann asked you for the ace of clubs")
    expect(ben.sheet.locator("input:checked")).to_have_count(3)
    expect(ben.button("Check")).to_be_disabled()
    ben.sheet.locator('[data-key="AC-3"]').check()
    ben.button("Check").click()
    ann.make(engine.Ask(0, 3, card="QC"), table.rules)
    expect(ben.sheet).to_contain_text("ann asked dan")
    ben.button("Claim it").click()
    expect(ben.sheet).to_contain_text("Wrong! Orange team scores.")
    assert last_action()["holders"] == named | {"AC": 3}


def test_a_claim_outlasts_closing_and_gets_its_minute_when_the_turn_comes(new_page, users):
    table = team_table(users, "canadian-fish", options={"bluff": True})
    ann, ben = Player(new_page(users[0]), table), Player(new_page(users[1], phone=True), table)
    named = {"9C": 3, "TC": 3, "JC": 5, "QC": 1, "KC": 1, "AC": 1}
    ben.draft_claim(engine.Claim.of(1, named), table.rules)
    ben.button("Close", ben.sheet).click()
    ben.button("Moves").click()
    ann.make(engine.Ask(0, 1, card="AC"), table.rules)
    expect(ben.log.first).to_contain_text("ace of clubs")

    ben.button("Claim", ben.dock).click()
    expect(ben.sheet.locator("input:checked")).to_have_count(3)
    expect(ben.sheet).to_contain_text("Your high clubs have changed")
    expect(ben.sheet).not_to_contain_text("your turn")

    ann.wait_for(table := loading.load(table.id))
    ann.make(a_miss(table.state, target=1), table.rules)
    expect(ben.sheet).to_contain_text("It’s your turn. You have an extra minute")
    expect(ben.sheet.get_by_role("timer")).to_have_text(re.compile(r"^(5:\d\d|6:00)$"))
    expect(ben.sheet.locator("input:checked")).to_have_count(3)
    table = loading.load(table.id)
    assert table.extended
    assert_accessible(ben.page)

    # Any other sheet hides the dock too.
    ann.open_settings()
    ben.button("Close", ben.sheet).click()
    ben.make(a_miss(table.state, target=0), table.rules)
    expect(ann.sheet).to_contain_text("It’s your turn.")


def test_an_ask_that_crosses_with_a_claim_is_told_and_keeps_its_card(new_page, users):
    table = team_table(users, "canadian-fish")
    ann, ben = (Player(new_page(user), table) for user in users[:2])
    ann.page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
            if (JSON.parse(text).type !== "action") return send.call(this, text);
            window.release = () => (WebSocket.prototype.send = send).call(this, text);
        };
    }""")
    hearts = table.rules.deck.groups["low-hearts"].cards
    ben.draft_claim(engine.Claim.of(1, dict.fromkeys(hearts, 3)), table.rules)
    ben.button("Check").click()
    ann.make(engine.Ask(0, 1, card="AC"), table.rules)
    ben.button("Claim it").click()
    expect(ann.log.first).to_contain_text("ben claimed")

    ann.page.evaluate("release()")

    expect(ann.page.locator("#warnings")).to_contain_text("so it was not made")
    expect(ann.prompt).to_have_text("Who has the ace of clubs?")
    ann.choice("seat-1").click()
    expect(ann.log.first).to_have_text("You asked ben for the ace of clubs and got it.")


def test_a_player_whose_claim_empties_their_hand_passes(new_page, users):
    table = team_table(users, "russian-fish")
    ann = Player(new_page(users[0], phone=True), table)
    for group in ("low-clubs", "high-clubs"):
        cards = table.rules.deck.groups[group].cards
        ann.make(engine.Claim.of(0, dict.fromkeys(cards, 2)), table.rules)
    expect(ann.prompt).to_contain_text("You have no cards")
    expect(ann.dock.get_by_role("button")).to_contain_text(["cat", "eve"])

    ann.make(engine.Pass(0, 4), table.rules)

    expect(ann.log.first).to_have_text("You passed the turn to eve.")


def test_the_log_keeps_what_a_reload_would_bring_and_no_more(new_page, users):
    page = new_page(users[0])
    for history, asks in (("recent", 3), ("last", 1)):
        table = started_table([users[0], "easy"], history=history, pace="instant")
        ann = Player(page, table)
        ann.wait_for(play({0: ann}, moves=3))
        expect(ann.log).to_have_count(asks)
        kept = ann.log.all_text_contents()

        page.reload()

        expect(ann.log).to_have_text(kept)


def test_a_game_that_is_going_nowhere_says_so(new_page, users):
    def two_after_the_warning(_, left):
        return left == engine.STALL_LIMIT - engine.STALL_WARNING - 2

    table = table_at(
        users, "russian-fish", two_after_the_warning, choose=lambda state, _: a_miss(state)
    )
    visitor = Player(new_page(phone=True), table)
    expect(visitor.page.locator("[data-note=stall]")).to_contain_text("the game ends in 48 asks")
    assert_accessible(visitor.page)
