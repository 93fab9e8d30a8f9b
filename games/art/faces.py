"""Heads and hats, centred on the origin. A head inherits skin as `fill` and hair as `color`."""

from games.art.svg import GOLD, INHERITED, INK, PAPER, RED, STEEL, box, dot, line, mirrored, shape

HAIR = INHERITED
FAIR, PINK, OLIVE, TAN, BROWN = "#fbd5b5", "#f6c3a4", "#e6b280", "#c98d5c", "#a66b42"
BLACK, CHESTNUT, GINGER, BLOND, GREY = "#2b2422", "#6b3d1f", "#c9561d", "#dda528", "#a9afb5"

FACE = (
    dot(0, 0, 15)
    + mirrored(
        dot(14.5, 2, 3.2),
        dot(9, 5.5, 3, "#ee5a4f", opacity=0.35),
        dot(5.6, 0, 1.9, INK),
        dot(6.1, -0.7, 0.6, "#fff"),
    )
    + line("M-1.4 3.6q1.4 1.3 2.8 0", "#7a3b1d", 1, opacity=0.6)
)
SMILE = line("M-4.2 7.6q4.2 4 8.4 0", "#7c2320", 1.5)
GRIN = shape("M-5 7h10a5 5 0 0 1-10 0", "#7c2320") + shape("M-3.4 7h6.8v1.9h-6.8", "#fff")
LIPS = shape("M-4.4 7.6q4.4 1 8.8 0-4.4 6.4-8.8 0", RED) + mirrored(line("M7-1l2.2-1.4", INK, 1))
MOUSTACHE = mirrored(shape("M0 5c4-3 7 3 13-1-1 7-9 8-13 4", HAIR))
PARTING = mirrored(shape("M0-16.5C10-16.5 17-9 16 1 10-1 3-5 0-11", HAIR))
FRINGE = shape("M-16 0c-2-22 34-22 32 0l-4-7-5 2-3-4-6 4-3-3-7 2z", HAIR)

MR = (
    FACE
    + mirrored(
        shape("M-1-16C11-17 17-8 15.5 1L12-2Q11-10-1-11", HAIR), line("M3.5-4.6l5-.4", HAIR, 1.6)
    )
    + line("M-2.5 11q2.5 1.5 5 0", "#7c2320", 1.3)
    + MOUSTACHE
)
MRS = (
    dot(0, -20, 8, HAIR)
    + box(-7, -18.5, 14, 4, 2, GOLD)
    + FACE
    + PARTING
    + LIPS
    + mirrored(dot(15.5, 7.5, 2.2, GOLD))
)
MASTER = (
    FACE
    + FRINGE
    + shape("M-9-13l-2-8 7 4 3-7 4 7 7-4-1 8", HAIR)
    + GRIN
    + mirrored(line("M8 4.5h.1m2.4 1h.1m-2 1.6h.1", "#8a4a22", 1))
)
MISS = (
    mirrored(shape("M13-9C23-15 25 2 22 12 16 8 16 0 13-3", HAIR))
    + FACE
    + shape("M-16 2c-3-25 35-25 32 0l-3-7q-13-3-26 0z", HAIR)
    + SMILE
    + shape("M0-17l-11-7q-3 7 0 13l22-13q3 7 0 13z", "#ef4d6e")
    + dot(0, -17.3, 2.8, "#b81e44")
)

_CROWN = shape("M-14-9l-4-19 10 8 8-12 8 12 10-8-4 19q-14-4-28 0", GOLD)
KING = (
    box(-18, -12, 36, 26, 9, HAIR)
    + FACE
    + shape("M-15 2q4 6 15 4 11 2 15-4C19 16 8 23 0 29-8 23-19 16-15 2", HAIR)
    + mirrored(line("M3-4.5l6-.5", HAIR, 2), line("M1 9.5q6 2 10-2", INK, 0.8, opacity=0.35))
    + shape("M-3 11h6a3 3 0 0 1-6 0", "#7c2320")
    + _CROWN
    + dot(0, -18, 2.6, RED)
    + mirrored(dot(9, -15, 1.5, PAPER))
)
QUEEN = (
    FACE
    + PARTING
    + LIPS
    + shape("M-11-13l-3-11 8 5 6-8 6 8 8-5-3 11q-11-4-22 0", GOLD)
    + mirrored(dot(14, -24.5, 2.2, "#ef4d6e"))
    + dot(0, -27.5, 2.4, "#ef4d6e")
)
QUEENS_HAIR = mirrored(shape("M-1-17C15-19 21-7 20 4c-1 8 7 11 5 20-1 7-9 10-16 7H-1", HAIR))
JACK = box(-17.5, -10, 35, 21, 7, HAIR) + FACE + FRINGE + GRIN

# Hats inherit the colour of their wearer's clothes.
HATS = {
    "quiff": shape("M-15-5c-4-14 7-21 19-17 6 2 10-1 12-3 4 9 0 16-8 16-7 0-15-3-23 4", BLACK),
    "boater": box(-12, -24, 24, 13, 2, "#ecc871")
    + box(-12, -17, 24, 5, 0, INHERITED)
    + box(-21, -13, 42, 4, 2, "#d9ab45"),
    "toque": shape(
        "M-12-9v-10c-11-4-5-17 4-13 3-7 13-7 16 0 9-4 15 9 4 13v10q-12-3-24 0z",
        "#fff",
        stroke="#cdbb8c",
    ),
    "bowler": shape("M-13-11c-1-21 27-21 26 0", INHERITED)
    + box(-13, -15, 26, 4, 0, GOLD)
    + line("M-18-11q18 3 36 0", INHERITED, 3.5),
    "cap": shape("M-16-7c-3-19 29-20 31-4l8 3q-2 3-9 1-15-4-30 0", INHERITED),
    "stocking": shape("M-15-9c0-19 26-25 36-7l-7-1 1 8", INHERITED)
    + box(-16, -13, 32, 6, 3, PAPER)
    + dot(21, -14, 3.5, GOLD),
    "mirror": line("M-14-7q14-7 28 0", INK, 2.5) + dot(0, -14, 7, STEEL) + dot(0, -14, 4.5, "#fff"),
    "beret": shape("M-14-8c-12-9 8-19 24-14 13 4 13 13 4 13q-14-4-28 1", INHERITED)
    + line("M2-22l1-4", INHERITED, 2.5),
    "topper": shape("M-11-11l-2-22h26l-2 22", INK)
    + box(-11.5, -17, 23, 4, 0, RED)
    + box(-19, -13, 38, 4, 2, INK),
    "spectacles": shape("M-15-5c-1-16 31-16 30 0-6-2-9-5-10-7-5 4-13 3-20 7", GREY)
    + mirrored(dot(5.8, 0, 4.6, "none", stroke=INK, stroke_width=1.1)),
    "feathered": shape("M2-18C6-31 19-33 26-29 22-20 13-15 2-18", GOLD)
    + shape("M-17-7c-9-10 6-17 21-15 14 2 19 10 12 14q-16-5-33 1", INHERITED),
}
