"""Habits in the team games: each ask is a sign of how many cards of each set the asker then had."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property

import numpy as np

from games.engine import Asked, Claimed, Event, Holders, Rules

from ..teams import SET_SIZE, Floats, Leanings, Odds, TeamKnowledge
from .heard import Heard
from .reading import Reading, fitted_habits, kind_of_table

_ACTS = (
    "opened_first",  # the first set that the seat guessed in
    "opened",  # a later one that nobody had asked in
    "joined",  # one that others had asked in
    "answered",  # one in which it had lost or taken a card
    "pressed",  # another guess in the set
    "took",  # a card that everyone had seen
    "skipped",  # it opened some other set, with this one still unopened
    "silent",  # it guessed in some other set, likewise
    "left",  # it guessed elsewhere, having guessed in this set before
    "passed_up",  # it guessed elsewhere, while an opponent had a shown card of this set
)
_FIRST, _OPENED, _JOINED, _ANSWERED, _PRESSED, _TOOK, _SKIPPED, _SILENT, _LEFT, _PASSED = range(10)
# What a seat's play has shown of its ways. Each makes its asks, or its silence, count more or less.
_TRAITS = (
    "empty_handed",  # in sets since claimed, how often it guessed with none
    "full_handed",  # and how often with three or more
    "scattered",  # how many of its guesses open a set
    "grabbing",  # how many of the shown cards that it takes are in sets new to it
)
_EMPTY_HANDED, _FULL_HANDED, _SCATTERED, _GRABBING = range(len(_TRAITS))
SIGNS = (*_ACTS, *(f"{trait}_{act}" for trait in _TRAITS for act in ("guess", "take", "silence")))
# A sign has a weight for holding at least one card, at least two, and so on.
STEPS = 4
_COUNTS = np.arange(SET_SIZE + 1)
_AT_LEAST = (_COUNTS[:, None] + _COUNTS)[:, :, None] > np.arange(STEPS)  # [seen, hidden, step]
# Doing the same again says less each time.
_FADING = 0.65
_LEAST_LOG_WEIGHT = -4.0
# Until its own asks have come to light, a seat is taken to be like the table, and like most people.
_USUAL_BLUFFS, _USUAL_TRAITS, _TABLE_WEIGHT = 0.04, (0.15, 0.35, 0.4, 0.3), 0.4
# Counting exactly is quick in small positions, and in large ones the approximation is close.
_EXACT_LIMIT = 500


class Signs:
    """The signs that each seat has given in each set, and how its past asks turned out."""

    def __init__(self, rules: Rules) -> None:
        self.heard, self._noted = Heard(rules), 0
        shape = (len(rules.deck.groups), rules.seats)
        # The last index is how many cards the seat had at the time that are no longer hidden.
        self._tally = np.zeros((*shape, len(_ACTS), SET_SIZE + 1))
        self._strength = np.ones((*shape, len(_ACTS)))
        self._opened, self._involved = np.zeros(shape, np.bool_), np.zeros(shape, np.bool_)
        self._guessers: dict[str, frozenset[int]] = {}  # by card, while it is hidden
        # By seat, how often it was not so and how often it was.
        self._bluffs = np.zeros((rules.seats, 2))
        self._traits = np.zeros((len(_TRAITS), rules.seats, 2))

    def after(self, events: Sequence[Event]) -> "Signs":
        """The signs of a longer history, which begins with the events that these have noted."""
        later = copy(self)
        vars(later).update((k, v.copy()) for k, v in vars(self).items() if k != "_noted")
        for index, event in enumerate(events[self._noted :], self._noted):
            if isinstance(event, Asked):
                later._asked(event)
            elif isinstance(event, Claimed):
                later._claimed(event)
            later.heard.note(index, event)
        later._noted = len(events)
        return later

    def by_count(self) -> Floats:
        """[set, seat, hidden cards, sign, step]: what each weight counts for."""
        acts = np.add.reduceat(self._tally, [0, _TOOK, _SKIPPED], axis=2)
        unusual = (
            _rates(seen, usual, 5) - usual
            for seen, usual in zip(self._traits, _USUAL_TRAITS, strict=True)
        )
        tally = np.concatenate([self._tally, *(acts * by[:, None, None] for by in unusual)], axis=2)
        return np.asarray(np.tensordot(tally, _AT_LEAST, 1).transpose(0, 1, 3, 2, 4))

    def by_card(self) -> Floats:
        """[set, card, seat]: few ask for a card that they hold, unless caught at it before."""
        rules = self.heard.rules
        rates = _rates(self._bluffs, _USUAL_BLUFFS, 15)
        weights = np.ones((len(rules.deck.cards), rules.seats))
        for card, seats in self._guessers.items():
            for seat in seats:
                # A hand has about half as many cards of a set to bluff with as to ask for.
                weights[rules.deck.position[card], seat] = min(2 * rates[seat], 1)
        return weights.reshape(-1, SET_SIZE, rules.seats)

    def _asked(self, ask: Asked) -> None:
        heard, seat = self.heard, ask.seat
        number = heard.numbers[ask.wanted]
        if heard.is_guess(ask):
            self._guessed(number, seat)
            self._guessers[ask.wanted] = self._guessers.get(ask.wanted, frozenset()) | {seat}
            if ask.cards:
                self._came_to_light(ask.wanted, ask.target)
        else:
            self._give(_TOOK, number, seat)
            is_new = not (self._opened[number, seat] or self._involved[number, seat])
            self._traits[_GRABBING, seat, int(is_new)] += 1
        if ask.cards:
            self._involved[number, seat] = self._involved[number, ask.target] = True

    def _guessed(self, number: int, seat: int) -> None:
        opened = self._opened[:, seat].tolist()
        self._traits[_SCATTERED, seat, int(not opened[number])] += any(opened)
        if opened[number]:
            self._give(_PRESSED, number, seat)
        elif self._involved[number, seat]:
            self._give(_ANSWERED, number, seat)
        elif self._opened[number].any():
            self._give(_JOINED, number, seat)
        else:
            self._give(_OPENED if any(opened) else _FIRST, number, seat)
        self._opened[number, seat] = True
        shown = self.heard.shown_counts[:, 1 - seat % 2 :: 2].sum(axis=1).tolist()
        for other, was_opened in enumerate(opened):
            if other != number:
                unopened = _SILENT if opened[number] else _SKIPPED
                self._give(_LEFT if was_opened else unopened, other, seat)
                if shown[other]:
                    self._give(_PASSED, other, seat)

    def _give(self, sign: int, number: int, seat: int) -> None:
        strength = self._strength[number, seat, sign]
        self._tally[number, seat, sign, self.heard.shown_counts[number, seat]] += strength
        self._strength[number, seat, sign] = strength * _FADING

    def _came_to_light(self, card: str, holder: int) -> None:
        tally = self._tally[self.heard.numbers[card], holder]
        tally[:, 1:], tally[:, 0] = tally[:, :-1].copy(), 0
        for seat in self._guessers.pop(card, ()):
            self._bluffs[seat, int(seat == holder)] += 1

    def _claimed(self, claim: Claimed) -> None:
        for card, holder in claim.actual:
            if card not in self.heard.shown:
                self._came_to_light(card, holder)
        by_held = self._tally[self.heard.numbers[claim.group], :, :_TOOK].sum(axis=1)
        self._traits[_EMPTY_HANDED] += np.add.reduceat(by_held, [0, 1], axis=1)[:, ::-1]
        self._traits[_FULL_HANDED] += np.add.reduceat(by_held, [0, 3], axis=1)


def _rates(seen: Floats, usual: float, prior: float) -> Floats:
    """From seen[seat, no or yes], with `prior` cases at the usual rate."""
    pooled = seen + _TABLE_WEIGHT * (seen.sum(axis=0) - seen)
    return np.asarray((pooled[:, 1] + prior * usual) / (pooled.sum(axis=1) + prior))


class TeamReading(Reading):
    def __init__(self, knowledge: TeamKnowledge, signs: Signs) -> None:
        super().__init__(knowledge, signs.heard)
        self.signs, self._weigh = signs, knowledge.weighed

    def weighed(self, weights: Floats) -> Odds:
        """The odds under these weights[sign, step]."""
        scores = np.tensordot(self.signs.by_count(), weights, 2)
        scores = np.maximum(scores - scores.max(axis=2, keepdims=True), _LEAST_LOG_WEIGHT)
        return self._weigh(Leanings(self.signs.by_card(), np.exp(scores)), _EXACT_LIMIT)

    @cached_property
    def _odds(self) -> Odds:
        weights = fitted_habits()[kind_of_table(self.view.rules)]
        return self.weighed(np.array([weights[sign] for sign in SIGNS]))

    @property
    def cards(self) -> Floats:
        return self._odds.chances

    @cached_property
    def holds(self) -> Floats:
        sets, counts, chances = self._odds.spreads()
        holds = np.zeros((len(self.cards), self.view.rules.seats))
        np.add.at(holds, sets, (counts > 0) * chances[:, None])
        return np.asarray(np.maximum(holds, self.cards.max(axis=1)))

    def likely_claim(self, holders: Holders) -> float:
        chance = self.knowledge.claim_chance(holders)
        if chance in (0, 1):
            return chance
        read = self._odds.claim_chance(self.heard.numbers[holders[0][0]], holders)
        return self._hedged(read, chance)

    def best_claim(self, group: str) -> Holders:
        team = self.view.rules.side(self.view.seat or 0)
        return self._odds.best_claim(self.heard.numbers[group], team)[0]
