"""A puzzle's right answers, by searching the deals. It shares no code with the deduction.

An answer is right if no deal that fits what the solver saw makes it fail. A deal gives each card a
slot: a dealt hand, one draw, or the pond. The search is exhaustive, and each deal that it finds is
played through the engine, which must show the solver exactly what they saw.
"""

from itertools import combinations

from games import engine
from games.engine import Asked, Booked, Claimed, Dealt, Drew


class Deals:
    """A condition is a list of (card, slots), of which at least one must hold."""

    def __init__(self, replay, seat):
        self.replay, self.seat, self.rules = replay, seat, replay.rules
        steps = list(replay.steps())
        self.view = engine.view_of(steps[-1].state, seat)
        self.seen = self._seen(steps)
        self.sizes, self.slots_of, self.moved, self.conditions = [], {}, {}, {}
        draws = sum(isinstance(event, Drew) for event in self.seen)
        self.every_slot = frozenset(range(self.rules.seats + draws + 1))
        self.allowed = dict.fromkeys(self.rules.deck.cards, self.every_slot)
        for step in steps:
            for event in engine.visible_events(step.events, seat):
                self._follow(event)
            if not self.rules.teams:
                self._require_no_books()
        self.sizes.append(self.view.pond)
        self.found = []
        assert self.any_with([]), "The real deal fits."

    def _seen(self, steps):
        return [e for step in steps for e in engine.visible_events(step.events, self.seat)]

    def has(self, card, seat):
        if card in self.moved:
            return card, self.every_slot if self.moved[card] == seat else frozenset()
        return card, self.slots_of[seat]

    def lacks(self, card, seat):
        return card, self.every_slot - self.has(card, seat)[1]

    def cards(self, wanted):
        group = self.rules.deck.groups.get(wanted)
        return group.cards if group else (wanted,)

    def _require(self, *options):
        if len(options) == 1:
            self.allowed[options[0][0]] &= options[0][1]
        elif not any(self.allowed[card] <= slots for card, slots in options):
            self.conditions[options] = None

    def _new_slot(self, seat, size, cards):
        slot = frozenset([len(self.sizes)])
        self.sizes.append(size)
        self.slots_of[seat] = self.slots_of.get(seat, frozenset()) | slot
        for card in cards or ():
            self._require((card, slot))
        return slot

    def _move(self, card, giver, taker):
        self._require(self.has(card, giver))
        self.moved[card] = taker

    def _follow(self, event):
        rules, deck = self.rules, self.rules.deck
        match event:
            case Dealt():
                for seat, hand in enumerate(event.hands):
                    self._new_slot(seat, event.counts[seat], hand)
            case Asked():
                self.wanted = self.cards(event.wanted)
                if rules.must_hold:
                    group = self.cards(deck.group_of[self.wanted[0]])
                    self._require(*(self.has(card, event.seat) for card in group))
                if rules.ask == "card" and not rules.bluff:
                    self._require(self.lacks(event.wanted, event.seat))
                for card in event.cards:
                    self._move(card, event.target, event.seat)
                for card in self.wanted:
                    self._require(self.lacks(card, event.target))
            case Drew():
                slot = self._new_slot(event.seat, event.count, event.cards)
                for card in self.wanted if event.reason == "fish" and not event.lucky else ():
                    self._require((card, self.every_slot - slot))
            case Booked():
                for card in event.cards:
                    self._move(card, event.seat, None)
                group = self.cards(event.group)
                for card in group[: group.index(event.cards[-1])]:
                    self._require(self.lacks(card, event.seat))
            case Claimed():
                for card, seat in event.actual:
                    self._move(card, seat, None)

    def _require_no_books(self):
        for seat in range(self.rules.seats):
            for group in self.rules.deck.groups.values():
                free = [card for card in group.cards if self.moved.get(card, seat) == seat]
                for book in combinations(free, self.rules.book):
                    self._require(*(self.lacks(card, seat) for card in book))

    def any_with(self, conditions):
        """The hands now, in some fitting deal that also meets these conditions, or None."""
        for deal, hands in self.found:
            if all(_meets(deal, condition) for condition in conditions):
                return hands
        start = self.found[-1][0] if self.found else {}
        deal = self._search(self.allowed, [*conditions, *self.conditions], start)
        if deal is None:
            return None
        self.found.append((deal, self._played(deal)))
        return self.found[-1][1]

    def _search(self, allowed, conditions, start):
        deal = self._fill(allowed, start)
        if deal is None:
            return None
        broken = [
            [(card, slots) for card, slots in condition if allowed[card] & slots]
            for condition in conditions
            if not _meets(deal, condition)
        ]
        if not broken:
            return deal
        for card, slots in min(broken, key=len):
            if found := self._search(allowed | {card: allowed[card] & slots}, conditions, deal):
                return found
            allowed = allowed | {card: allowed[card] - slots}
        return None

    def _fill(self, allowed, start):
        """Any way to put each card in a slot that it is allowed, moving others aside if need be."""
        piles = [[] for _ in self.sizes]
        kept = {card for card, slot in start.items() if slot in allowed[card]}
        for card in sorted(kept):
            piles[start[card]].append(card)

        def place(card, tried):
            for slot in allowed[card]:
                if slot not in tried:
                    tried.add(slot)
                    pile = piles[slot]
                    if len(pile) < self.sizes[slot]:
                        pile.append(card)
                        return True
                    for at, other in enumerate(pile):
                        if place(other, tried):
                            pile[at] = card
                            return True
            return False

        if all(place(card, set()) for card in allowed if card not in kept):
            return {card: slot for slot, pile in enumerate(piles) for card in pile}
        return None

    def _played(self, deal):
        seats = self.rules.seats
        piles = [tuple(c for c in deal if deal[c] == slot) for slot in range(len(self.sizes))]
        dealt = engine.Deal(tuple(piles[:seats]), sum(piles[seats:], ()), self.replay.deal.first)
        steps = list(engine.steps(self.rules, dealt, self.replay.actions))
        assert self._seen(steps) == self.seen
        return steps[-1].state.hands


def _meets(deal, condition):
    return any(deal[card] in slots for card, slots in condition)


def sure_asks(deals):
    def can_miss(ask):
        return deals.any_with([[deals.lacks(card, ask.target)] for card in deals.cards(ask.wanted)])

    return [ask for ask in engine.legal_asks(deals.view) if not can_miss(ask)]


def sure_claims(deals):
    moves = engine.legal_moves(deals.view)
    holder = {card: seat for seat, hand in enumerate(deals.any_with([])) for card in hand}
    claims = [{card: holder[card] for card in deals.cards(group)} for group in moves.claim_groups]
    return [
        engine.Claim.of(deals.seat, claim)
        for claim in claims
        if set(claim.values()) <= set(moves.claim_seats)
        and not deals.any_with([[deals.lacks(card, seat) for card, seat in claim.items()]])
    ]


def agrees(replay, puzzle):
    """Whether the solutions are all the sure moves; or, where none is sure, could work."""
    so_far = engine.Replay(replay.rules, replay.deal, replay.actions[: puzzle["position"]])
    deals = Deals(so_far, so_far.final_state().turn)
    given = set(map(engine.action_from_json, puzzle["solutions"]))
    if solve := {"sure_card": sure_asks, "claim": sure_claims}.get(puzzle["kind"]):
        return set(solve(deals)) == given

    def could_hit(ask):
        return bool(deals.any_with([[deals.has(c, ask.target) for c in deals.cards(ask.wanted)]]))

    is_open = not sure_asks(deals) and not sure_claims(deals)
    return is_open and all(could_hit(ask) != (puzzle["kind"] == "signal") for ask in given)
