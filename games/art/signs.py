"""The signs that take the place of words at the picture table, drawn like its creatures."""

from games.art.svg import GOLD, INHERITED, INK, RED, box, dot, line, shape

_EDGE: dict[str, str | float] = {"stroke": INK, "stroke_width": 4}

SIGNS = {
    "again": line("M29-13A31 31 0 1 0 28 15", INHERITED, 13)
    + shape("M41-36L40-1 8-12z", INHERITED, stroke=INHERITED, stroke_width=6),
    "crown": shape("M-34 30L-43-22-19-2 0-34 19-2 43-22 34 30z", GOLD, **_EDGE)
    + dot(0, 12, 8, RED),
    "eye": shape("M-46 0Q0-52 46 0 0 52-46 0z", "#fff", **_EDGE)
    + dot(0, 0, 17, INK)
    + dot(6, -6, 5, "#fff"),
    "lock": line("M-20-6V-20a20 20 0 0 1 40 0V-6", INHERITED, 10)
    + box(-33, -8, 66, 52, 10, INHERITED),
    "pause": box(-30, -36, 22, 72, 7, INHERITED) + box(8, -36, 22, 72, 7, INHERITED),
    "play": shape("M-20-32L34 0-20 32z", INHERITED, stroke=INHERITED, stroke_width=12),
    "point": shape(
        "M-18 8V-38c0-11 16-11 16 0v24c2-8 14-7 14 3 3-7 13-5 13 4 4-5 13-3 13 6V20"
        "C38 36 28 46 12 46-6 46-14 42-22 30L-36 8c-5-10 6-16 12-8z",
        "#fff",
        **_EDGE,
    )
    + line("M-2-14V2M12-11V3M25-7V5", INK, 3),
    "question": dot(0, 0, 46, GOLD, **_EDGE)
    + line("M-15-14C-14-33 17-32 16-13 15-2 0-3 0 10", INK, 10)
    + dot(0, 28, 6, INK),
    "sleep": line("M-30 0h26L-30 30H-4M6-32H30L6-4H30", INHERITED, 8),
}
