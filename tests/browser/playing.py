"""Playing at a table's page as a person does. The tests peek at the cards to keep games short."""

import re
from functools import cached_property
from random import Random

from playwright.sync_api import expect

from games import engine
from games.models import Table
from games.review import Judge, Sight
from games.tables.setup import starting
from games.tables.state import loading
from tests.factories import any_move, started_table, waiting_table
from tests.harness.finger import Finger
from tests.harness.waiting import wait_until


class Player:
    """Someone at a table's page, with a mouse. The subclasses use a finger, or keys."""

    def __init__(self, page, table=None, sound=False):
        self.page = page
        self.dock = page.locator("#dock")
        self.prompt = page.locator("#prompt")
        self.sheet = page.locator("dialog[open]")
        self.log = page.locator("#log li")
        if table:
            page.goto(f"/tables/{table.id}/")
        self.wait_until_live()
        if not sound:  # A running audio context keeps a browser busy.
            page.evaluate("delete window.AudioContext")

    @property
    def table_id(self):
        return re.search(r"/tables/(\w+)/", self.page.url)[1]

    def wait_until_live(self):
        expect(self.page.locator("#connection")).to_have_attribute("data-state", "live")

    def wait_for(self, table):
        """Until the page shows the position of this snapshot."""
        expect(self.dock).to_have_attribute("data-moves", str(table.moves))

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=isinstance(name, str))

    def seat(self, number):
        return self.page.locator(f'.seat[data-seat="{number}"]')

    def choice(self, key):
        return self.dock.locator(f'[data-key="{key}"]')

    def held(self, group):
        return self.page.locator(f'.hand [data-group="{group}"] button')

    def hand(self):
        return self.page.locator(".hand .card").evaluate_all(
            "(all) => all.map((c) => c.dataset.card)"
        )

    def press(self, control):
        control.click()

    def make(self, action, rules):
        match action:
            case engine.Ask():
                self.choose_wanted(action.wanted, rules)
                self.press(self.choice(f"seat-{action.target}"))
            case engine.Pass():
                self.press(self.choice(f"seat-{action.target}"))
            case engine.Claim():
                self.draft_claim(action, rules)
                if rules.seats > 4:  # With one teammate, nobody was chosen.
                    self.press(self.button("Check", self.sheet))
                self.press(self.button("Claim it", self.sheet))
                self.press(self.button("Carry on", self.sheet))

    def choose_wanted(self, wanted, rules):
        """In the fewest taps, whichever set was left open."""
        expect(self.dock).to_have_class(re.compile("is-acting|is-preparing"))
        group = rules.deck.group_of.get(wanted, wanted)
        card, listed = self.choice(f"card-{wanted}"), self.choice(f"group-{group}")
        while not (card.count() or listed.count() or self.held(group).is_visible()):
            back = self.page.locator("#back-button")
            self.press(back if back.is_visible() else self.choice("drop"))
        if not card.count():
            self.press(listed if listed.count() else self.held(group))
        if rules.ask == "card":
            self.press(card)

    def prepare(self, ask, rules):
        """Out of turn, with no ask prepared yet."""
        if rules.teams:
            self.press(self.choice("prepare"))
            self.choose_wanted(ask.wanted, rules)
        else:
            self.press(self.held(rules.deck.group_of.get(ask.wanted, ask.wanted)))
            if rules.ask == "card":
                self.press(self.choice(f"card-{ask.wanted}"))
        self.press(self.choice(f"seat-{ask.target}"))

    def ask_prepared(self):
        self.press(self.choice("prepared"))

    def skip(self):
        """Returns the table once the page shows it. After several moves, a summary is then open."""
        self.press(self.choice("skip"))
        table = settled(self.table_id, {loading.load(self.table_id).people[0].number})
        self.wait_for(table)
        return table

    def draft_claim(self, claim, rules):
        group = rules.deck.group_of[claim.holders[0][0]]
        self.press(self.button("Claim", self.dock))
        self.press(self.sheet.locator(f'[data-key="group-{group}"]'))
        for card, seat in claim.holders:
            choices = self.sheet.locator(f'input[name="{card}"]')
            if choices.count():
                named = self.sheet.locator(f'[data-key="{card}-{seat}"]')
                self.name_holder(choices, named if named.count() else choices.first)

    def name_holder(self, choices, holder):
        holder.check()

    def open_settings(self):
        self.press(self.button("Rules and settings"))

    def resign(self):
        self.open_settings()
        self.press(self.button("Resign", self.sheet))
        self.press(self.button("Yes, resign", self.sheet))


class TouchPlayer(Player):
    @cached_property
    def finger(self):
        return Finger(self.page)

    def press(self, control):
        expect(control).to_be_visible()
        self.finger.tap(control)


class KeyboardPlayer(Player):
    def press(self, control):
        self._tab_to(control)
        self.page.keyboard.press("Enter")

    def name_holder(self, choices, holder):
        self._tab_to(choices.first)
        self.page.keyboard.press("Space")
        while not holder.is_checked():
            self.page.keyboard.press("ArrowRight")

    def _tab_to(self, control):
        expect(control).to_be_enabled()
        element = control.element_handle()
        for _ in range(40):
            key = element.evaluate("""(control) => {
                const focused = document.activeElement;
                if (focused === control) return null;
                const order = focused.compareDocumentPosition(control);
                return order & Node.DOCUMENT_POSITION_FOLLOWING ? "Tab" : "Shift+Tab";
            }""")
            if key is None:
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"Tab never reaches {control}")


def settled(table_id, seats, after=-1):
    """The table, once it is over or waits for one of these seats and no bot is about to act."""

    def check():
        table = loading.load(table_id)
        if not table.is_open:
            return table
        row = Table.objects.filter(pk=table_id, seq=table.seq).values("due_at", "deadline").first()
        quiet = row and row["due_at"] == row["deadline"]
        waits = table.playing and table.moves > after and table.on_turn.number in seats
        return table if quiet and waits else None

    return wait_until(check)


def play(players, moves=None, choose=any_move, seed=1):
    """`players`, by seat, make so many moves, or play to the end. Returns the table."""
    table_id, random = next(iter(players.values())).table_id, Random(seed)
    table = settled(table_id, players)
    while table.playing and moves != 0:
        player = players[table.state.turn]
        player.wait_for(table)
        player.make(choose(table.state, random), table.rules)
        table = settled(table_id, players, after=table.moves)
        moves = moves and moves - 1
    return table


def team_table(users, variant, **settings):
    """Each seat has a run of the deck: seat 0 the low clubs and the first of the high clubs."""
    cards = engine.VARIANTS[variant].deck.cards
    size = len(cards) // len(users)
    deal = engine.Deal(tuple(cards[at : at + size] for at in range(0, len(cards), size)), (), 0)
    return started_table(users, variant, deal=deal, turn_seconds=300, **settings)


def table_at(players, variant, wanted, seed=1, choose=any_move, **settings):
    """A table whose game has reached the last position for which `wanted(state, moves_left)`."""
    table = waiting_table(players, variant, **settings)
    random = Random(seed)
    deal = engine.shuffled_deal(table.rules, random, 0)
    states, actions = [engine.start(table.rules, deal)[0]], []
    while not states[-1].finished:
        actions.append(choose(states[-1], random))
        states.append(engine.apply(states[-1], actions[-1])[0])
    played = max(n for n, state in enumerate(states[:-1]) if wanted(state, len(actions) - n))
    return starting.begin(table.id, deal, actions[:played])


def late_table(players, variant="go-fish", moves_left=6, **settings):
    """A game near its end, with seat 0 about to ask."""

    def wanted(state, left):
        return left >= moves_left and engine.legal_asks(engine.view_of(state, 0))

    return table_at(players, variant, wanted, **settings)


def forgetfully(player):
    """A `choose` for seat 0 that makes a lapse whenever there is one to make."""

    def choose(state, _random):
        seen = engine.visible_events(loading.load(player.table_id).events, 0)
        judge = Judge(Sight(engine.view_of(state, 0), seen))
        return next((ask for ask in judge.tempting if judge.fault(ask)), judge.best)

    return choose


def a_miss(state, target=None):
    """An ask, by whoever is on turn, for something that the player asked does not have."""
    return next(
        ask
        for ask in engine.legal_asks(engine.view_of(state, state.turn))
        if target in (None, ask.target)
        and not any(ask.wanted in (card, card[0]) for card in state.hands[ask.target])
    )
