"""A deal: all the chance that a game has."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from .cards import Card
from .errors import InvalidSetup, quoted
from .variants import Rules


@dataclass(frozen=True, slots=True)
class Deal:
    hands: tuple[tuple[Card, ...], ...]
    pond: tuple[Card, ...]  # in drawing order
    first: int


def shuffled_deal(rules: Rules, random: Random, first: int | None = None) -> Deal:
    """Deal with the caller's source of chance; the engine has none of its own."""
    cards = list(rules.deck.cards)
    random.shuffle(cards)
    seats = rules.seats
    if first is None:
        first = random.randrange(seats)
    dealt = rules.hand_size * seats if rules.hand_size else len(cards)
    hands = (cards[(seat - first) % seats : dealt : seats] for seat in range(seats))
    return Deal(tuple(map(rules.deck.sorted, hands)), tuple(cards[dealt:]), first)


def check_deal(rules: Rules, deal: Deal) -> None:
    title = rules.variant.title
    if len(deal.hands) != rules.seats:
        raise InvalidSetup(f"The deal has {len(deal.hands)} hands for {rules.seats} players.")
    if not 0 <= deal.first < rules.seats:
        raise InvalidSetup(f"The first player must be a seat from 0 to {rules.seats - 1}.")
    copies = Counter(card for pile in (*deal.hands, deal.pond) for card in pile)
    for card, count in copies.items():
        if card not in rules.deck.group_of:
            raise InvalidSetup(f"{quoted(card)} is not a card in {title}.")
        if count > 1:
            raise InvalidSetup(f"The card {card} is dealt more than once.")
    if missing := [card for card in rules.deck.cards if card not in copies]:
        raise InvalidSetup(f"The deal is missing {', '.join(missing)}.")
    sizes = [len(hand) for hand in deal.hands]
    if rules.hand_size:
        if set(sizes) != {rules.hand_size}:
            raise InvalidSetup(f"Each of {rules.seats} players is dealt {rules.hand_size} cards.")
    elif deal.pond:
        raise InvalidSetup(f"{title} has no pond: every card is dealt.")
    elif max(sizes) - min(sizes) > 1:
        raise InvalidSetup(f"{title} is dealt evenly, but these hands have {sizes} cards.")
