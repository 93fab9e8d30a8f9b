"""A scorer records a game with real cards."""

import re
from random import Random

from playwright.sync_api import expect

from games import engine
from games.engine import Ask, Claim
from games.models import Recording
from games.sheets import sheet_to_json
from tests.browser.test_installing import installed, server  # noqa: F401
from tests.harness.browser import assert_accessible, assert_no_sideways_scroll
from tests.harness.finger import Finger

NAMES = ("Ann", "Ben", "Cy", "Di", "Eve", "O'Neil")
RULES = engine.rules_for("russian-fish", 6)
GROUPS = list(RULES.deck.groups.values())
QUICK = 0.15


def short_game():
    """Two misses, and then a player who sees every hand takes set after set, muddling the first."""
    deal = engine.shuffled_deal(RULES, Random(1))
    state, actions = engine.start(RULES, deal).state, []
    while not state.finished:
        seat = state.turn
        holder = {card: each for each, hand in enumerate(state.hands) for card in hand}
        cards = next(group.cards for group in GROUPS if group.cards[0] in holder)
        theirs = [card for card in cards if RULES.side(holder[card]) != RULES.side(seat)]
        if len(actions) < 2:
            action = Ask(seat, (holder[theirs[0]] + 2) % 6, card=theirs[0])
        elif theirs:
            action = Ask(seat, holder[theirs[0]], card=theirs[0])
        else:
            named = {card: holder[card] for card in cards}
            if not state.books:
                named[cards[0]] = (named[cards[0]] + 2) % 6
            action = Claim.of(seat, named)
        actions.append(action)
        state = engine.apply(state, action).state
    return engine.Replay(RULES, deal, tuple(actions))


class Scorer:
    """Taps one control after another, sooner than the tap guard allows for what is new."""

    def __init__(self, page):
        self.page, self.finger = page, Finger(page)

    def begin(self, names=NAMES):
        for seat, name in enumerate(names):
            self.page.fill(f"#player-{seat}", name)
        self.page.click("#start-button")

    def choose(self, row, place, at):
        choice = self.page.locator(f"#{row} input").nth(place)
        if not choice.is_checked():
            self.finger.touch(self.finger.aim(choice), at)

    def enter(self, entry):
        page, now = self.page, self.finger.after_a_look()
        card = entry.get("card") or next(iter(entry["holders"]))
        group = next(group for group in GROUPS if card in group.cards)
        self.choose("movers", entry["seat"], now)
        self.choose("sets", GROUPS.index(group), now + QUICK)
        if entry["type"] == "ask":
            self.choose("cards", group.cards.index(card), now + 2 * QUICK)
            answer = f"[data-key={'yes' if entry['hit'] else 'no'}-{entry['target'] // 2}]"
            self.finger.touch(self.finger.aim(page.locator(answer)), now + 3 * QUICK)
            return
        page.click("#claim-button")
        self.mark("#claim-sheet", entry["holders"])
        if "actual" in entry:
            page.click("[data-key=wrong]")
            self.mark("#claim-sheet", entry["actual"])
        page.click("#claim-actions .button--primary")

    def mark(self, within, holders):
        for card, seat in holders.items():
            self.page.check(f'{within} [data-key="{card}-{seat}"]')


def test_a_whole_game_with_a_slip_and_no_signal_becomes_a_reviewed_replay(server, new_page):  # noqa: F811
    game = short_game()
    sheet = sheet_to_json(game)
    entries, half = sheet["actions"], len(game.actions) // 2
    page = new_page(phone=True, service_workers="allow")
    page.expected_errors += ["400", "ERR_INTERNET_DISCONNECTED"]
    rows, status, problem = map(page.locator, ("#entries li", "#status", "#problem"))
    page.goto("/replays/recorded/")
    page.get_by_role("link", name="Record a game").click()
    installed(page)
    scorer = Scorer(page)
    scorer.begin()

    # The scorer misses the second ask, is told so, goes on, and then puts it in.
    scorer.enter(entries[0])
    scorer.enter(entries[2])
    expect(problem).to_contain_text("Entries 1 and 2 cannot both be true")
    scorer.enter(entries[3])
    assert_accessible(page)
    assert_no_sideways_scroll(page)
    problem.get_by_role("button", name="Missed move").click()
    scorer.enter(entries[1])
    expect(status).to_have_text("Checked")

    # A wrong answer is corrected, and a deletion is undone.
    scorer.enter(entries[4] | {"hit": False})
    rows.last.click()
    scorer.enter(entries[4])
    rows.nth(3).click()
    page.click("#delete-button")
    expect(rows).to_have_count(4)
    page.click("#undo-button")
    for entry in entries[5:half]:
        scorer.enter(entry)
    expect(status).to_have_text("Checked")

    page.context.set_offline(True)
    scorer.enter(entries[half])
    expect(page.locator("#signal")).to_contain_text("No signal")
    page.reload()
    expect(page.locator("html[data-copy]")).to_have_count(1)
    expect(rows).to_have_count(half + 1)

    # Another game, begun by mistake with the same players, takes nothing from this one.
    page.go_back()
    page.click("#start-button")
    expect(rows).to_have_count(0)
    page.go_back()
    page.get_by_role("link", name="Carry on").last.click()
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    Scorer(other_tab).enter(entries[half + 1])
    expect(rows).to_have_count(half + 2)
    other_tab.close()
    for entry in entries[half + 2 :]:
        scorer.enter(entry)

    page.click("#finish-button")
    page.click("#confirm-sheet [data-key=yes]")
    for seat, hand in enumerate(sheet["hands_at_end"]):
        scorer.mark("#held", dict.fromkeys(hand, seat))
    page.click("#save-button")
    expect(page.locator("#save-problem")).to_contain_text("still on this device")

    page.context.set_offline(False)
    expect(status).to_have_text("Checked")
    page.click("#save-button")
    page.wait_for_url(re.compile(r"/replays/(?!record)"))
    saved = Recording.objects.get()
    replay = engine.replay_from_json(saved.replay)
    assert replay.actions == game.actions
    assert list(map(set, replay.deal.hands)) == list(map(set, game.deal.hands))
    assert saved.owner.is_guest

    page.goto(f"/replays/{saved.pk}/?tab=review")
    expect(page.locator(".player-review")).to_have_count(6)
    expect(page.locator("#tab-review")).to_contain_text("O'Neil")
    page.goto("/replays/record/")
    expect(page.locator("#unsaved-games li")).to_contain_text(["0 entries"])
