"""How a game is introduced on a page."""

from django import template

from games.engine import VARIANTS, Card, Variant
from games.guide.wording import players

register = template.Library()


@register.filter
def cover_cards(variant: Variant) -> tuple[Card, ...]:
    """Four cards of one group of its deck. Games that share a deck show different groups."""
    same_deck = [other for other in VARIANTS.values() if other.deck is variant.deck]
    groups = list(variant.deck.groups.values())
    return groups[(-1 - 3 * same_deck.index(variant)) % len(groups)].cards[-4:]


@register.filter
def player_range(variant: Variant) -> str:
    return f"{players(variant)} players"
