"""The court cards are merfolk: their tails curl neatly between the two indices."""

from games.art import faces
from games.art.svg import GOLD, INHERITED, PAPER, WOOD, at, dot, line, shape, use

SEA_GREEN = "#2a9d8f"

_WATER = shape(
    "M38 6h49a7 7 0 0 1 7 7v56a7 7 0 0 1-7 7H77a7 7 0 0 0-7 7v44a7 7 0 0 1-7 7H13a7 7 0 0 1-7-7"
    "V72a7 7 0 0 1 7-7H24a7 7 0 0 0 7-7V13a7 7 0 0 1 7-7",
    "#dcefe9",
) + "".join(dot(x, y, r, PAPER) for x, y, r in ((15, 76, 3), (23, 72, 1.6), (61, 126, 2.4)))
_TAIL = (
    shape("M30 111C28 99 20 91 10 90c-1 9 2 17 9 21-6 4-8 11-7 18 10-1 17-7 18-18", GOLD)
    + shape("M43 82c3 14-1 25-17 27v4c28 9 47-7 44-31", SEA_GREEN)
    + line("M49 91q3 5 7 0 4 5 8 0M46 99q3 5 7 0 4 5 8 0M42 107q3 5 7 0 4 4 7-1", "#bfeadf", 1.3)
)
_TUNIC = shape("M53 54c-12 2-13 14-10 29h27c5-14 8-27-3-29", INHERITED) + line(
    "M43.5 83q13 4 26.5 0", GOLD, 4
)
_ARMS = line("M48 59q-14 8-7 17M70 59q7 9 13 5", INHERITED, 7)

PARTS = {
    "merfolk": _WATER + _TAIL + _TUNIC + _ARMS,
    "hands": dot(43, 78, 3.7) + dot(85, 63, 3.9),
    "head-K": faces.KING,
    "head-Q": faces.QUEEN,
    "head-J": faces.JACK,
    "locks": faces.QUEENS_HAIR,
    "feathered-cap": faces.HATS["feathered"],
}

_HELD = {
    "K": line("M85.5 73V27M80 30v5q0 5 5.5 5t5.5-5v-5", "#d99a12", 2.4),
    "Q": line("M85.5 70V50", "#d99a12", 2.2)
    + shape("M85.5 38l2.2 5 5.3.5-4 3.6 1.2 5.4-4.7-2.8-4.7 2.8 1.2-5.4-4-3.6 5.3-.5", GOLD),
    "J": line("M85 72l2-38", WOOD, 2.2) + shape("M86.5 34l-9 5 8.5 7", GOLD),
}
_SKIN = {"C": faces.TAN, "D": faces.FAIR, "H": faces.BROWN, "S": faces.PINK}
_HAIR = {"C": faces.BLACK, "D": faces.GINGER, "H": faces.BLACK, "S": faces.CHESTNUT}


def figure(rank: str, suit: str) -> str:
    head = at(59, 40)
    skin, hair = _SKIN[suit], faces.GREY if rank == "K" else _HAIR[suit]
    drawing = use("merfolk")
    if rank == "Q":
        drawing += use("locks", head, color=hair) + shape("M53 54l-5 26h21l-3-26", INHERITED)
        drawing += line("M50 56q9 9 18 0", PAPER, 3.6, stroke_dasharray="0 4")
    if rank == "J":
        drawing += shape("M49 54h20l-3 10-7-6-7 6", PAPER)
    if rank != "K":
        drawing += use(f"suit-{suit}", at(58, 72, 0.5), fill=PAPER)
    drawing += (
        _HELD[rank] + use("hands", fill=skin) + use(f"head-{rank}", head, fill=skin, color=hair)
    )
    if rank == "J":
        drawing += use("feathered-cap", head)
    return drawing
