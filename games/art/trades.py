"""An emblem for each family's trade, about 24 across and centred on the origin."""

from games.art.svg import GOLD, INK, RED, STEEL, WOOD, box, dot, group, line, mirrored, shape

SCISSORS = mirrored(
    shape("M-3 4L7-12C8-6 4 0-1 5", STEEL),
    dot(5, 7.5, 3.6, "none", stroke="#0b7f86", stroke_width=2.4),
) + dot(0, 0.5, 1.2, INK)

HAM = group(
    "rotate(40)",
    line("M0 3v7", "#c9b58c", 3.5),
    mirrored(dot(2, 11, 2.4, "#c9b58c")),
    shape("M-2.5 6C-14-3-9-12 0-12S14-3 2.5 6", RED),
    shape("M-6-7a6 3.5 0 0 0 12 0A6 3.5 0 0 0-6-7", "#f9b4a8"),
    dot(0, -7, 1.5, "#fff"),
)

LOAF = shape("M-12 4C-13-11 13-11 12 4q0 4-4 4H-8q-4 0-4-4", "#cf852c") + line(
    "M-6.5 0l2-4M-1 0l2-4.5M4.5 0l2-3.5", "#ffe9b8", 2
)

BARREL = (
    shape("M-7-11H7q6 11 0 22H-7q-6-11 0-22", WOOD)
    + mirrored(line("M2.5-10.5q2 10.5 0 21", "#7a4a26", 0.9))
    + line("M-8.5-6h17M-8.5 6h17", INK, 2.2)
    + dot(0, 0, 1.9, GOLD)
)

HAMMER = group(
    "rotate(35)",
    box(-2.2, -6, 4.4, 19, 2, "#d9611a"),
    shape("M-10-11h4v1l9-1q7 1 8 8-4-3-8-2l-9-.5v1.5h-4", "#55626d"),
)

DROP = shape("M0-12C3-6 8.5-2 8.5 3.5a8.5 8.5 0 0 1-17 0C-8.5-2-3-6 0-12", "#7a3fb0") + line(
    "M-4.5 3q0 4 3.5 5", "#e3ccf7", 1.8
)

MEDICINE = (
    box(-3, -9, 6, 6, 0, "#2380c8")
    + box(-4.5, -12.5, 9, 4, 1, INK)
    + box(-8, -5.5, 16, 17, 3.5, "#2380c8")
    + line("M-3.8 3h7.6M0-.8v7.6", "#fff", 2.8)
)

CARROT = group(
    "rotate(38)",
    line("M0-5v-8M0-5l-5-6M0-5l5-6", "#3f8a2c", 3),
    shape("M-5.5-3c0-4.5 11-4.5 11 0Q4 7 0 14-4 7-5.5-3", "#f47d1f"),
    line("M-4 0h3.5M3 4H.5", "#b8500c", 1.1),
)

PALETTE = shape("M0-11C15-11 15 4 7 3 1 2 6 11-1 11-16 10-15-11 0-11", "#e2b577") + "".join(
    dot(x, y, 2.6, paint)
    for x, y, paint in (
        (6, -3.5, "#d2408c"),
        (-0.5, -6, "#2380c8"),
        (-6.5, -2, RED),
        (-4, 5, "#3f8a2c"),
    )
)

BRUSH = line("M0-2v15", WOOD, 2.6) + group(
    "translate(0 -3)",
    *(line("M-9.5 0h19", INK, 1.5, transform=f"rotate({turn})") for turn in range(15, 180, 30)),
    dot(0, 0, 4, INK),
)

REEL = (
    box(-6.5, -8, 12, 16, 1, "#27409a")
    + line("M-6-3.5l11-1.5M-6 1l11-1.5M-6 5.5l11-1.5", "#9db2f5", 0.9)
    + line("M-8-9H7M-8 9H7", WOOD, 3.2)
    + line("M5 1c7-2 3 6 7 4", "#27409a", 1.3)
)
