"""The faces that people choose. They live on land, so none is taken for a card or a bot."""

from games.art.svg import INK, PAPER, at, dot, face, group, line, mirrored, shape

_EDGE: dict[str, str | float] = {"stroke": INK, "stroke_width": 1.1}
_PINK = "#f78fa7"


def _part(outline: str, fill: str) -> str:
    return shape(outline, fill, **_EDGE)


def _head(fill: str, y: float = 2, radius: float = 13) -> str:
    return dot(0, y, radius, fill, **_EDGE)


def _eyes(y: float = 0, x: float = 5) -> str:
    return mirrored(dot(x, y, 1.9, INK))


def _nose(y: float = 4, fill: str = INK) -> str:
    smile = line(f"M-4 {y + 4:g}q3 2 4-2 1 4 4 2", INK, 1)
    return smile + _part(f"M-1.8 {y:g}h3.6l-1.8 2z", fill)


_DRAWINGS = {
    "cat": mirrored(_part("M3-10l10-6v15", "#ffa23e"))
    + _head("#ffa23e")
    + line("M0-10v4M-4-9v2M4-9v2", "#b85410", 1.5)
    + _eyes()
    + _nose(fill=_PINK)
    + mirrored(line("M9 4l8-1M9 7l7 2", INK, 0.9)),
    "dog": _head("#f3dcb4", 1)
    + dot(5, -2, 4, "#c58a4e")
    + mirrored(_part("M7-11C17-13 20 2 16 7 10 7 10-3 7-11", "#8a5a2e"))
    + _part("M-2.5 8c0 7 5 7 5 0", _PINK)
    + _eyes(-2)
    + _nose(3),
    "rabbit": mirrored(_part("M1-3C-1-23 14-23 8-2", PAPER), line("M5-6l1-8", _PINK, 2.2))
    + _head(PAPER, 6, 11)
    + _eyes(4, 4.5)
    + _nose(7, _PINK),
    "bear": mirrored(dot(10, -9, 5, "#a86a35", **_EDGE))
    + _head("#a86a35")
    + dot(0, 7, 6, "#f3dcb4")
    + _eyes(-1)
    + _nose(),
    "frog": _part("M-16 4c0-15 32-15 32 0 0 14-32 14-32 0", "#6cc24a")
    + mirrored(dot(8, -7, 5.5, "#6cc24a", **_EDGE), dot(8, -7, 3.6, "#fff"))
    + _eyes(-7, 8)
    + line("M-9 4q9 9 18 0", INK, 1.3),
    "lion": "".join(group(at(0, 0, turn=a), dot(0, -12, 5.5, "#b85410")) for a in range(0, 360, 36))
    + mirrored(dot(7.5, -8, 3, "#ffd23f", **_EDGE))
    + _head("#ffd23f", 1, 10.5)
    + _eyes(-1.5, 4.2)
    + _nose(2.5),
    "panda": mirrored(dot(10, -9, 5, INK))
    + _head("#fff")
    + mirrored(shape("M3-3c5-3 9 5 5 7S0-1 3-3", INK), dot(5.2, -0.2, 1.2, "#fff"))
    + _nose(5),
    "pig": mirrored(_part("M4-10l10-4q2 6-2 11", _PINK))
    + _head("#ffc2cf")
    + _part("M-6 5c0-6 12-6 12 0S-6 11-6 5", _PINK)
    + mirrored(dot(2.2, 5, 1.1, INK))
    + _eyes(-2.5, 5.5),
}

FACES = [face(name, drawing) for name, drawing in _DRAWINGS.items()]
