"""The bots' faces: a sea creature for each name. Outlines keep them clear on any seat's colour."""

from games.art.svg import GOLD, INK, PAPER, RED, at, dot, group, line, mirrored, portrait, shape

_EDGE: dict[str, str | float] = {"stroke": INK, "stroke_width": 1.1}


def _body(outline: str, fill: str) -> str:
    return shape(outline, fill, **_EDGE)


def _eye(x: float, y: float, size: float = 2.8) -> str:
    return dot(x, y, size, "#fff", stroke=INK, stroke_width=0.7) + dot(x, y + 0.3, size / 2, INK)


def _smile(y: float, width: float = 3) -> str:
    return line(f"M{-width:g} {y:g}q{width:g} {width:g} {2 * width:g} 0", INK, 1.2)


_SHARK = (
    _body("M-4-8Q-2-16 4-18 3-12 6-8", "#5b7c99")
    + mirrored(_body("M10 1l8 7-9 1", "#5b7c99"))
    + _body("M-13 4C-13-15 13-15 13 4c0 14-26 14-26 0", "#7fa0bd")
    + _body("M-9 3q9 3 18 0C7 13-7 13-9 3", "#fff")
    + line("M-7 6l2.3 2.5L-2.4 6 0 9l2.4-3 2.3 2.5L7 6", INK, 0.8)
    + mirrored(_eye(5.5, -3))
)
_CRAB = (
    mirrored(
        line("M9 8l6 2M8 11l5 4M10 2l3-5M4-2v-5", INK, 1.4),
        _body("M13-2c-6-2-5-9-2-11l2 5 2-5c4 3 3 10-2 11", "#ee5a4f"),
    )
    + _body("M-12 6c0-12 24-12 24 0 0 10-24 10-24 0", "#ee5a4f")
    + mirrored(_eye(4, -8, 3.2))
    + _smile(5, 4)
)
_PUFFER = (
    "".join(group(at(0, 0, turn=a), _body("M-3-11L0-17l3 6", "#d9ab45")) for a in range(0, 360, 36))
    + dot(0, 0, 12.5, "#ffe27a", **_EDGE)
    + mirrored(_eye(5.5, -3, 3.4), dot(8, 4, 2.2, "#ee5a4f", opacity=0.5))
    + dot(0, 5, 2.2, RED, **_EDGE)
)
_OYSTER = (
    _body("M-8 5C-22-2-14-13-8-11c2-7 14-7 16 0C14-13 22-2 8 5", "#f29ac0")
    + line("M-8-11l4 10M8-11L4-1M0-15v10", "#b81e44", 0.8)
    + dot(0, 1.5, 8.5, PAPER, **_EDGE)
    + _body("M-15 6Q0 12 15 6C12 18-12 18-15 6", "#d86b9c")
    + mirrored(dot(3.2, -0.5, 1.4, INK))
    + _smile(3, 2.2)
)
_RAY = (
    line("M0 8q-1 9 7 8", INK, 1.6)
    + _body("M0-13C7-13 9-6 18-2 12 5 6 4 0 11-6 4-12 5-18-2-9-6-7-13 0-13", "#3f8fd1")
    + mirrored(_eye(4, -5.5), dot(11, -1, 1.1, PAPER), dot(7.5, 2, 0.9, PAPER))
    + _smile(0)
)
_OCTOPUS = (
    mirrored(
        line("M7 4q6 7 8 1M3 6q1 11 6 7", INK, 5.6),
        line("M7 4q6 7 8 1M3 6q1 11 6 7", "#a678dd", 3.4),
    )
    + _body("M-11-3c0-17 22-17 22 0 0 14-22 14-22 0", "#a678dd")
    + mirrored(_eye(4.6, -3.5))
    + _smile(1.5)
    + dot(7, -12, 2.8, GOLD, **_EDGE)
)
_SPRAT = (
    _body("M-8 1l-8-7q3 7 0 14zM-3-5l3-6 5 5", "#1f8f86")
    + _body("M-11 1C-3-9 11-9 17 1 11 10-3 10-11 1", "#dfeef0")
    + line("M-7 0Q-1-4 5-3", "#1f8f86", 2)
    + _eye(10, -1)
    + line("M11 4q2 1 4-1", INK, 1.1)
    + dot(10, -11, 1.8, PAPER, **_EDGE)
)
_DAB = (
    _body("M-10 1l-7-6v12z", "#8a5a2e")
    + _body("M-12 1C-8-19 14-16 16 1 14 18-8 20-12 1", "#8a5a2e")
    + _body("M-12 1C-6-14 13-11 16.5 1 13 13-6 15-12 1", "#d7a869")
    + "".join(dot(x, y, 1.3, "#8a5a2e") for x, y in ((-5, -2), (-3, 4), (2, 7)))
    + _eye(3, -4)
    + _eye(9, -2.5, 3.2)
    + line("M7 5q3 2 6-1", INK, 1.2)
)

FACES = [
    portrait(name, drawing)
    for name, drawing in {
        "Finn": _SHARK,
        "Coral": _CRAB,
        "Gill": _PUFFER,
        "Pearl": _OYSTER,
        "Ray": _RAY,
        "Marina": _OCTOPUS,
        "Sprat": _SPRAT,
        "Dab": _DAB,
    }.items()
]
