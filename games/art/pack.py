"""The ordinary pack. Suits are drawn in the inherited colour, so CSS gives two colours or four."""

from games.art import bots, courts, fish, people
from games.art.svg import (
    INHERITED,
    Say,
    at,
    box,
    card,
    document,
    dot,
    emblem,
    group,
    line,
    shape,
    use,
)
from games.engine.cards import RANKS
from games.engine.messages import pgettext

# Our own numerals, as pen strokes 16 wide and 24 high: they look the same on every device.
STROKES = {
    "2": "M1 6C1-1.5 15-2.5 15 6.5 15 13 4 16 1 24H15.5",
    "3": "M1.5 0H14L7 9.5C18 8.5 18 24.3 7.5 24.3Q3 24.3 .8 20.5",
    "4": "M12 24V0L0 17H16.5",
    "5": "M14 0H3L2 10.5C8 7 15.5 9.5 15.5 16.5 15.5 25 4.5 26.5 1 20.5",
    "6": "M12 0C5 1.5 .8 9 .8 16.8a7.3 7.4 0 0 0 14.6 0 7.3 7.4 0 0 0-14.6 0",
    "7": "M.5 0H15.5L5.5 24",
    "8": "M8 11a6 5.6 0 0 0 0-11.2A6 5.6 0 0 0 8 11a7.3 6.6 0 0 0 0 13.2A7.3 6.6 0 0 0 8 11",
    "9": "M4 24C11 22.5 15.2 15 15.2 7.2a7.3 7.4 0 0 0-14.6 0 7.3 7.4 0 0 0 14.6 0",
    "T": "M-2 2.5L1 0V24M7.5 6a5 6 0 0 1 10 0V18a5 6 0 0 1-10 0z",
    "J": "M6 0H14V16.5C14 26 2 26.5 1 18.5",
    "Q": "M0 10a8 10 0 0 1 16 0v4a8 10 0 0 1-16 0zM9 17l8 8.5",
    "K": "M1.5 0V24M15 0L2 14M6.5 10L16 24",
    "A": "M0 24L8 0l8 24M2.7 17H13.3",
    "V": "M0 0L8 24 16 0",
    "D": "M1.5 0V24H5.5C19 24 19 0 5.5 0z",
    "R": "M1.5 24V0H8C17 0 17 13 8 13H1.5M8 13L15.5 24",
}
LETTERS = {
    # Translators: the letter in a card's corner. It needs its strokes in games/art/pack.py.
    "J": pgettext("card index", "J"),
    "Q": pgettext("card index", "Q"),
    "K": pgettext("card index", "K"),
    "A": pgettext("card index", "A"),
}

# About 20 across, centred on the origin.
SUITS = {
    "C": dot(0, -5.3, 5.1)
    + dot(-5.3, 2.3, 5.1)
    + dot(5.3, 2.3, 5.1)
    + shape("M-2-2h4L1 3q0 5 3.5 7.5h-9Q-1 8-1 3"),
    "D": shape("M0-11Q4-5 9 0 4 5 0 11-4 5-9 0-4-5 0-11"),
    "H": shape("M0 10C-3 5-10 1-10-4.2-10-11-1.5-11.5 0-5 1.5-11.5 10-11 10-4.2 10 1 3 5 0 10"),
    "S": shape(
        "M0-11C3-6 9.5-3 9.5 2.2 9.5 7.5 3 8 1 4.5q.5 4 3.2 6h-8.4q2.7-2 3.2-6"
        "C-3 8-9.5 7.5-9.5 2.2-9.5-3-3-6 0-11"
    ),
}

# The heights of the pips in the two side columns, and in the middle one.
PIPS: dict[str, tuple[tuple[float, ...], tuple[float, ...]]] = {
    "2": ((), (36, 104)),
    "3": ((), (32, 70, 108)),
    "4": ((32, 108), ()),
    "5": ((32, 108), (70,)),
    "6": ((30, 70, 110), ()),
    "7": ((30, 70, 110), (50,)),
    "8": ((30, 70, 110), (50, 90)),
    "9": ((22, 52, 88, 118), (70,)),
    "T": ((21, 58, 82, 119), (39.5, 100.5)),
}
PANEL = box(28.5, 9, 43, 122, 7, "#f6ecd2")


def sprite(say: Say) -> str:
    parts = {f"suit-{suit}": drawing for suit, drawing in SUITS.items()}
    for rank in RANKS:
        index = say(LETTERS[rank]) if rank in LETTERS else rank
        parts[f"rank-{rank}"] = line(STROKES[index], INHERITED, 4.3)
    cards = [
        card(rank + suit, _middle(rank, suit), _indices(rank, suit), fill=INHERITED)
        for suit in SUITS
        for rank in RANKS
    ]
    emblems = [emblem(suit, use(f"suit-{suit}", at(0, 0, 1.2), fill=INHERITED)) for suit in SUITS]
    symbols = [*cards, *fish.CARDS, *emblems, *bots.FACES, *people.FACES]
    return document(parts | courts.PARTS | fish.PARTS, symbols)


def _indices(rank: str, suit: str) -> str:
    index = use(f"rank-{rank}", at(7.5, 9.5)) + use(f"suit-{suit}", at(15.5, 50))
    return index + group(at(100, 140, turn=180), index)


def _middle(rank: str, suit: str) -> str:
    if rank == "A":
        ripples = (
            dot(50, 70, radius, "none", stroke=INHERITED, opacity=opacity)
            for radius, opacity in ((23.5, 0.3), (27.5, 0.12))
        )
        return "".join(ripples) + use(f"suit-{suit}", at(50, 70, 1.75))
    if rank not in PIPS:
        return courts.figure(rank, suit)
    sides, middle = PIPS[rank]
    places = [(x, y) for y in sides for x in (39.5, 60.5)] + [(50, y) for y in middle]
    size = 0.85 if sides else 1.25
    return PANEL + "".join(
        use(f"suit-{suit}", at(x, y, size, turn=180 if y > 70 else 0)) for x, y in places
    )
