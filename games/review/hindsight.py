"""What became of a chance that was not taken, told by public events alone."""

from bisect import bisect_left
from typing import Literal, NamedTuple

from games.engine import Asked, Booked, Claimed

from .choices import Cell, group_of
from .perspective import Perspective


class Fate(NamedTuple):
    """`seat` took, booked or claimed it at `move`. "left" is still in play when the game ends."""

    kind: Literal["taken", "won", "lost", "cancelled", "left"]
    move: int
    seat: int


def fate_of_card(perspective: Perspective, sure: Cell, move: int) -> Fate:
    """Follow an opponent's card from this move on, until it comes to our side or leaves play."""
    rules, holder = perspective.rules, sure.seat
    group = group_of(rules, sure.subject)
    ours = rules.allies(perspective.seat or 0)
    for number, event in perspective.events_from(move):
        match event:
            case Asked() if event.cards and (event.wanted, event.target) == (sure.subject, holder):
                holder = event.seat
                if holder in ours:
                    return Fate("taken", number, holder)
            # With pairs, the holder may lay down a book of the rank and keep this very card.
            case Booked() if event.seat == holder and sure.subject in (event.group, *event.cards):
                return Fate("lost", number, holder)
            case Claimed() if event.group == group:
                return _claim_fate(perspective, event, number)
    return Fate("left", len(perspective.views) - 1, holder)


def fate_of_set(perspective: Perspective, group: str, move: int) -> Fate:
    for number, event in perspective.events_from(move):
        if isinstance(event, Claimed) and event.group == group:
            return _claim_fate(perspective, event, number)
    return Fate("left", len(perspective.views) - 1, perspective.seat or 0)


def _claim_fate(perspective: Perspective, claim: Claimed, number: int) -> Fate:
    if claim.team is None:
        return Fate("cancelled", number, claim.seat)
    ours = claim.team == perspective.rules.side(perspective.seat or 0)
    return Fate("won" if ours else "lost", number, claim.seat)


def claimable_since(perspective: Perspective, group: str, position: int) -> int:
    """The position from which a set that is a certain claim at `position` has been one.

    After the last of its cards to change hands, knowledge of it can only grow, so halving works.
    """
    cards = perspective.rules.deck.groups[group].cards
    sight = perspective.at(position)
    hits = (
        number
        for number, event in zip(sight.move_numbers, sight.events, strict=True)
        if isinstance(event, Asked) and event.cards and event.wanted in cards
    )

    def is_certain(earlier: int) -> bool:
        return perspective.at(earlier).knowledge.certain_claim(group) is not None

    return bisect_left(range(position), True, lo=max(hits, default=0), key=is_certain)
