"""The Happy Families deck. A family has a colour and an emblem; a member has a figure."""

from dataclasses import dataclass
from html import escape

from games.art import faces, trades
from games.art.faces import BLACK, BLOND, BROWN, CHESTNUT, FAIR, GINGER, GREY, OLIVE, PINK, TAN
from games.art.svg import (
    GOLD,
    INHERITED,
    INK,
    PAPER,
    Say,
    at,
    box,
    card,
    document,
    dot,
    emblem,
    group,
    line,
    mirrored,
    shape,
    tag,
    use,
)
from games.engine.cards import FAMILY_DECK, short_name
from games.engine.messages import gettext as _


@dataclass(frozen=True)
class Family:
    trade: str
    emblem: str
    colour: str
    skin: str
    hair: str
    hat: str
    lettering: str = "#fff"


FAMILIES = {
    # Translators: a family's trade, printed under its surname on all four of its cards.
    "block": Family(_("the barber"), trades.SCISSORS, "#0f969c", BROWN, BLACK, "quiff"),
    "bones": Family(_("the butcher"), trades.HAM, "#c62f35", PINK, CHESTNUT, "boater"),
    "bun": Family(_("the baker"), trades.LOAF, "#f0b91c", FAIR, GINGER, "toque", lettering=INK),
    "bung": Family(_("the brewer"), trades.BARREL, "#7a4a26", PINK, BLOND, "bowler"),
    "chip": Family(_("the carpenter"), trades.HAMMER, "#d9611a", TAN, BLACK, "cap"),
    "dip": Family(_("the dyer"), trades.DROP, "#7a3fb0", OLIVE, BLACK, "stocking"),
    "dose": Family(_("the doctor"), trades.MEDICINE, "#2380c8", BROWN, BLACK, "mirror"),
    "grits": Family(_("the grocer"), trades.CARROT, "#3f8a2c", FAIR, GINGER, "boater"),
    "pots": Family(_("the painter"), trades.PALETTE, "#d2408c", OLIVE, CHESTNUT, "beret"),
    "soot": Family(_("the sweep"), trades.BRUSH, "#454b55", FAIR, BLOND, "topper"),
    "tape": Family(_("the tailor"), trades.REEL, "#27409a", TAN, GREY, "spectacles"),
}


def _legs(top: float, colour: str) -> str:
    """From `top` to the ground, at y = 0. An empty colour leaves them bare."""
    return mirrored(box(2, top, 6.5, -top - 1, 0, colour), shape("M1.5 0v-4.5h7q5 1 5 4.5", INK))


def _arms(shoulder: float, reach: float) -> str:
    """One hand on the hip, and one held out at (-reach, shoulder + 12) for the emblem."""
    course = f"M9 {shoulder}q{reach - 4} 8 5 16M-9 {shoulder}q-6 12-{reach - 9} 12"
    return (
        line(course, INHERITED, 6) + dot(13, shoulder + 17, 3.2) + dot(-reach, shoulder + 12, 3.4)
    )


@dataclass(frozen=True)
class Member:
    """A body stands on the origin, and inherits skin as `fill` and clothes as `color`."""

    head: str
    body: str
    height: float  # of the middle of the head
    holding: tuple[float, float]  # where the emblem goes: a sign, or a child's balloon


_STRING = line("M-18-24C-27-40-22-62-16-78", "#52605c", 0.7)

MEMBERS = {
    "mr": Member(
        faces.MR,
        _legs(-22, "#3b4148")
        + shape("M-9-55h18q9 12 6 36h-30q-3-24 6-36", INHERITED)
        + shape("M-6-47H6l1 10 4 2v20h-22v-20l4-2", "#fff")
        + shape("M0-51l-6-3v6l12-6v6", INK)
        + _arms(-51, 19),
        68,
        (-20, -44),
    ),
    "mrs": Member(
        faces.MRS,
        _legs(-8, "")
        + shape("M-9-55h18l1 17q11 12 12 31-22 5-44 0 1-19 12-31", INHERITED)
        + shape("M-8-37H8q6 10 5 20-13 7-26 0-1-10 5-20", "#fff")
        + _arms(-51, 19)
        + line("M-7-53q7 8 14 0", PAPER, 3, stroke_dasharray="0 3.4"),
        68,
        (-20, -44),
    ),
    "master": Member(
        faces.MASTER,
        _STRING
        + _legs(-14, "")
        + shape("M-10-20h20l1 10H1l-1-3-1 3h-10", "#3b4148")
        + box(-11, -40, 22, 22, 4, INHERITED)
        + _arms(-36, 18)
        + line("M-9-30H9M-9-24H8", "#fff", 2.4),
        52,
        (-16, -89),
    ),
    "miss": Member(
        faces.MISS,
        _STRING
        + _legs(-14, "")
        + shape("M-8-40H8l9 28q-17 5-34 0", INHERITED)
        + line("M-14-15.5q14 4 28 0", "#fff", 2.4, stroke_dasharray="0 4.6")
        + _arms(-36, 18)
        + mirrored(dot(3.8, -37, 4, "#fff"))
        + dot(0, -28, 1.3, GOLD),
        52,
        (-16, -89),
    ),
}

_STRIPE = "M9 0h24v140H9a9 9 0 0 1-9-9V9a9 9 0 0 1 9-9"
_GROUND = (68.5, 109)


def sprite(say: Say) -> str:
    parts = {
        "scene": shape(_STRIPE, INHERITED)
        + group(
            "",
            box(36.5, 4, 59.5, 107, 6),
            box(36.5, 99, 59.5, 12, 6),
            fill=INHERITED,
            fill_opacity=0.16,
        )
        + dot(16.5, 17.5, 14.5, PAPER)
    }
    for name, member in MEMBERS.items():
        parts |= {f"head-{name}": member.head, f"body-{name}": member.body}
    for name, family in FAMILIES.items():
        parts |= {f"trade-{name}": family.emblem, f"hat-{family.hat}": faces.HATS[family.hat]}
    cards = [_card(name, title, say) for name in FAMILIES for title in MEMBERS]
    emblems = [emblem(name, dot(0, 0, 15, PAPER), use(f"trade-{name}")) for name in FAMILIES]
    return document(parts, cards + emblems)


def _card(name: str, title: str, say: Say) -> str:
    family, member = FAMILIES[name], MEMBERS[title]
    # Grey hair is for the grown-ups.
    hair = BLACK if family.hair == GREY and title in ("master", "miss") else family.hair
    head = use(f"head-{title}", color=hair) + (use(f"hat-{family.hat}") if title == "mr" else "")
    x, y = member.holding
    called, surname = say(short_name(f"{name}-{title}")), say(FAMILY_DECK.groups[name].member)
    return card(
        f"{name}-{title}",
        use("scene"),
        use(f"trade-{name}", at(16.5, 17.5, 0.98)),
        # The face is for players who cannot read yet.
        dot(16.5, 49, 14.5, PAPER),
        use(f"head-{title}", at(16.5, 51.5, 0.58), color=hair),
        _words(called, at(22.5, 67, turn=-90), 17.5, 6, family.lettering, anchor="end"),
        group(
            at(*_GROUND),
            use(f"body-{title}"),
            group(at(0, -member.height), head),
            dot(x, y, 11.5, PAPER, stroke=INHERITED),
            use(f"trade-{name}", at(x, y, 0.75)),
        ),
        _words(surname, at(66, 126), 15.5, 6, INK),
        _words(say(family.trade), at(66, 135), 7.2, 14, "#52605c"),
        color=family.colour,
        fill=family.skin,
        font_family="system-ui,sans-serif",
        font_weight="700",
        font_style="normal",
        letter_spacing="0",
    )


def _words(
    text: str, place: str, size: float, room: int, colour: str, anchor: str = "middle"
) -> str:
    """There is `room` for so many letters at this size, and a longer text is made smaller."""
    size = round(size * min(1, room / len(text)), 1)
    return tag(
        "text", escape(text), transform=place, font_size=size, fill=colour, text_anchor=anchor
    )
