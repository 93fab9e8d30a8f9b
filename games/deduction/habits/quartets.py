"""Habits where each plays alone: an ask is a sign about the cards that the asker had by then."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from games.engine import Asked, Event

from ..quartets import QuartetKnowledge
from ..quartets.evidence import GROUP_SIZE, POND
from ..quartets.odds import Odds
from ..teams import Floats
from .heard import Heard
from .reading import Reading, fitted_habits, kind_of_table

SIGNS = (
    "opened",  # the seat guessed in a group that it was not known to hold
    "pressed",  # it guessed in one that it was known to hold
    "silent",  # it guessed in some other group, and was not known to hold this one
    "left",  # it guessed elsewhere, though known to hold this one
    "passed_up",  # it was silent, while someone else was known to hold this one
)
_OPENED, _PRESSED, _SILENT, _LEFT, _PASSED = range(len(SIGNS))
_LEAST_LOG_WEIGHT = -3.0


class QuartetReading(Reading):
    def __init__(self, knowledge: QuartetKnowledge, events: Sequence[Event]) -> None:
        rules, batches = knowledge.view.rules, knowledge.evidence.batches
        super().__init__(knowledge, heard := Heard(rules))
        self._weigh = knowledge.odds
        seats, _, arrivals = np.array(batches).T
        tally = np.zeros((len(rules.deck.groups), len(batches), len(SIGNS)))
        for index, event in enumerate(events):
            if isinstance(event, Asked) and event.seat in seats and heard.is_guess(event):
                in_hand = (seats == event.seat) & (arrivals < index)
                tally += _signs_of(event, heard)[:, None] * in_hand[:, None]
            heard.note(index, event)
        # By group, batch and sign. Doing the same again says less each time.
        self.signs: Floats = np.log1p(tally)

    def weighed(self, weights: Floats) -> Odds:
        """The odds under these weights, one for each sign."""
        return self._weigh(np.exp(np.maximum(self.signs @ weights, _LEAST_LOG_WEIGHT)))

    @cached_property
    def _odds(self) -> Odds:
        weights = fitted_habits()[kind_of_table(self.view.rules)]
        return self.weighed(np.ravel([weights[sign] for sign in SIGNS]))

    @cached_property
    def cards(self) -> Floats:
        return self._odds.cards[:, :POND].reshape(-1, GROUP_SIZE, self.view.rules.seats)

    @cached_property
    def holds(self) -> Floats:
        return np.asarray(1 - self._odds.counts[:, :POND, 0])

    def likely_in_pond(self, subject: str) -> float:
        """As `QuartetKnowledge.pond_chance`."""
        rules, chance = self.view.rules, self.knowledge.chance(subject, POND)
        if rules.ask == "rank":
            read = 1 - self._odds.counts[self.heard.numbers[subject], POND, 0]
        else:
            read = self._odds.cards[rules.deck.position[subject], POND]
        return chance if chance in (0, 1) else self._hedged(float(read), chance)


def _signs_of(guess: Asked, heard: Heard) -> Floats:
    """[group, sign]"""
    known = heard.hinted | (heard.shown_counts > 0)
    own, asked = known[:, guess.seat], heard.numbers[guess.wanted]
    signs = np.zeros((len(known), len(SIGNS)))
    signs[:, _SILENT], signs[:, _LEFT], signs[:, _PASSED] = ~own, own, ~own & known.any(axis=1)
    signs[asked] = 0
    signs[asked, _PRESSED if own[asked] else _OPENED] = 1
    return signs
