"""What the asks prove about where the cards are now.

A card that has never changed hands is "hidden": it still lies where it was dealt, so whatever was
once true of it stays true. Everything that the rules imply comes down to three kinds of clue.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from games.engine import Asked, Card, Event, View


@dataclass(slots=True)
class Clues:
    """Each clue is kept with the index of the event that gave it."""

    # The seat was handed the card in front of everyone, and still has it.
    shown: dict[Card, tuple[int, int]] = field(default_factory=dict)
    # The seat was not dealt this card.
    lacks: dict[tuple[Card, int], int] = field(default_factory=dict)
    # The seat holds at least one of the set's hidden cards.
    holds_one: dict[tuple[str, int], int] = field(default_factory=dict)


def read_clues(view: View, events: Sequence[Event]) -> Clues:
    """The public clues about the sets in play. Leaving out all of a set's events is safe."""
    rules, clues = view.rules, Clues()
    shown, lacks, holds_one = clues.shown, clues.lacks, clues.holds_one
    groups, group_of = rules.deck.groups, rules.deck.group_of
    claimed = {book.group for book in view.books}
    for index, event in enumerate(events):
        if not isinstance(event, Asked) or (group := group_of[event.wanted]) in claimed:
            continue
        card, seat = event.wanted, event.seat
        if rules.must_hold and (group, seat) not in holds_one:
            for other in groups[group].cards:
                if other in shown and shown[other][0] == seat:
                    break
            else:
                holds_one[group, seat] = index
        if event.cards:
            if card not in shown:
                # This may be the very card that the clue was about.
                holds_one.pop((group, event.target), None)
            shown[card] = (seat, index)
        elif card not in shown:
            lacks.setdefault((card, event.target), index)
            if not rules.bluff:
                lacks.setdefault((card, seat), index)
    return clues


def placed_cards(view: View, clues: Clues) -> dict[Card, int]:
    """The cards that the viewer has seen where they now are."""
    placed = {card: seat for card, (seat, _) in clues.shown.items()}
    if view.seat is not None:
        placed.update(dict.fromkeys(view.hand, view.seat))
    return placed
