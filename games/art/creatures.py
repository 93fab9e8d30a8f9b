"""The picture deck: a sea creature for each rank, within 50 units of the origin.

Each has an outline like no other's, so that neither colour nor detail is needed to tell them
apart. There is no crab or puffer fish: those are the faces of the bots that children meet.
"""

from games.art.signs import SIGNS
from games.art.svg import INK, at, document, dot, group, line, mirrored, picture, shape

_EDGE = 2.4
_WHITE = "#fff"
_WATER = "#2f9bd6"


def _body(outline: str, fill: str) -> str:
    return shape(outline, fill, stroke=INK, stroke_width=_EDGE)


def _ball(x: float, y: float, radius: float, fill: str) -> str:
    return dot(x, y, radius, fill, stroke=INK, stroke_width=_EDGE)


def _limb(course: str, colour: str, width: float) -> str:
    return line(course, INK, width + 2 * _EDGE) + line(course, colour, width)


def _eye(x: float, y: float, size: float = 5.5) -> str:
    white = dot(x, y, size, _WHITE, stroke=INK, stroke_width=1.4)
    return white + _bead(x, y + size / 10, size * 0.62)


def _bead(x: float, y: float, size: float) -> str:
    return dot(x, y, size, INK) + dot(x + size / 3, y - size / 3, size / 3, _WHITE)


def _mouth(course: str) -> str:
    return line(course, INK, 2.2)


def _cheek(x: float, y: float, size: float = 3.6) -> str:
    return dot(x, y, size, "#ff5d73", opacity=0.55)


_FISH = (
    _body("M-22 2C-29-12-38-20-47-19-46-9-43-2-39 2-43 7-46 14-47 23-38 24-29 16-22 2", "#f0702a")
    + _body("M-12-19C-10-35 4-41 15-37 20-33 22-27 22-21M-5 24C-4 34 3 39 10 38L16 25", "#f0702a")
    + _body("M-28 2C-16-33 32-37 46 2 32 39-16 35-28 2", "#ffa23e")
    + line("M12-22C4-8 4 12 12 25M-7-18C-13-6-13 10-7 21", _WHITE, 6)
    + line("M-28 2C-16-33 32-37 46 2 32 39-16 35-28 2", INK, _EDGE)
    + _eye(27, -5, 6.5)
    + _mouth("M28 10q6 4 11-1")
    + dot(42, -28, 4.5, "none", stroke=_WATER, stroke_width=2)
    + dot(35, -40, 3, "none", stroke=_WATER, stroke_width=2)
)
_TURTLE = (
    _body("M-36 10l-11 7 13 3M-29 14C-38 30-30 37-21 32-15 28-12 20-12 14", "#a5d96a")
    + _body("M1 14C0 30 10 38 20 34 23 28 19 20 16 14", "#a5d96a")
    + _body("M16 14C30 15 33 8 35 2 52 2 52-25 35-25 22-25 20-10 16 0", "#a5d96a")
    + _body("M-39 12C-41-40 25-40 23 12z", "#2f9e55")
    + line("M-17-15H1L7-3 1 9H-17L-23-3zM-17-15l-5-8M1-15l5-8M7-3H20M-23-3H-36", "#17602f", 2.4)
    + _limb("M-38 13H22", "#f4d35e", 5)
    + _eye(36, -14, 5)
    + _mouth("M35-4q5 2 8-2")
)
_PENGUIN = (
    mirrored(
        _body("M20-12C32-4 40 8 40 20 32 20 25 14 21 8", "#33414e"),
        _body("M3 40C2 49 24 49 24 44 22 39 14 36 3 40", "#ffa23e"),
    )
    + _body("M0-47C18-47 22-32 22-18 34 14 28 42 0 42S-34 14-22-18C-22-32-18-47 0-47", "#33414e")
    + shape(
        "M0-30C6-42 22-34 15-15 27 12 22 38 0 38S-27 12-15-15C-22-34-6-42 0-30",
        _WHITE,
    )
    + mirrored(_bead(8, -25, 3.6), _cheek(11.5, -16, 3))
    + _body("M-6-19Q0-23 6-19L0-10z", "#ffa23e")
)
_STAR = (
    "M0-45C6-45 9-28 14-17 26-16 44-18 46-12S33 0 23 9C25 21 33 38 28 42S10 31 0 25"
    "C-10 31-23 46-28 42S-25 21-23 9C-33 0-48-6-46-12S-26-16-14-17C-9-28-6-45 0-45"
)
_STARFISH = (
    _body(_STAR, "#ffd23f")
    + "".join(
        group(at(0, 2, turn=angle), dot(0, -34, 2), dot(0, -25, 2.8), fill="#e8890c")
        for angle in range(0, 360, 72)
    )
    + mirrored(_eye(7.5, -4), _cheek(14, 6, 3))
    + _mouth("M-6 7q6 7 12 0")
)
_SEAHORSE = (
    _body("M-10-6L-29-13Q-25-8-31-3-26 0-29 7L-10 8", "#ffe08a")
    + _body("M10-41L6-48 0-43-8-46-9-38-18-37-14-30-21-24-10-20", "#ffe08a")
    + _limb("M-4 18C-12 30-10 44 2 44 13 44 14 31 5 32", "#27b8a6", 6)
    + _body(
        "M1-41C12-42 16-35 18-31L32-30Q36-25 32-19L16-20Q12-16 7-16C22-8 24 12 6 19Q-2 22-5 30"
        "L-12 28C-12 14-18 4-15-10-13-18-16-39 1-41",
        "#27b8a6",
    )
    + shape("M6-13C19-6 20 10 5 16 8 6 2-3 6-13", "#ffe08a")
    + line("M6-5h7M7 2h9M7 9h6", "#c98a12", 1.6)
    + _eye(5, -30, 5.2)
)
_JELLYFISH = (
    line(
        "M-24 2q-7 8 0 16t-2 18M-12 2q-7 10 0 20t0 22M0 2q-7 9 0 18t0 19"
        "M12 2q-7 10 0 20t0 22M24 2q-6 8 1 16t2 18",
        "#d6408f",
        3.6,
    )
    + _body(
        "M-36-2C-38-58 38-58 36-2q-4 10-14.4 2-7.2 9-14.4 0-7.2 9-14.4 0-7.2 9-14.4 0Q-32 8-36-2",
        "#ffa8d4",
    )
    + line("M-25-24q4-10 13-13", _WHITE, 3.5)
    + mirrored(_eye(11, -19), _cheek(22, -11))
    + _mouth("M-5-11q5 6 10 0")
)
_OCTOPUS = (
    mirrored(
        _limb("M14 2C30 10 44 4 41-10", "#9b62dd", 7),
        _limb("M14 8C24 22 38 28 43 17", "#9b62dd", 7),
        _limb("M10 10C14 28 22 42 32 36", "#9b62dd", 7),
        _limb("M4 12C7 24 2 38 11 42", "#9b62dd", 7),
    )
    + _body("M-18 6C-42-26-20-45 0-45S42-26 18 6", "#9b62dd")
    + shape("M-19 3H19L13 15H-13", "#9b62dd")
    + dot(11, -35, 3.4, "#c9a6f5")
    + dot(18, -28, 2.2, "#c9a6f5")
    + mirrored(_eye(10, -15, 6.5))
    + _mouth("M-6-3q6 7 12 0")
)
_SNAIL = (
    line("M29-12L25-30M37-12l5-17", INK, _EDGE)
    + _body(
        "M-47 34C-36 22-10 22 12 20 24 12 18-16 33-16 50-16 44 10 42 20 40 32 32 35 22 35z",
        "#ffe3a3",
    )
    + _ball(-11, -4, 30, "#c9783a")
    + line(
        "M-11 26C-34 20-35-20-11-22 10-22 12 10-8 11-22 10-22-9-11-9-4-9-3-1-8 0", "#5e2f10", 3.2
    )
    + _eye(25, -32, 5.2)
    + _eye(42, -31, 5.2)
    + _mouth("M28-3q5 6 10 0")
)
_LOBSTER = (
    mirrored(
        line("M3-24Q4-40 11-47M10 2l14 1 4 5M10 8l12 4 2 6M9 14l8 6v5", INK, _EDGE),
        _limb("M10-4Q26-3 30-14", "#e8402f", 4.5),
        _body("M30-12C14-16 16-38 26-45L31-29 39-43C50-32 45-13 30-12", "#e8402f"),
    )
    + _body("M0 32L-15 41Q-11 48-5 44 0 50 5 44 11 48 15 41z", "#e8402f")
    + _body("M-10 10L-7 34Q0 38 7 34L10 10", "#f4705c")
    + line("M-9 21q9 4 18 0M-8 28q8 4 16 0", INK, 1.6)
    + _body("M0-26C15-24 15 2 11 12Q0 18-11 12C-15 2-15-24 0-26", "#e8402f")
    + mirrored(_eye(5.8, -14, 5))
    + _mouth("M-5-3q5 6 10 0")
)
_SEAL = (
    _ball(21, -36, 11, _WHITE)
    + shape(
        "M21-46C14-40 14-32 21-26 8-27 8-45 21-46M21-46C28-40 28-32 21-26 34-27 34-45 21-46",
        "#e8402f",
    )
    + _body(
        "M-30 32C-42 30-47 20-46 10-41 11-37 15-35 19-34 14-30 10-25 8-23 16-23 22-22 28", "#8d7b6e"
    )
    + _body(
        "M-35 28C-24 26-6 20 0 0 0-16 8-25 21-25S42-16 41-4"
        "C40 4 38 8 38 14 38 34 24 42 4 42-12 42-28 40-35 28",
        "#b3a294",
    )
    + _body(
        "M12 24C10 34 4 40-2 46 12 48 22 42 24 28M34 30C38 36 42 39 47 42 40 46 32 44 27 38",
        "#8d7b6e",
    )
    + dot(17.5, 0, 5.5, "#f4ece2")
    + dot(25.5, 0, 5.5, "#f4ece2")
    + _bead(12.5, -11, 3.6)
    + _bead(30.5, -11, 3.6)
    + shape("M17-5h9l-4.5 5z", INK, stroke=INK, stroke_width=1.5)
    + line("M21.5 0q-1 5-6 4M21.5 0q1 5 6 4M12-1l-9-2M12 2l-9 3M31-1l13-2M31 2l13 3", INK, 1.4)
)
_DOLPHIN = (
    line("M-14 42q6 6 12 0 6 6 12 0 6 6 12 0 6 6 12 0", _WATER, 3)
    + _body("M-14-24C-16-34-20-39-26-42-12-45-2-39 4-31", "#3aa5e0")
    + _body(
        "M-33 22C-42 25-47 32-47 40-40 39-35 37-32 33-29 38-24 41-18 41-19 32-23 25-28 21",
        "#3aa5e0",
    )
    + _body(
        "M-35 26C-42-10-18-35 10-33 28-32 37-21 37-11L46-4"
        "C49 0 45 4 41 2 30-1 22 0 12-1-8-2-22 8-28 26z",
        "#6cc8f5",
    )
    + shape("M40 0C28-6 20-8 8-8-12-8-26 4-29 22-20 4-6-3 12-2.5 22-1.5 30-3 40 0", _WHITE)
    + _body("M2-7C0 2-2 8-6 13 5 13 12 5 14-4", "#3aa5e0")
    + _eye(23, -17, 4.8)
    + _mouth("M26-8q6 5 16 6")
)
_SHARK = (
    _body("M-10-14C-9-26-11-34-14-41 2-38 11-27 15-16", "#66788a")
    + _body(
        "M-28 0C-32-12-39-21-48-24-47-12-44-3-41 3-44 9-46 16-46 23-38 20-32 14-28 7", "#66788a"
    )
    + _body("M-33 3C-16-22 22-26 48-4 42 20 10 32-14 20Q-26 13-33 3", "#8fa1b3")
    + shape("M45 0C38 20 10 29-13 19-4 8 20 2 45 0", _WHITE)
    + shape("M14 5Q28 7 41 3C36 18 20 21 14 5", "#a3202c", stroke=INK, stroke_width=1.8)
    + shape("M16 6l4 6 3-5 4 6 3-6 4 5 2-6 2 2 1-4Q28 7 16 6", _WHITE)
    + _body("M-8 14C-10 24-14 31-19 36-6 35 2 28 6 19", "#66788a")
    + line("M-4-7q-3 5 0 10M2-8q-3 5 0 10M8-9q-3 5 0 10", INK, 1.6)
    + _eye(26, -7, 4.8)
)
_WHALE = (
    line("M14-19V-33C13-45 3-44 0-37M14-33C15-45 25-44 28-37", _WATER, 4)
    + dot(-4, -29, 2.4, _WATER)
    + dot(32, -29, 2.4, _WATER)
    + _body(
        "M14-17C36-17 47-4 47 13 47 32 32 39 8 39-20 39-37 24-37"
        "-4-45-7-49-15-48-25-42-24-36-21-33-16"
        "-30-21-24-24-18-24-18-15-21-8-28-4-27 6-22 9-17 4-10-4-6-17 14-17",
        "#3566c9",
    )
    + shape("M45.5 18C43 32 30 37.8 8 37.800Q-8 37.8-19 31C0 20 24 26 45.5 18", "#d6e8ff")
    + _mouth("M18 17q12 8 28 1")
    + _body("M2 20C0 28-4 32-10 35-14 29-13 22-9 18", "#274e9e")
    + _eye(20, 4, 5.5)
    + _cheek(11, 12)
)

CREATURES = {
    "2": _FISH,
    "3": _TURTLE,
    "4": _PENGUIN,
    "5": _STARFISH,
    "6": _SEAHORSE,
    "7": _JELLYFISH,
    "8": _OCTOPUS,
    "9": _SNAIL,
    "T": _LOBSTER,
    "J": _SEAL,
    "Q": _DOLPHIN,
    "K": group("scale(-1 1)rotate(-22)", _SHARK),  # Turned, to be less like the fish.
    "A": _WHALE,
}


def sprite() -> str:
    return document({}, [picture(key, drawing) for key, drawing in (CREATURES | SIGNS).items()])
