"""Cards, the groups that they are collected in, and the decks."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

Card: TypeAlias = str

RANKS = "23456789TJQKA"
SUITS = "CDHS"
JOKERS = {"RJ": "red joker", "BJ": "black joker"}

_SUIT_WORDS = {"C": "club", "D": "diamond", "H": "heart", "S": "spade"}
_RANK_WORDS = dict(
    zip(RANKS, [*map(str, range(2, 11)), "jack", "queen", "king", "ace"], strict=True)
)
_MEMBERS = ("mr", "mrs", "master", "miss")
TRADES = {
    "block": "barber",
    "bones": "butcher",
    "bun": "baker",
    "bung": "brewer",
    "chip": "carpenter",
    "dip": "dyer",
    "dose": "doctor",
    "grits": "grocer",
    "pots": "painter",
    "soot": "sweep",
    "tape": "tailor",
}


class Group(NamedTuple):
    """Cards that are collected together: a rank, a family, or a set of six."""

    id: str
    name: str  # all of them: "kings", "low clubs"
    member: str  # any one of them: "king", "low club"
    cards: tuple[Card, ...]


class Deck:
    """A deck as groups of cards. Its order, group by group, is the order of every hand."""

    def __init__(self, name: str, groups: Iterable[Group]) -> None:
        self.name = name
        self.groups = {group.id: group for group in groups}
        self.group_of = {card: group.id for group in self.groups.values() for card in group.cards}
        self.cards = tuple(self.group_of)
        self.position = {card: position for position, card in enumerate(self.cards)}

    def sorted(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        return tuple(sorted(cards, key=self.position.__getitem__))


def card_name(card: Card) -> str:
    """The card in words, with no article: "10 of hearts", "red joker", "Mrs Bun"."""
    if card in JOKERS:
        return JOKERS[card]
    if "-" in card:
        family, member = card.split("-")
        return f"{member.title()} {family.title()}"
    return f"{_RANK_WORDS[card[0]]} of {_SUIT_WORDS[card[1]]}s"


def the_card(card: Card) -> str:
    """The card as it stands in a sentence: "the 10 of hearts", "Mrs Bun"."""
    return card_name(card) if "-" in card else f"the {card_name(card)}"


def standard_spelling(text: str) -> str:
    """A card or rank as people type it ("10d", "Bun-Mr", "k♥"), as the engine spells it."""
    text = text.strip()
    if "-" in text:
        return text.lower()
    return text.upper().replace("10", "T").translate(_SUIT_SYMBOLS)


_SUIT_SYMBOLS = str.maketrans("♣♦♥♠", SUITS, "\ufe0f")


def _rank(rank: str) -> Group:
    word = _RANK_WORDS[rank]
    return Group(rank, f"{word}s", word, tuple(rank + suit for suit in SUITS))


def _family(family: str) -> Group:
    name = family.title()
    return Group(family, f"{name} family", name, tuple(f"{family}-{who}" for who in _MEMBERS))


def _half_suit(suit: str, half: str, ranks: str) -> Group:
    word = _SUIT_WORDS[suit]
    cards = tuple(rank + suit for rank in ranks)
    return Group(f"{half}-{word}s", f"{half} {word}s", f"{half} {word}", cards)


_HALF_SUITS = [
    _half_suit(suit, half, ranks)
    for suit in SUITS
    for half, ranks in (("low", "234567"), ("high", "9TJQKA"))
]
_EIGHTS = Group("eights", "8s and jokers", "8 or joker", (*_rank("8").cards, *JOKERS))

STANDARD_DECK = Deck("standard", map(_rank, RANKS))
FAMILY_DECK = Deck("families", map(_family, TRADES))
EIGHT_SET_DECK = Deck("eight-sets", _HALF_SUITS)
NINE_SET_DECK = Deck("nine-sets", [*_HALF_SUITS, _EIGHTS])
