"""Plain facts about the moves of one position, which a player could check at the table.

Every reason that the site gives for a move is made of these.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from games.engine import Ask, Card, Claim, legal_asks

from .choices import AskKind, Cell, group_of, kind_of_ask
from .perspective import Sight

CLEARLY_LIKELIER = 0.2

Advantage: TypeAlias = Literal[
    "harder",
    "finishes",
    "unseen",
    "quieter",
    "safer",
    "signal",
    "partner",
    "fuller",
    "smaller_stake",
]


class Danger(NamedTuple):
    """An opponent has been asking for a group, of which `holder` was seen to take `cards`."""

    seat: int
    group: str
    holder: int
    cards: tuple[Card, ...]


class Facts:
    def __init__(self, sight: Sight) -> None:
        self.sight, self.rules, self.seat = sight, sight.view.rules, sight.view.seat or 0
        self._held = Counter(group_of(self.rules, card) for card in sight.view.hand)
        self._allies, self._heard = self.rules.allies(self.seat), sight.reading.heard

    @cached_property
    def chances(self) -> dict[Ask, float]:
        """Of every legal ask."""
        likely = self.sight.reading.likely
        return {ask: likely(ask.wanted, ask.target) for ask in legal_asks(self.sight.view)}

    def likely(self, move: Ask | Claim) -> float:
        """The chance of success."""
        if isinstance(move, Ask):
            return self.sight.reading.likely(move.wanted, move.target)
        return self.sight.reading.likely_claim(move.holders)

    def advantages(self, ask: Ask, other: Ask) -> list[Advantage]:
        """What is true of the first ask and false of the other, the most telling first."""
        rules, may_hit = self.rules, self.likely(ask) > 0
        is_partners = self.partner_in(ask) is not None and self.partner_in(other) is None
        found: dict[Advantage, object] = {
            "harder": self._is_harder_step(ask, other),
            "finishes": self.finishes(ask) and not self.finishes(other),
            "unseen": self.is_anybodys(other) and not self.is_anybodys(ask),
            "quieter": self.reveals(other) and not self.reveals(ask),
            "safer": self.worse_danger(other, ask),
            "signal": not may_hit and self._is_signal(ask) and not self._is_signal(other),
            "partner": may_hit and is_partners,
            "fuller": may_hit and self.held(ask) > self.held(other),
            "smaller_stake": not rules.teams and self.held(ask) < self.stake(other),
        }
        return [name for name, holds in found.items() if holds]

    def _is_harder_step(self, ask: Ask, other: Ask) -> bool:
        """Whether both are steps to one book, and the other could follow a hit with the first."""
        rules = self.rules
        can_follow = rules.extra_turn and rules.ask == "card" and ask.wanted != other.wanted
        is_harder = 0 < self.likely(ask) < self.likely(other)
        is_one_book = self.group(ask) == self.group(other) and not self.finishes(other)
        return can_follow and is_harder and is_one_book

    def _is_signal(self, ask: Ask) -> bool:
        return kind_of_ask(self.sight, ask) is AskKind.SIGNAL

    def group(self, move: Ask | Claim) -> str:
        return group_of(self.rules, move.wanted if isinstance(move, Ask) else move.holders[0][0])

    def held(self, ask: Ask) -> int:
        return self._held[self.group(ask)]

    def is_known_to_hold(self, seat: int, group: str) -> bool:
        """By its asks, or by a card that it was seen to take."""
        at = self._heard.numbers[group], seat
        return bool(self._heard.hinted[at] or self._heard.shown_counts[at])

    def reveals(self, ask: Ask) -> int:
        """How many cards the mover has of the group, if nobody yet knows of any."""
        return 0 if self.is_known_to_hold(self.seat, self.group(ask)) else self.held(ask)

    def placed(self, ask: Ask) -> int:
        """How many cards of the group are proved to be in some particular hand."""
        knowledge, group = self.sight.knowledge, self.group(ask)
        if self.rules.ask == "card":
            cards = set(self.rules.deck.groups[group].cards).intersection(knowledge.subjects)
            return sum(knowledge.holder(card) is not None for card in cards)
        others = self.rules.opponents(self.seat)
        return self.held(ask) + sum(self._least_held(seat, group) for seat in others)

    def finishes(self, ask: Ask) -> bool:
        """Whether a hit is sure to let the mover finish the group in this turn."""
        rules, knowledge = self.rules, self.sight.knowledge
        proved, brings = int(knowledge.is_certain(ask.wanted, ask.target)), 1
        if rules.ask == "rank":
            proved = self._least_held(ask.target, ask.wanted)
            brings = max(proved, 1)
        in_reach = self.placed(ask) - proved if rules.extra_turn else self.held(ask)
        return not knowledge.is_impossible(ask.wanted, ask.target) and (
            in_reach + brings >= rules.book
        )

    def in_pond(self, ask: Ask) -> float:
        """How many cards of the group are expected to be in the pond."""
        group = self.group(ask)
        laid = sum(len(book.cards) for book in self.sight.view.books if book.group == group)
        in_hands = self.sight.reading.cards[self._heard.numbers[group]].sum()
        return float(len(self.rules.deck.groups[group].cards) - laid - in_hands)

    def partner_in(self, ask: Ask) -> int | None:
        return self._keenest(self.group(ask), set(self._allies) - {self.seat})

    def rival_in(self, ask: Ask) -> int | None:
        return self._keenest(self.group(ask), self.rules.opponents(self.seat))

    def _keenest(self, group: str, seats: Iterable[int]) -> int | None:
        """Who has asked most in the group, of those who still seem to hold some."""
        holders = [seat for seat in sorted(seats) if self.is_known_to_hold(seat, group)]
        asks = {seat: len(self.sight.reading.asks_by(group, seat)) for seat in holders}
        return max(filter(asks.__getitem__, asks), key=asks.__getitem__, default=None)

    def is_anybodys(self, ask: Ask) -> bool:
        """Where anyone may ask for anything, a card that all have seen is anyone's to take."""
        return self.rules.teams and not self.rules.must_hold and ask.wanted in self._heard.shown

    def stake(self, ask: Ask) -> int:
        """The mover's cards that anyone with another of the group could take afterwards."""
        return 0 if self.likely(ask) == 1 and self.finishes(ask) else self.held(ask)

    def weakest(self, claim: Claim) -> Cell:
        """The least likely of its six. Of equals, one that the mover has least seen."""

        def safety(cell: Cell) -> tuple[float, bool, bool]:
            likely = self.sight.reading.likely(*cell)
            return likely, cell.seat == self.seat, cell.subject in self.sight.shown

        return min((Cell(*holder) for holder in claim.holders), key=safety)

    def dangers(self, ask: Ask) -> list[Danger]:
        """What a miss would hand the player asked, the worst first."""
        if self.rules.hand_size or self.likely(ask) == 1:  # With a pond, the turn goes left.
            return []
        return self._dangers.get(ask.target, [])

    @cached_property
    def _dangers(self) -> dict[int, list[Danger]]:
        exposed: dict[tuple[str, int], list[Card]] = {}
        for card, holder in self._heard.shown.items():
            if holder in self._allies:
                exposed.setdefault((group_of(self.rules, card), holder), []).append(card)
        most_first = sorted(exposed.items(), key=lambda each: -len(each[1]))
        return {
            seat: [
                Danger(seat, group, holder, self.rules.deck.sorted(cards))
                for (group, holder), cards in most_first
                if self.is_known_to_hold(seat, group) and self.sight.reading.asks_by(group, seat)
            ]
            for seat in self.rules.opponents(self.seat)
        }

    def worse_danger(self, ask: Ask, other: Ask) -> Danger | None:
        """A danger of the first ask that the other does not have, when it has less at stake."""
        own, others = self.dangers(ask), self.dangers(other)
        if sum(len(each.cards) for each in own) <= sum(len(each.cards) for each in others):
            return None
        shared = {each.group for each in self._dangers[other.target]}
        return next((each for each in own if each.group not in shared), None)

    def _least_held(self, seat: int, rank: str) -> int:
        shown = int(self._heard.shown_counts[self._heard.numbers[rank], seat])
        return max(shown, 1) if self.sight.knowledge.is_certain(rank, seat) else 0
