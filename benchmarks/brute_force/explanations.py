"""Whether a puzzle's explanation proves its answer. It shares no code with the prover.

A reader has the table in view, and the facts that the sentences state. Each fact must hold in every
deal that fits what the solver saw, and the answer in every deal that fits those facts alone.
A chance that a sentence states is taken as given: `benchmarks.review` checks those.
"""

from benchmarks.brute_force.puzzles import Deals
from games import engine

_TAKEN = ("took", "you_took", "drew_shown")


class Table(Deals):
    """The deals that fit the table as it lies: one's own hand, the books, and each hand's size."""

    def __init__(self, view):
        self.rules, self.view, self.seat = view.rules, view, view.seat
        self.sizes, self.found, self.conditions = [*view.counts, view.pond], [], {}
        self.every_slot = frozenset(range(len(self.sizes)))
        self.slots_of = {seat: frozenset([seat]) for seat in range(view.rules.seats)}
        self.moved = {card: None for book in view.books for card in book.cards}
        live = (card for card in view.rules.deck.cards if card not in self.moved)
        self.allowed = dict.fromkeys(live, self.every_slot)
        for card in view.hand:
            self._require(self.has(card, self.seat))

    def believe(self, fact):
        options = [self.has(c, s) if held else self.lacks(c, s) for c, s, held in fact]
        if all(card in self.allowed for card, _ in options):
            self._require(*options)
        elif live := [option for option in options if option[0] in self.allowed]:
            self._require(*live)

    def any_with(self, conditions):
        live = [[each for each in options if each[0] in self.allowed] for options in conditions]
        return self._search(self.allowed, [*filter(None, live), *self.conditions], {})


def stated_facts(sentences, deals):
    """Each is a list of (card, seat, whether held), of which at least one is true."""
    taken = {card for each in sentences if each["code"] in _TAKEN for card in each["cards"]}
    for at, each in enumerate(sentences):
        code, seat = each["code"], each.get("player", deals.seat)
        # Where there is a pond, a miss proves nothing now unless no draw has followed it.
        lasts = not deals.rules.hand_size or _codes(sentences[at + 1 : at + 2]) == {"no_draws"}
        if code in (*_TAKEN, "you_hold"):
            yield from ([(card, seat, True)] for card in each["cards"])
        elif code in ("held_one", "asked_and_kept"):
            yield [(c, seat, True) for c in deals.cards(each["group"]) if c not in taken]
        elif code in ("lacked", "had_not", "had_none", "gave_all") and lasts:
            cards = deals.cards(each.get("wanted") or each["group"])
            yield from ([(card, seat, False)] for card in cards)


def is_proved(deals, fact):
    opposite = [[deals.lacks(c, s) if held else deals.has(c, s)] for c, s, held in fact]
    live = [each for each in opposite if each[0][0] in deals.allowed]
    return bool(live) and not deals.any_with(live)


def implies(table, sentences, kind, move, events):
    rules, last = table.rules, sentences[-1]

    def holds(wanted, seat):
        return is_proved(table, [(card, seat, True) for card in table.cards(wanted)])

    def lacks(wanted, seat):
        live = (card for card in table.cards(wanted) if card in table.allowed)
        return all(is_proved(table, [(card, seat, False)]) for card in live)

    if kind == "claim":
        return all(holds(card, seat) for card, seat in move.holders)
    rivals = rules.opponents(table.seat)
    if kind == "signal":
        return last["wanted"] == move.wanted and all(lacks(move.wanted, seat) for seat in rivals)
    if last["player"] != move.target or move.wanted not in last.get("either", [last.get("wanted")]):
        return False
    if kind == "sure_card":
        return holds(move.wanted, move.target)
    if kind == "safe_ask":
        threats = [each for each in sentences if each["code"] == "threat"]
        return bool(threats) and all(
            each["player"] != move.target
            and holds(rules.deck.group_of[card], each["player"])
            and any(holds(card, seat) for seat in rules.allies(table.seat))
            for each in threats
            for card in each["cards"]
        )
    if kind == "quiet_ask":
        return _is_quiet(table, sentences, move, events)
    if last["code"] == "so_only_player":
        return all(lacks(move.wanted, seat) for seat in rivals if seat != move.target)
    return last["chance"] > last["before"]


def _is_quiet(table, sentences, move, events):
    """The solver has asked in the one group, and holds no shown card of the other."""
    deck = table.rules.deck
    asks = [e for e in events if isinstance(e, engine.Asked) and e.seat == table.seat]
    groups = {each["code"]: each["group"] for each in sentences if "group" in each}
    known = groups.get("known") or groups.get("you_asked")
    shown = {card for ask in asks for card in ask.cards}.intersection(table.view.hand)
    return (
        known == deck.group_of.get(move.wanted, move.wanted) != groups["secret"]
        and any(deck.group_of.get(ask.wanted, ask.wanted) == known for ask in asks)
        and shown.isdisjoint(table.cards(groups["secret"]))
    )


def _codes(sentences):
    return {each["code"] for each in sentences}


def follows(replay, puzzle):
    """Whether each of a puzzle's proofs states only what is so, and implies its solution."""
    so_far = engine.Replay(replay.rules, replay.deal, replay.actions[: puzzle["position"]])
    seen = Deals(so_far, so_far.final_state().turn)
    for proof, solution in zip(puzzle["proofs"], puzzle["solutions"], strict=False):
        sentences = [sentence for step in proof for sentence in step["says"]]
        table, move = Table(seen.view), engine.action_from_json(solution)
        for fact in stated_facts(sentences, seen):
            if not is_proved(seen, fact):
                return False
            table.believe(fact)
        if not implies(table, sentences, puzzle["kind"], move, seen.seen):
            return False
    return True
