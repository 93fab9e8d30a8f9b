"""The card art. `python -m games.art` draws it into the two sprites that pages use.

A card is 100 units wide and 140 high, and its index stays within the left 34, which is what shows
when cards are fanned. Parts take their colours by inheritance (`fill` and `color`) and use no
styles, patterns or clip paths, since browsers disagree about those in an external sprite.
"""

from pathlib import Path

from games.art import families, pack

DIRECTORY = Path(__file__).parent.parent / "static" / "games" / "art"


def sprites() -> dict[Path, str]:
    """Each sprite's file, and what it should hold."""
    return {DIRECTORY / "cards.svg": pack.sprite(), DIRECTORY / "families.svg": families.sprite()}
