"""The site's one opinion of a move: `hard`'s, held to the reasons that a player can be given.

It is settled from the mover's own sight, before the move's outcome is looked at.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from math import exp, inf
from random import Random
from statistics import median
from typing import NamedTuple

from games.engine import Action, Ask, Claim, legal_moves

from .choices import Cell, is_deliberate
from .facts import CLEARLY_LIKELIER, Facts
from .faults import Fault, faults_of_ask, faults_of_claim, late_claim
from .perspective import Sight
from .prospects import cost_in_win_chance
from .weights import lapse_costs
from .wording import Sentence

# `hard`'s scores are logarithms of odds. A smaller difference than this is a matter of taste.
CLEAR_GAP = 2.0
# A choice scores 37 of 100 towards the accuracy if it is this far behind the best, or is a lapse
# that costs so many books.
_GAP_SCALE, _BOOKS_SCALE = 20.0, 0.5
# An ask below this chance is a risk to a waiting set, and a claim below it is a gamble.
_RISKY = 0.75
_LEAST_COST = 0.1


class Lapse(NamedTuple):
    kind: str
    better: Ask | Claim | None  # None, if it was better not to claim out of turn
    cost: float  # in points of win chance, against the better move
    says: list[Sentence]
    cell: Cell  # the square of the grid that shows the point


class Judge:
    def __init__(self, sight: Sight) -> None:
        self.sight, self.facts = sight, Facts(sight)
        self._costs = lapse_costs(sight.view.rules)

    def likely(self, move: Ask | Claim) -> float:
        """The chance of success."""
        return self.facts.likely(move)

    @cached_property
    def best(self) -> Action | None:
        """None when the seat has nothing to do."""
        if not legal_moves(self.sight.view):
            return None
        plain = self.sight.reading.plain_move()
        if not self.facts.chances:
            return plain
        claim = plain or max(self._scores, key=self._scores.__getitem__)
        if not isinstance(claim, Claim):
            return self.best_ask
        # A claim keeps the turn, so a sure card can wait for it, unless the claim empties the hand.
        is_last = {card for card, _ in claim.holders}.issuperset(self.sight.view.hand)
        return self.tempting[0] if is_last and self.likely(self.tempting[0]) == 1 else claim

    @cached_property
    def best_ask(self) -> Ask:
        """`hard`'s first choice, of those whose chance is no surprise or has a reason to tell."""
        return next(ask for ask in self._ranking if self._is_explained(ask))

    def _is_explained(self, ask: Ask) -> bool:
        other = self.passed_over(ask)
        # With a pond, leaving a sure card wins no more games, and would only puzzle a beginner.
        if other and self.likely(other) == 1 and self.sight.view.rules.hand_size:
            return False
        return other is None or bool(self.facts.advantages(ask, other))

    def passed_over(self, ask: Ask) -> Ask | None:
        """The likeliest ask, if it looks much better than this one."""
        chance, most = self.likely(ask), self.likely(self.tempting[0])
        if chance == 1 or most < min(chance + CLEARLY_LIKELIER, 1):
            return None
        equals = [other for other in self.tempting if self.facts.chances[other] == most]
        return next((other for other in equals if self.facts.advantages(ask, other)), equals[0])

    @cached_property
    def tempting(self) -> list[Ask]:
        """Every ask, the likeliest first."""
        return sorted(self._ranking, key=lambda ask: -self.facts.chances[ask])

    def gap(self, move: Ask | Claim) -> float:
        """How far `hard` puts a move behind the best ask. One that it never makes is far behind."""
        if move == self.best_ask:
            return 0
        return max(self._score(self.best_ask), min(self._scores.values(), default=0)) - self._score(
            move
        )

    def fault(self, move: Action) -> Fault | None:
        """Where `hard` clearly prefers another move, for a reason that play-outs bear out."""
        return next((each for each in self.faults(move) if each.kind in self._costs), None)

    def lapse(self, move: Action) -> Lapse | None:
        """The move's fault, priced and told."""
        if (fault := self.fault(move)) is None:
            return None
        reading, books = self.sight.reading, self._books_lost(fault)
        cost = cost_in_win_chance(self.sight.view, reading.cards.sum(axis=1), reading.heard, books)
        points = max(round(100 * cost, 1), _LEAST_COST)
        return Lapse(fault.kind, fault.better, points, fault.says(), fault.cell)

    def _books_lost(self, fault: Fault | None) -> float:
        return self._costs[fault.kind] * fault.size if fault else 0

    def faults(self, move: Action) -> Iterator[Fault]:
        """All that could be held against a move, the plainest first."""
        if not isinstance(move, Ask | Claim) or self.likely(move) == 1 or move == self.best:
            return
        if isinstance(move, Claim):
            yield from self._faults_of_claim(move)
        elif is_deliberate(self.sight, move):
            return
        elif claim := self._claim_at_risk:
            if self.likely(move) < _RISKY:
                yield late_claim(self.facts, move, claim)
        elif self.gap(move) >= CLEAR_GAP:
            yield from faults_of_ask(self.facts, move, self.best_ask)

    def quality(self, move: Ask | Claim) -> float | None:
        """From 0 to 1. None if the move was no real choice: most would have done as well."""
        kept = exp(-self._books_lost(self.fault(move)) / _BOOKS_SCALE)
        if isinstance(move, Claim):
            return None if self.likely(move) == 1 else kept
        if is_deliberate(self.sight, move):
            return None
        gap = 0 if move == self.best else max(self.gap(move), 0)
        if kept == 1 and max(gap, median(map(self.gap, self.facts.chances))) < CLEAR_GAP:
            return None
        return kept * exp(-gap / _GAP_SCALE)

    def _faults_of_claim(self, claim: Claim) -> Iterator[Fault]:
        asks = self.facts.chances
        may_wait = bool(asks) or self.sight.view.turn != claim.seat
        is_sound = asks and claim in self._scores and self.gap(claim) < CLEAR_GAP
        instead = self.best if isinstance(self.best, Ask | Claim) else None
        yield from faults_of_claim(
            self.facts, claim, instead, least=_RISKY if may_wait and not is_sound else 0
        )

    @cached_property
    def _claim_at_risk(self) -> Claim | None:
        """Where only a holder may ask in a set, one that the team is sure of can wait."""
        claim = self.best
        if not isinstance(claim, Claim) or self.sight.view.rules.must_hold:
            return None
        return claim if self.likely(claim) >= _RISKY else None

    @cached_property
    def _scores(self) -> Mapping[Ask | Claim, float]:
        return dict(self.sight.reading.scores().items())

    def _score(self, move: Ask | Claim) -> float:
        return self._scores.get(move, -inf)

    @cached_property
    def _ranking(self) -> list[Ask]:
        """Every ask, in `hard`'s order. A fixed way to break ties would give the hand away."""
        view, asks = self.sight.view, list(self.facts.chances)
        Random(f"{sorted(view.hand)} {view.counts} {view.idle_asks}").shuffle(asks)
        return sorted(asks, key=lambda ask: -self._score(ask))
