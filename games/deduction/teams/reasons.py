"""Which events prove something: the clues are dropped for as long as the proof stands."""

from collections.abc import Callable

from games.engine import Card, View

from .clues import Clues
from .odds import Odds
from .spreads import SET_SIZE


def events_ruling_out(view: View, clues: Clues, card: Card, seats: list[int]) -> tuple[int, ...]:
    """Enough events to show that none of the seats has the card, with none to spare."""
    if card in view.hand:
        return ()
    if card in clues.shown:
        return (clues.shown[card][1],)
    seats = [seat for seat in seats if seat != view.seat and view.counts[seat]]
    if all((card, seat) in clues.lacks for seat in seats) and len(seats) <= 1:
        return tuple(clues.lacks[card, seat] for seat in seats)

    deck = view.rules.deck
    at = divmod(deck.position[card], SET_SIZE)

    def proves(indexes: list[int]) -> bool:
        return not Odds(view, _only(clues, set(indexes))).possible[at][seats].any()

    # The nearer a clue is to the card, the easier it is to follow, so the later it is dropped.
    about = [
        *((index, other) for other, (_, index) in clues.shown.items()),
        *((index, other) for (other, _), index in clues.lacks.items() if other not in clues.shown),
        *((index, deck.groups[group].cards[0]) for (group, _), index in clues.holds_one.items()),
    ]
    about.sort(key=lambda clue: (deck.group_of[clue[1]] != deck.group_of[card], clue[1] != card))
    indexes = list(dict.fromkeys(index for index, _ in about))
    return () if proves([]) else tuple(sorted(_needed(proves, [], indexes)))


def _needed(proves: Callable[[list[int]], bool], kept: list[int], rest: list[int]) -> list[int]:
    """A minimal part of `rest` that completes the proof, preferring its start (QuickXplain)."""
    if len(rest) <= 1:
        return rest
    first, second = rest[: len(rest) // 2], rest[len(rest) // 2 :]
    second = [] if proves(kept + first) else _needed(proves, kept + first, second)
    first = [] if second and proves(kept + second) else _needed(proves, kept + second, first)
    return first + second


def _only(clues: Clues, indexes: set[int]) -> Clues:
    return Clues(
        shown={card: clue for card, clue in clues.shown.items() if clue[1] in indexes},
        # What a seat was not dealt, it may since have been handed.
        lacks={
            (card, seat): index
            for (card, seat), index in clues.lacks.items()
            if index in indexes and card not in clues.shown
        },
        holds_one={clue: index for clue, index in clues.holds_one.items() if index in indexes},
    )
