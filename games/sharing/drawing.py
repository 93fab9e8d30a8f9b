"""A preview's picture: words on the left, and a fan of the site's own cards on the right."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import resvg_py

from games.art import DIRECTORY
from games.art.svg import GOLD, INK, PAPER, RED, at, box, dot, group, shape, tag, use
from games.sharing import lettering
from games.sharing.lettering import line, spelt, width, wrapped
from games.sharing.pictures import HEIGHT, INITIAL, WIDTH, Picture, Row, Team

# As in css/tokens.css.
FELT, FELT_DEEP, FELT_LIGHT = "#11574b", "#0a3b34", "#1f7d69"
ON_FELT, ON_FELT_SOFT, PLATE = "#fdf8ea", "#c8e4d9", "#06241f"
TEAM_COLOURS = ("#ffb869", "#9ccdff")
SEAT_COLOURS = ("#ffcf9e", "#bfdfff", "#f9c4dc", "#d3eea4", "#dccbff", "#a9ece2")

LEFT, ROOM, TOP, BOTTOM = 60, 620, 40, 535
MOST_CARDS = 9
_CROWN = "M-13 9l-3-19 10 8 6-11 6 11 10-8-3 19z"


def png(picture: Picture) -> bytes:
    with TemporaryDirectory() as folder:  # resvg reads a font only from a file.
        font = Path(folder, "font.ttf")
        font.write_bytes(lettering.FONT)
        return resvg_py.svg_to_bytes(
            svg(picture),
            skip_system_fonts=True,
            font_files=[str(font)],
            sans_serif_family=lettering.FAMILY,
        )


def svg(picture: Picture) -> str:
    sprites = ["cards.svg", *(["families.svg"] if "-" in "".join(picture.cards) else [])]
    return tag(
        "svg",
        tag("defs", *(_inside(name, picture.language) for name in sprites)),
        box(0, 0, WIDTH, HEIGHT, 0, FELT_DEEP),
        dot(1130, 330, 432, "#8a572b"),
        dot(1130, 330, 418, FELT),
        dot(1130, 330, 330, FELT_LIGHT, opacity=0.35),
        _fan(picture.cards),
        _column(picture),
        group(at(LEFT, 556, 0.95), _inside("fish.svg", picture.language)),
        line(picture.site, LEFT + 76, 591, 34, ROOM - 76, ON_FELT),
        xmlns="http://www.w3.org/2000/svg",
        width=WIDTH,
        height=HEIGHT,
        font_family="sans-serif",
        font_weight="700",
    )


def _inside(name: str, language: str) -> str:
    """What one of the art's files holds, as it is printed in that language."""
    own = DIRECTORY / language / name
    markup = (own if own.exists() else DIRECTORY / name).read_text(encoding="utf-8")
    return markup.partition(">")[2].rpartition("</svg>")[0]


def _fan(cards: Sequence[str]) -> str:
    cards = cards[:MOST_CARDS]
    scale = 2.6 if len(cards) == 1 else 1.8 if len(cards) < 5 else 1.65
    step = min(12, 44 / max(1, len(cards) - 1))
    drawn = []
    for place, code in enumerate(cards):
        turn = (place - (len(cards) - 1) / 2) * step if len(cards) > 1 else 6
        face = group(
            "translate(-50 -235)",
            group("", box(-1.5, -0.7, 102.5, 143, 10, "#000"), opacity=0.3),
            box(0, 0, 100, 140, 9, PAPER),
            use(f"card-{code}", width=100, height=140, color=RED if code[-1] in "DH" else INK),
        )
        drawn.append(group(at(955 - 25 * (len(cards) == 1), 310 + 165 * scale, scale, turn), face))
    return "".join(drawn)


def _column(picture: Picture) -> str:
    """Each part under the last, and the whole in the middle of the height."""
    has_list = bool(picture.rows or picture.teams)
    parts, y = [], 0.0
    if picture.above:
        y += 52
        parts.append(line(picture.above, LEFT, y - 18, 34, ROOM, GOLD))
    below = [picture.below] if has_list else wrapped(picture.below, 34, ROOM)[:7]
    spare = min(230, BOTTOM - TOP - 80 - 44 * len(below))
    for size in (64,) if has_list else (84, 68, 56, 46):
        heading = wrapped(picture.heading, size, ROOM)
        if len(heading) * size <= spare and all(width(each, size) <= ROOM for each in heading):
            break
    for text in [" ".join(heading)] if has_list else heading[:4]:
        y += size * 1.15
        parts.append(line(text, LEFT, y - size * 0.25, size, ROOM, ON_FELT))
    y += 6
    for text in below:
        y += 44 if text else 0
        parts.append(line(text, LEFT, y - 10, 34, ROOM, ON_FELT_SOFT))
    y += 20 * has_list
    for side, team in enumerate(picture.teams):
        parts.append(group(at(LEFT + side * (ROOM + 16) / 2, y), _team(team, TEAM_COLOURS[side])))
    if picture.teams:
        y += _team_height(picture.teams[0])
    height = min(84, (BOTTOM - TOP - y) / max(1, len(picture.rows)))
    for row, colour in zip(picture.rows, SEAT_COLOURS, strict=False):
        parts.append(group(at(LEFT, y), _row(row, height - 8, colour)))
        y += height
    return group(at(0, TOP + (BOTTOM - TOP - y) / 2), *parts)


def _row(row: Row, height: float, colour: str) -> str:
    size, middle = min(38, height * 0.62), height / 2
    figure = ROOM - 20 - width(spelt(row.figure), size)
    return (
        box(0, 0, ROOM, height, 14, PLATE)
        + group(at(12, middle), _named(row, size, figure - 72 if row.won else figure - 28, colour))
        + (shape(_CROWN, GOLD, transform=at(figure - 32, middle + 1)) if row.won else "")
        + line(row.figure, figure, middle + size * 0.35, size, ROOM, GOLD if row.won else ON_FELT)
    )


def _team_height(team: Team) -> float:
    return 122 + 52 * len(team.players)


def _team(team: Team, colour: str) -> str:
    room = (ROOM - 16) / 2
    players = (
        group(at(14, 136 + 52 * place), _named(row, 29, room - 26, colour))
        for place, row in enumerate(team.players)
    )
    return (
        box(0, 0, room, _team_height(team), 18, PLATE)
        + box(0, 0, room, 98, 18, colour)
        + line(str(team.score), room / 2, 77, 80, room, INK, "middle")
        + (shape(_CROWN, INK, transform=at(room / 2 - 68, 52, 1.7)) if team.won else "")
        + "".join(players)
    )


def _named(row: Row, size: float, room: float, colour: str) -> str:
    """A face, a name and a note, on the line y = 0. The name has first call on the room."""
    name, radius, baseline = spelt(row.name), size * 0.7, size * 0.35
    x, face = 8.0, ""
    if row.face:
        x, face = 2 * radius + 12, dot(radius, 0, radius, colour)
        if row.face == INITIAL:
            face += line(name[:1].upper(), radius, baseline * 0.85, size * 0.85, 99, INK, "middle")
        else:
            face += use(row.face, y=-radius, width=2 * radius, height=2 * radius)
    end = x + width(name, size) + 12
    fits = end + width(spelt(row.note), size * 0.55) <= room
    note = line(row.note, end, baseline, size * 0.7, room - end, ON_FELT_SOFT) if fits else ""
    return face + line(name, x, baseline, size, room - x, ON_FELT) + note
