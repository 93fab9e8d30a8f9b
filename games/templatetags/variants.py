"""How a game is introduced on a page."""

from django import template

from games.engine import VARIANTS, Card, Variant

register = template.Library()


@register.filter
def cover_cards(variant: Variant) -> tuple[Card, ...]:
    """Four cards of one group of its deck. Games that share a deck show different groups."""
    same_deck = [other for other in VARIANTS.values() if other.deck is variant.deck]
    groups = list(variant.deck.groups.values())
    return groups[(-1 - 3 * same_deck.index(variant)) % len(groups)].cards[-4:]


@register.filter
def player_range(variant: Variant) -> str:
    """A run of seat counts as a range, and others as "6 or 8 players"."""
    counts = variant.seat_counts
    if len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1:
        return f"{counts[0]}–{counts[-1]} players"
    return f"{' or '.join(map(str, counts))} players"
