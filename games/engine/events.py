"""What happens at a table, in order. These hold hidden cards until `visible_events` has run."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from .actions import Holders
from .cards import Card


@dataclass(frozen=True, slots=True)
class Dealt:
    """The deal, before any book is laid. A hand that the viewer may not see is None."""

    first: int
    counts: tuple[int, ...]
    pond: int
    hands: tuple[tuple[Card, ...] | None, ...]


@dataclass(frozen=True, slots=True)
class Asked:
    seat: int
    target: int
    wanted: str  # a rank or a card, as the rules' `ask` says
    cards: tuple[Card, ...]  # those handed over; none on a miss


@dataclass(frozen=True, slots=True)
class Drew:
    """One card after a miss ("fish"), or a new hand ("refill"). Secret cards are None."""

    seat: int
    reason: Literal["fish", "refill"]
    count: int
    cards: tuple[Card, ...] | None
    lucky: bool = False


@dataclass(frozen=True, slots=True)
class Booked:
    seat: int
    group: str
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Claimed:
    seat: int
    group: str
    named: Holders
    actual: Holders
    outcome: Literal["right", "wrong", "cancelled"]
    team: int | None  # who takes the set


@dataclass(frozen=True, slots=True)
class Passed:
    seat: int
    target: int


@dataclass(frozen=True, slots=True)
class Ended:
    """Every book was made ("complete"), a team cannot be caught ("decided"), or play "stalled"."""

    reason: Literal["complete", "decided", "stalled"]
    scores: tuple[int, ...]
    winners: tuple[int, ...]


Event: TypeAlias = Dealt | Asked | Drew | Booked | Claimed | Passed | Ended
