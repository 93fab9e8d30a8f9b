"""How a game is introduced on a page."""

from django import template

from games.engine import Card, Variant
from games.guide import GUIDES
from games.guide.wording import players

register = template.Library()


@register.filter
def cover_cards(variant: Variant) -> tuple[Card, ...]:
    return GUIDES[variant.name].cover


@register.filter
def player_range(variant: Variant) -> str:
    return f"{players(variant)} players"
