"""The cards that show the site's goldfish: the back and the two jokers."""

from games.art.svg import (
    GOLD,
    INHERITED,
    INK,
    ORANGE,
    PAPER,
    RED,
    at,
    box,
    card,
    dot,
    group,
    line,
    shape,
    use,
)

NAVY = "#1c4a86"

# The same fish as the site's mark, static/games/art/fish.svg: 64 by 48.
_FISH = (
    shape(
        "M22 24C17 15 10 10 3 11c-1 5 1 10 5 13-4 3-6 8-5 13 7 1 14-4 19-13"
        "M26 13c1-6 6-10 11-10 4 2 7 5 8 9M30 36c0 4 2 8 6 9 3-2 5-5 5-8",
        ORANGE,
    )
    + shape("M16 24C22 14 30 9 39 9c11 0 19 7 22 15-3 9-11 15-22 15-9 0-17-5-23-15", "#ffa23e")
    + shape(
        "M45 9.7C53 11.6 58.6 17.5 61 24c-2.4 7.2-8 12.5-16 14.4-5.5-8.5-5.5-20 0-28.7", "#ffd08a"
    )
    + line("M35 16c-4 1.5-4 6.5 0 8-4 1.5-4 6.5 0 8M28 20c-4 1.5-4 6.5 0 8", ORANGE, 1.8)
    + dot(50, 21, 2.9, INK)
    + dot(51, 20, 1, "#fff")
    + line("M52 28.5c1.8 1.3 4 1.2 5.6-.2", INK, 1.5)
)
_JESTERS_CAP = (
    shape(
        "M36 10C35 1 30-3 23-1c5-10 17-8 21 3 0-10 4-15 9-16"
        "-2 6-1 12 0 17 6-6 14-2 15 6-5-3-9-1-12 8",
        INHERITED,
    )
    + line("M36 10q11-1 20 7", GOLD, 3.4)
    + "".join(dot(x, y, 2.8, GOLD) for x, y in ((23, 0), (53, -14), (68, 10)))
)
PARTS = {"fish": _FISH}

_STAR = shape("M0-13l3.6 8.4 9 .8-6.8 6 2 8.8L0 6.3-7.8 11l2-8.8-6.8-6 9-.8")
# A sun and a moon, so that colour is not all that tells the jokers apart.
_SUN = dot(0, 0, 5.5) + dot(
    0, 0, 8.8, "none", stroke=INHERITED, stroke_width=3, stroke_dasharray="0 6.91"
)
_MOON = shape("M2-10A10 10 0 1 0 9 5 9 9 0 0 1 2-10")


def _joker(code: str, colour: str, sign: str) -> str:
    index = group(at(16.5, 21), _STAR) + group(at(16, 48), sign)
    leap = group(at(8, 75, 1.06, turn=-32), use("fish"), _JESTERS_CAP)
    splash = line("M12 120q6 6 12 0 6 6 12 0 6 6 12 0 6 6 12 0M38 111l1-5m9 6l4-5", "#58aebf", 2.6)
    indices = index + group(at(100, 140, turn=180), index)
    return card(code, splash, leap, indices, color=colour, fill=colour)


def _back() -> str:
    scale = "a7 7 0 0 0 14 0"
    rows = (
        f"M15 {y}{scale * 5}" if row % 2 else f"M8 {y}{scale * 6}"
        for row, y in enumerate(range(14, 127, 7))
    )
    return card(
        "back",
        box(5, 5, 90, 130, 6, NAVY),
        line("".join(rows), "#4f86c6", 1.3),
        dot(50, 70, 31, NAVY, stroke=GOLD, stroke_width=2.5),
        use("fish", at(24.5, 52, 0.78)),
        dot(70, 58, 2, PAPER),
        dot(66, 51.5, 1.4, PAPER),
    )


CARDS = [_joker("RJ", RED, _SUN), _joker("BJ", INK, _MOON), _back()]
