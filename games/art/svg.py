"""Just enough SVG to draw with. Each function returns markup."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

Say: TypeAlias = Callable[[str], str]  # Puts a message into the sprite's language.

INK = "#22292e"
PAPER = "#fffdf6"
GOLD = "#f4b62c"
ORANGE = "#f0702a"
RED = "#c4262b"
STEEL = "#7d8b96"
WOOD = "#a86a35"
INHERITED = "currentColor"


def tag(name: str, *children: str, **attributes: str | float) -> str:
    written = "".join(
        f' {key.replace("_", "-")}="{value if isinstance(value, str) else f"{value:g}"}"'
        for key, value in attributes.items()
        if value != ""
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def shape(outline: str, fill: str = "", **attributes: str | float) -> str:
    return tag("path", d=outline, fill=fill, **attributes)


def line(course: str, colour: str, width: float, **attributes: str | float) -> str:
    return tag("path", d=course, fill="none", stroke=colour, stroke_width=width, **attributes)


def dot(x: float, y: float, radius: float, fill: str = "", **attributes: str | float) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, **attributes)


def box(x: float, y: float, width: float, height: float, radius: float, fill: str = "") -> str:
    return tag("rect", x=x, y=y, width=width, height=height, rx=radius, fill=fill)


def at(x: float, y: float, scale: float = 1, turn: float = 0) -> str:
    """A transform that moves, then scales and turns about the new origin."""
    moved = f"translate({x:g} {y:g})" if x or y else ""
    return (
        moved + (f"scale({scale:g})" if scale != 1 else "") + (f"rotate({turn:g})" if turn else "")
    )


def use(part: str, transform: str = "", **attributes: str | float) -> str:
    return tag("use", href=f"#{part}", transform=transform, **attributes)


def group(transform: str, *children: str, **attributes: str | float) -> str:
    return tag("g", *children, transform=transform, **attributes)


def mirrored(*children: str) -> str:
    """The drawing and its reflection in x = 0."""
    return "".join(children) + group("scale(-1 1)", *children)


def card(code: str, *children: str, **attributes: str | float) -> str:
    return _symbol(f"card-{code}", "0 0 100 140", *children, **attributes)


def emblem(key: str, *children: str) -> str:
    return _symbol(f"emblem-{key}", "-15 -15 30 30", *children)


def portrait(name: str, *children: str) -> str:
    return _symbol(f"bot-{name}", "-20 -20 40 40", *children)


def face(name: str, *children: str) -> str:
    return _symbol(f"face-{name}", "-20 -20 40 40", *children)


def picture(rank: str, *children: str) -> str:
    return _symbol(f"picture-{rank}", "-50 -50 100 100", *children)


def _symbol(name: str, view: str, *children: str, **attributes: str | float) -> str:
    rounded = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    return tag("symbol", *children, id=name, viewBox=view, **rounded, **attributes)


def document(parts: Mapping[str, str], symbols: Iterable[str]) -> str:
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg">',
            "<!-- Drawn by `python -m games.art`. -->",
            "<defs>",
            *(tag("g", drawing, id=name) for name, drawing in parts.items()),
            "</defs>",
            *symbols,
            "</svg>\n",
        ]
    )
