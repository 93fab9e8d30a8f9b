"""Setting words in a picture: the font, what it can spell, and how much fits on a line."""

import unicodedata
from io import BytesIO
from xml.sax.saxutils import escape

import pymupdf_fonts
from fontTools.ttLib import TTFont

from games.art.svg import tag
from games.sharing.pictures import Words

#: FiraGO Bold has Latin, Greek, Cyrillic, Arabic, Hebrew, Devanagari, Georgian and Thai.
FONT: bytes = pymupdf_fonts.myfont("figbo")
FAMILY = "FiraGO"


def _letter_widths() -> dict[str, float]:
    font = TTFont(BytesIO(FONT))
    metrics, em = font["hmtx"], font["head"].unitsPerEm
    return {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}


_WIDTHS = _letter_widths()


def spelt(words: Words | str) -> str:
    """Only what the font has, so that nothing is drawn as a box. An emoji is just left out."""
    text, otherwise = Words(words) if isinstance(words, str) else words
    text = text.replace("\N{NARROW NO-BREAK SPACE}", "\N{NO-BREAK SPACE}")
    if any(c not in _WIDTHS and unicodedata.category(c)[0] in "LN" for c in text):
        return spelt(otherwise)
    return "".join(c for c in text if c in _WIDTHS and c >= " ").strip()


def width(text: str, size: float) -> float:
    return size * sum(_WIDTHS[letter] for letter in text)


def line(
    words: Words | str, x: float, y: float, size: float, room: float, colour: str, anchor: str = ""
) -> str:
    """One line, made a little smaller to fit the room, and then cut short."""
    text = spelt(words)
    size = max(size * 0.7, min(size, room / (width(text, 1) or 1)))
    if width(text, size) > room + 1:
        while width(f"{text}…", size) > room:
            text = text[:-1]
        text = f"{text.rstrip()}…"
    return tag("text", escape(text), x=x, y=y, font_size=size, fill=colour, text_anchor=anchor)


def wrapped(words: Words | str, size: float, room: float) -> list[str]:
    lines: list[str] = []
    for word in spelt(words).split(" "):
        if lines and width(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
