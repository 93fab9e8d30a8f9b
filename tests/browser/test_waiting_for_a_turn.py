"""Between turns: preparing an ask, and skipping. And how few taps the next ask then takes."""

import json
import re
from contextlib import ExitStack
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from playwright.sync_api import expect

from benchmarks.game_length.taps import Taps
from games import engine
from games.engine import Ask
from games.models import Status, Table
from games.tables import commands
from games.tables.state import loading
from tests.access.test_hidden_cards import without_what_must_differ
from tests.browser.playing import KeyboardPlayer, Player, TouchPlayer, a_miss, settled, team_table
from tests.factories import Companion, make_move, make_users
from tests.harness.browser import assert_accessible, assert_no_sideways_scroll
from tests.harness.clients import Socket


class Others(ExitStack):
    """Sockets for some of a table's seats, and a visitor's."""

    def __init__(self, server, table, users):
        super().__init__()
        self.table_id, self.sockets = table.id, {}
        for seat, user in (users | {None: None}).items():
            self.sockets[seat] = self.enter_context(Socket(server, table.id, user))
            self.sockets[seat].until("view")

    def make(self, action):
        seq, move = loading.load(self.table_id).seq, engine.action_to_json(action)
        self.sockets[action.seat].send({"type": "action", "seq": seq, "action": move, "ref": seq})
        self.sockets[action.seat].until("ok")

    def all_they_were_sent(self):
        for socket in self.sockets.values():
            socket.send({"type": "sync"})
            socket.until("view")
        texts = (text for socket in self.sockets.values() for text in socket.received)
        # An `ok` may overtake its update, and a deadline is a time.
        return [
            re.sub(r'"deadline":\d+', "", without_what_must_differ(text, self.table_id))
            for text in texts
            if json.loads(text)["type"] not in ("ok", "heartbeat")
        ]


def test_a_prepared_ask_waits_for_a_tap_and_changes_no_byte_sent_to_others(server, new_page):
    users = make_users("ann", "ben", "cat", "dan", "eve", "fay")
    page, sent = new_page(users[0], phone=True), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    page.on("request", lambda request: request.method == "GET" or sent.append(request.url))
    last_ask, heard = Ask(0, 3, card="3H"), []
    for prepares in (True, False):
        table = make_move(team_table(users, "russian-fish"), Ask(0, 1, card="AS"))
        ann, rules = TouchPlayer(page, table), table.rules
        with Others(server, table, {1: users[1], 2: users[2], 3: users[3]}) as others:
            if prepares:
                ann.prepare(Ask(0, 3, card="2C"), rules)
                expect(ann.dock).to_contain_text("Next, ask dan for the 2 of clubs")
            others.make(Ask(1, 0, card="2C"))
            if prepares:
                expect(ann.page.locator("#shelf")).to_contain_text("its card has moved")
                ann.prepare(last_ask, rules)
                expect(ann.page.locator("#shelf")).not_to_contain_text("its card has moved")
                assert_no_sideways_scroll(page)
            others.make(Ask(1, 0, card="AS"))
            if prepares:
                expect(ann.choice("prepared")).to_have_text(re.compile("Ask dan for the 3 of hea"))
                expect(page.locator("#announcer")).to_contain_text("Your turn. Ask dan for the 3")
                assert_accessible(page)
                assert not [text for text in sent if not re.search('"(sync|looking)"', text)]
                ann.ask_prepared()
            else:
                ann.wait_for(loading.load(table.id))
                ann.make(last_ask, rules)
            expect(ann.dock).to_have_attribute("data-moves", "4")
            heard.append(others.all_they_were_sent())
        Table.objects.filter(pk=table.id).update(status=Status.ABANDONED)
    assert heard[0] == heard[1]


def test_a_prepared_ask_outlasts_a_reload_only_as_far_as_the_log_vouches_for_it(server, new_page):
    users = make_users("ann", "ben", "cat", "dan", "eve", "fay")
    table = make_move(team_table(users, "russian-fish", history="last"), Ask(0, 1, card="AS"))
    ann = KeyboardPlayer(new_page(users[0]), table)
    ann.prepare(Ask(0, 3, card="3H"), table.rules)
    for cards, words in ((["2C"], "Next, ask dan for"), (["3C", "4C"], "while you were away")):
        ann.page.goto("about:blank")
        for card in cards:
            table = make_move(table, Ask(1, 0, card=card))
        ann.page.goto(f"/tables/{table.id}/")
        expect(ann.page.locator("#live")).to_contain_text(words)
    expect(ann.dock).not_to_contain_text("Next, ask")
    Table.objects.update(status=Status.ABANDONED)

    # On a shared device it is its own player's, whoever has the device in between.
    table = team_table([*users[:2], Companion(), *users[3:]], "russian-fish")
    device = Player(ann.page, make_move(table, Ask(0, 1, card="AS")))
    device.button("I’m ann: show my cards").click()
    device.prepare(Ask(0, 3, card="3H"), table.rules)
    for name, words in (("Kid 2", "Prepare an ask"), ("ann", "Next, ask dan for")):
        device.button("Hide cards").click()
        expect(device.page.locator("#live")).not_to_contain_text("Next, ask")
        device.button(f"I’m {name}: show my cards").click()
        expect(device.dock).to_contain_text(words)


def test_taps_are_as_the_benchmark_counts_them_and_a_skip_is_summed_up(server, new_page):
    (user,) = make_users("ann")
    table = team_table([user, *["easy"] * 5], "russian-fish", pace="slow", history="recent")
    ann, taps, counts = TouchPlayer(new_page(user, phone=True), table), Taps(), []
    ann.page.evaluate("window.taps = 0, addEventListener('pointerdown', () => window.taps++, true)")
    claim = engine.Claim.of(0, dict.fromkeys(table.rules.deck.groups["low-spades"].cards, 4))
    asks_of_one = [Ask(0, 1, card=card) for card in ("JC", "QC", "2D", "KC", "AC")]
    for action in [*asks_of_one, Ask(0, 3, card="3H"), claim]:  # A whole set is not left open.
        ann.wait_for(table)
        counts.append(taps.count(engine.view_of(table.state, 0), action))
        ann.make(action, table.rules)
        assert ann.page.evaluate("taps") == sum(counts)
        table = settled(table.id, {0}, after=table.moves)
    assert counts == [3, 2, 4, 3, 2, 3, 11]

    # A skip that cuts a move short sums that one up too. The board is held in the middle of it.
    ann.page.emulate_media(reduced_motion="no-preference")
    devtools, before = ann.page.context.new_cdp_session(ann.page), table.moves
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    ann.make(a_miss(table.state), table.rules)
    expect(ann.page.locator(".is-marked")).to_be_visible()
    with Socket(server, table.id, user) as elsewhere:
        elsewhere.until("view")
        elsewhere.send({"type": "skip"})
        table = settled(table.id, {0})
    expect(ann.sheet).to_contain_text(f"You skipped {table.moves - before} moves")
    ann.page.emulate_media(reduced_motion="reduce")
    ann.press(ann.button("Make your move"))

    while not ann.sheet.is_visible():  # A single move needs no summing up.
        ann.wait_for(table)
        ann.make(a_miss(table.state), table.rules)
        hand = table.state.hands[0]
        table = ann.skip()
    skipped_from = Table.objects.get().skipped_from
    expect(ann.sheet).to_contain_text(f"You skipped {table.moves - skipped_from} moves")
    kept = set(hand) <= set(table.state.hands[0])
    expect(ann.sheet).to_contain_text("You kept your cards" if kept else "You no longer have")
    asks = sum(isinstance(event, engine.Asked) for event in table.events[skipped_from + 1 :])
    expect(ann.sheet.locator('[data-event="asked"]')).to_have_count(min(asks, 3))
    assert_accessible(ann.page)
    ann.press(ann.button("Make your move"))
    expect(ann.prompt).to_contain_text("Your turn")
    assert loading.load(table.id).pace == "slow"


def test_a_page_that_opens_during_a_skip_lists_the_moves_and_compares_no_hands(server, new_page):
    (user,) = make_users("ann")
    table = team_table([user, *["easy"] * 5], "russian-fish", pace="slow")
    page = new_page(user, phone=True)
    with Socket(server, table.id, user) as elsewhere:
        elsewhere.until("view")
        with transaction.atomic():  # The bots are held until the page has opened.
            make_move(table, a_miss(table.state))
            commands.perform(table.id, user.pk, "skip")
            Table.objects.update(due_at=timezone.now() + timedelta(hours=1))
        ann = TouchPlayer(page, table)
        expect(ann.prompt).to_contain_text("Skipping ahead")
        Table.objects.update(due_at=timezone.now())
        expect(ann.sheet).to_contain_text("Since your last move")
    expect(page.locator("#catch-up-summary")).to_be_empty()
