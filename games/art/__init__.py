"""The card art. `python -m games.art` draws it into the sprites that pages use.

A card is 100 units wide and 140 high, and its index stays within the left 34, which is what shows
when cards are fanned. Parts take their colours by inheritance (`fill` and `color`) and use no
styles, patterns or clip paths, since browsers disagree about those in an external sprite.

A language that prints other letters or names on the cards has its own sprites, in its own folder.
The picture deck is in little/, and only the picture table loads it.
"""

import gettext
from pathlib import Path

from games.art import creatures, families, pack
from games.art.svg import Say
from games.engine.messages import Message

LOCALES = Path(__file__).parent.parent / "locale"
DIRECTORY = Path(__file__).parent.parent / "static" / "games" / "art"


def sprites() -> dict[Path, str]:
    """Each sprite's file, and what it should hold."""
    found = {DIRECTORY / "little" / "pictures.svg": creatures.sprite()}
    for name, draw in {"cards.svg": pack.sprite, "families.svg": families.sprite}.items():
        english = found[DIRECTORY / name] = draw(str)
        for locale in (path.parents[1].name for path in LOCALES.glob("*/LC_MESSAGES/django.mo")):
            if (drawing := draw(_as_in(locale))) != english:
                found[DIRECTORY / locale / name] = drawing
    return found


def redraw() -> None:
    for path, drawing in sprites().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(drawing, encoding="utf-8")


def _as_in(locale: str) -> Say:
    catalogue = gettext.translation("django", LOCALES, [locale])

    def say(text: str) -> str:
        context = text.context if isinstance(text, Message) else ""
        return catalogue.pgettext(context, text) if context else catalogue.gettext(text)

    return say
