"""How a game is introduced on a page."""

from django import template
from django.utils.translation import ngettext

from games.common.wording import translated
from games.engine import Card, Variant
from games.guide.comparison import players
from games.tables.setup.forms import LEVEL_NAMES

register = template.Library()

_COVERS = {
    "go-fish": "7C 7D 7H 7S",
    "authors": "JS QH KC AD",
    "happy-families": "dose-mr bun-mrs soot-master pots-miss",
    "russian-fish": "2C 3C 4C 5C 6C 7C",
    "literature": "9H TH JH QH KH AH",
    "canadian-fish": "8C 8D 8H 8S RJ BJ",
}


@register.filter
def cover_cards(variant: Variant) -> list[Card]:
    return _COVERS[variant.name].split()


@register.filter
def player_range(variant: Variant) -> str:
    sentence = ngettext("%(range)s player", "%(range)s players", max(variant.standard_seats))
    return sentence % {"range": translated(players(variant))}


@register.filter
def level_name(level: str) -> str:
    return str(LEVEL_NAMES[level])
