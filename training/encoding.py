"""The engine's rules, deals and actions as the lists of numbers that `rules.hpp` reads."""

from collections.abc import Sequence

from games.engine import Action, Ask, Claim, Deal, Pass, Rules

ASK, CLAIM, PASS = range(3)
ACTION_FIELDS, MOST_GROUPS, MOST_CARDS = 10, 13, 54


def encode_rules(rules: Rules) -> list[int]:
    groups = rules.deck.groups
    return [
        *(rules.seats, len(groups), int(rules.must_hold), int(rules.bluff)),
        *(int(rules.misplaced == "cancelled"), int(rules.claim_anytime), int(rules.teams)),
        *(len(rules.deck.cards) // len(groups), int(rules.ask == "rank"), rules.book),
        *(int(rules.extra_turn), rules.hand_size or 0),
        *_padded([rules.variant.points.get(group, 1) for group in groups], MOST_GROUPS),
    ]


def encode_deal(rules: Rules, deal: Deal) -> list[int]:
    holders = {card: seat for seat, hand in enumerate(deal.hands) for card in hand}
    return [
        deal.first,
        *_padded([holders.get(card, -1) for card in rules.deck.cards], MOST_CARDS),
        *_padded([rules.deck.position[card] for card in reversed(deal.pond)], MOST_CARDS),
    ]


def encode_action(rules: Rules, action: Action) -> list[int]:
    deck = rules.deck
    match action:
        case Ask():
            at = deck.position[action.card] if action.card else [*deck.groups].index(action.wanted)
            return _padded([ASK, action.seat, action.target, at], ACTION_FIELDS)
        case Claim():
            named = sorted((deck.position[card], seat) for card, seat in action.holders)
            return [CLAIM, action.seat, 0, named[0][0] // len(named), *(at for _, at in named)]
        case Pass():
            return _padded([PASS, action.seat, action.target], ACTION_FIELDS)


def decode_action(rules: Rules, numbers: Sequence[int]) -> Action:
    kind, seat, target, subject, *holders = numbers
    groups = list(rules.deck.groups.values())
    if kind == CLAIM:
        return Claim(seat, tuple(zip(groups[subject].cards, holders, strict=True)))
    if kind == PASS:
        return Pass(seat, target)
    if rules.ask == "rank":
        return Ask(seat, target, rank=groups[subject].id)
    return Ask(seat, target, card=rules.deck.cards[subject])


def _padded(numbers: list[int], length: int) -> list[int]:
    return numbers + [0] * (length - len(numbers))
