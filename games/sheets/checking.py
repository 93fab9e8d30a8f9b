"""Playing a score sheet through the engine, on a deal that is changed to fit each entry."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from games.engine import (
    Action,
    Ask,
    Card,
    Claim,
    Deal,
    IllegalAction,
    Pass,
    Replay,
    View,
    apply,
    check_action,
    legal_moves,
    replay_from_json,
    start,
    view_of,
)
from games.engine.replay import check_result

from .facts import DealtTo, Fact, Says, find_deal
from .reading import Entry, Sheet, is_sheet, sheet_from_json
from .refusals import Contradiction, Unplaced, Wording


def game_from_json(data: Any) -> Replay:
    """Read a game in the replay format, or a score sheet. Raises `RefusedReplay`."""
    if not is_sheet(data):
        return replay_from_json(data)
    replay = check_sheet(sheet_from_json(data)).replay()
    check_result(data.get("result"), replay.final_state())
    return replay


def check_sheet(sheet: Sheet) -> "Checked":
    """Raises `Contradiction` at the first entry after which no deal and no passes would fit."""
    checked = Checked(sheet)
    for index, entry in enumerate(sheet.entries):
        checked.add(index, entry)
    checked.add_hands_at_end()
    return checked


class _Reading(NamedTuple):
    """One way to fill in what a sheet may leave out: who began, and the passes."""

    first: int
    actions: tuple[Action, ...] = ()

    def then(self, action: Action) -> "_Reading":
        return _Reading(self.first, (*self.actions, action))


class Checked:
    """What follows from the entries of a sheet so far."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._rules, self._words = sheet, sheet.rules, Wording(sheet)
        self._facts: dict[tuple[object, ...], Fact] = {}  # about the deal, each as last said
        self._moved: dict[Card, Fact] = {}
        self._claimed_in: dict[Card, int] = {}
        self._emptied_in: dict[int, int] = {}
        self._turn_shown_in: int | None = None
        self._dealt: DealtTo = find_deal(sheet.rules, ()) or {}
        # By whose turn it is. A claim out of turn does not show whether a pass came before it.
        firsts = range(sheet.rules.seats) if sheet.first is None else [sheet.first]
        self._readings = {first: _Reading(first) for first in firsts}
        self._state = start(sheet.rules, self._deal(firsts[0])).state

    @property
    def view(self) -> View:
        """What the whole table knows."""
        view = view_of(self._state, None)
        return view if view.finished else replace(view, turn=next(iter(self._readings)))

    @property
    def on_turn(self) -> list[int]:
        """Who may move next in turn: several, after a pass that the sheet has not shown yet."""
        if self._state.finished:
            return []
        turns = {turn for turn, _reading in self._with_passes()}
        return sorted(turn for turn in turns if not self._pass_targets(turn))

    @cached_property
    def placed(self) -> dict[Card, int]:
        """Who holds each card in play, where every deal that fits agrees."""
        holder = self._holders()
        open_ = {card for card in holder if card not in self._moved}
        doubted: set[Card] = set()
        for card in open_:
            if card not in doubted:
                elsewhere = Fact(0, Says.LACKS, holder[card], card)
                other = find_deal(self._rules, [*self._facts.values(), elsewhere])
                doubted.update(c for c in open_ if other and other[c] != holder[c])
        return {card: seat for card, seat in holder.items() if card not in doubted}

    @property
    def unplaced(self) -> list[Card]:
        return [card for card in self._holders() if card not in self.placed]

    def replay(self) -> Replay:
        """The game with its deal. Raises `Unplaced` if the sheet does not settle that."""
        if self.unplaced:
            raise Unplaced(self.unplaced)
        reading = next(iter(self._readings.values()))
        return Replay(self._rules, self._deal(reading.first), reading.actions)

    def add(self, index: int, entry: Entry) -> None:
        action = entry.action
        readings = self._readings_that_allow(index, action)
        for fact in self._facts_in(index, entry):
            self._learn(fact)
        before = replace(self._state, hands=self._hands(self._holders()))
        self._readings = {}
        for turn, reading in readings.items():
            self._state = apply(replace(before, turn=turn), action).state
            after = turn if self._state.turn is None else self._state.turn
            self._readings.setdefault(after, reading.then(action))
        if isinstance(action, Ask) and entry.hit:
            self._moved[action.wanted] = Fact(index, Says.GOT, action.seat, action.wanted)
        self._claimed_in.update((card, index) for card, _seat in entry.actual)
        if not (isinstance(action, Claim) and self._rules.claim_anytime):
            self._turn_shown_in = index
        for seat, hand in enumerate(self._state.hands):
            if not hand:
                self._emptied_in.setdefault(seat, index)

    def add_hands_at_end(self) -> None:
        end, hands = len(self._sheet.entries), self._sheet.hands_at_end
        for seat, hand in enumerate(hands):
            for card in hand:
                if card in self._claimed_in:
                    raise self._words.out_of_play(end, card, self._claimed_in[card])
                if card in self._moved:
                    self._learn(Fact(end, Says.HAS, seat, card))
        for seat, hand in enumerate(hands):
            if len(set(hand)) > len(self._state.hands[seat]):
                raise self._words.too_many_at_end(seat, len(self._state.hands[seat]))
            for card in hand:
                self._learn(Fact(end, Says.HAS, seat, card))

    def _readings_that_allow(self, index: int, action: Action) -> dict[int, _Reading]:
        """By whose turn it is before the action, with its own seat first."""
        if self._state.finished:
            raise self._words.game_over(index, any(self._state.hands) and not self._state.idle_asks)
        allowed: dict[int, _Reading] = {}
        errors = []
        for turn, reading in sorted(self._with_passes(), key=lambda way: way[0] != action.seat):
            try:
                check_action(self._best_view(action, turn), action)
                allowed.setdefault(turn, reading)
            except IllegalAction as error:
                errors.append((error, turn))
        if not allowed:
            raise self._why_not(index, action, *errors[0])
        return allowed

    def _with_passes(self) -> Iterator[tuple[int, _Reading]]:
        yield from self._readings.items()
        for turn, reading in self._readings.items():
            for target in self._pass_targets(turn):
                yield target, reading.then(Pass(turn, target))

    def _pass_targets(self, turn: int) -> tuple[int, ...]:
        if self._state.hands[turn]:
            return ()
        return legal_moves(replace(view_of(self._state, turn), turn=turn)).pass_targets

    def _best_view(self, action: Action, turn: int) -> View:
        """With a hand that allows any ask, so that only what the table can see is checked."""
        view = view_of(self._state, action.seat)
        wanted = action.wanted if isinstance(action, Ask) else None
        hand = tuple(card for card in self._rules.deck.cards if card != wanted)
        return replace(view, turn=turn, hand=view.hand and hand)

    def _why_not(
        self, index: int, action: Action, error: IllegalAction, turn: int
    ) -> Contradiction:
        words, seat = self._words, action.seat
        match error.code, action:
            case "not_your_turn", _ if seat not in self._emptied_in:
                return words.out_of_turn(index, seat, self._turn_shown_in, turn)
            case "not_your_turn" | "must_pass" | "no_cards", _:
                return words.no_cards(index, seat, self._emptied_in[seat])
            case "target_has_no_cards" | "must_claim" | "bad_target", Ask() | Pass() if (
                action.target in self._emptied_in
            ):
                return words.no_cards(index, action.target, self._emptied_in[action.target])
            case "out_of_play", Ask() | Claim():
                card = action.wanted if isinstance(action, Ask) else action.holders[0][0]
                return words.out_of_play(index, card, self._claimed_in[card])
        return words.forbidden(index, error.message)

    def _facts_in(self, index: int, entry: Entry) -> Iterator[Fact]:
        for card, seat in entry.actual:
            yield Fact(index, Says.HAS, seat, card)
        ask, rules = entry.action, self._rules
        if not isinstance(ask, Ask):
            return
        yield Fact(index, Says.HAS if entry.hit else Says.LACKS, ask.target, ask.wanted)
        if not rules.bluff:
            yield Fact(index, Says.ASKS, ask.seat, ask.wanted)
        cards = rules.deck.groups[rules.deck.group_of[ask.wanted]].cards
        moved = [self._moved[card] for card in cards if card in self._moved]
        if rules.must_hold and all(got.seat != ask.seat for got in moved):
            unmoved = frozenset(cards).difference(self._moved)
            given = tuple(got.entry for got in moved)
            yield Fact(index, Says.HOLDS_ONE, ask.seat, ask.wanted, unmoved, given)

    def _learn(self, fact: Fact) -> None:
        if fact.says is not Says.HOLDS_ONE and (got := self._moved.get(fact.card)):
            if not fact.holds_in({fact.card: got.seat}):
                raise self._words.two_facts(got, fact)
            return
        self._facts[fact.says, fact.seat, fact.cards or fact.card] = fact
        if not fact.holds_in(self._dealt):
            dealt = find_deal(self._rules, self._facts.values())
            if dealt is None:
                raise self._words.no_deal(self._facts.values(), fact)
            self._dealt = dealt

    def _holders(self) -> dict[Card, int]:
        """Of the cards in play, in the deal that is being tried."""
        holder = self._dealt | {card: got.seat for card, got in self._moved.items()}
        return {card: seat for card, seat in holder.items() if card not in self._claimed_in}

    def _hands(self, holder: dict[Card, int]) -> tuple[tuple[Card, ...], ...]:
        hands: list[list[Card]] = [[] for _ in range(self._rules.seats)]
        for card, seat in holder.items():
            hands[seat].append(card)
        return tuple(map(tuple, hands))

    def _deal(self, first: int) -> Deal:
        return Deal(self._hands(self._dealt), (), first)
