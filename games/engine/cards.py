"""Cards, the groups that they are collected in, and the decks."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple, TypeAlias

from .messages import gettext as _
from .messages import pgettext

Card: TypeAlias = str

RANKS = "23456789TJQKA"
SUITS = "CDHS"
JOKERS = {"RJ": _("red joker"), "BJ": _("black joker")}

# Names that stand in a sentence are whole messages, since other languages give them genders.
_THE_JOKERS = {"RJ": _("the red joker"), "BJ": _("the black joker")}
_SUIT_NAMES = {"C": _("clubs"), "D": _("diamonds"), "H": _("hearts"), "S": _("spades")}
_NUMBERS = {
    "2": _("2s"),
    "3": _("3s"),
    "4": _("4s"),
    "5": _("5s"),
    "6": _("6s"),
    "7": _("7s"),
    "8": _("8s"),
    "9": _("9s"),
    "T": _("10s"),
}
_COURTS = {
    "J": (_("jacks"), _("jack")),
    "Q": (_("queens"), _("queen")),
    "K": (_("kings"), _("king")),
    "A": (_("aces"), _("ace")),
}
_ANY_OF_RANK = {
    "8": _("an 8"),
    "J": _("a jack"),
    "Q": _("a queen"),
    "K": _("a king"),
    "A": _("an ace"),
}
_THE_GROUPS = {
    "J": _("the jacks"),
    "Q": _("the queens"),
    "K": _("the kings"),
    "A": _("the aces"),
    "low-clubs": _("the low clubs"),
    "high-clubs": _("the high clubs"),
    "low-diamonds": _("the low diamonds"),
    "high-diamonds": _("the high diamonds"),
    "low-hearts": _("the low hearts"),
    "high-hearts": _("the high hearts"),
    "low-spades": _("the low spades"),
    "high-spades": _("the high spades"),
    "eights": _("the 8s and jokers"),
}
_TITLES = {"mr": _("Mr"), "mrs": _("Mrs"), "master": _("Master"), "miss": _("Miss")}
_SURNAMES = {
    # Translators: each is a pun on the family's trade, and is printed on its cards. Keep it short.
    "block": pgettext("surname", "Block"),
    "bones": pgettext("surname", "Bones"),
    "bun": pgettext("surname", "Bun"),
    "bung": pgettext("surname", "Bung"),
    "chip": pgettext("surname", "Chip"),
    "dip": pgettext("surname", "Dip"),
    "dose": pgettext("surname", "Dose"),
    "grits": pgettext("surname", "Grits"),
    "pots": pgettext("surname", "Pots"),
    "soot": pgettext("surname", "Soot"),
    "tape": pgettext("surname", "Tape"),
}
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


@cache
def card_name(card: Card) -> str:
    """The card in words, with no article: "10 of hearts", "red joker", "Mrs Bun"."""
    if card in JOKERS:
        return JOKERS[card]
    if "-" in card:
        family, member = card.split("-")
        return _members(family)[member]
    return _("%(rank)s of %(suit)s", rank=_RANKS[card[0]].member, suit=_SUIT_NAMES[card[1]])


@cache
def the_card(card: Card) -> str:
    """The card as it stands in a sentence: "the 10 of hearts", "Mrs Bun"."""
    if card in JOKERS:
        return _THE_JOKERS[card]
    if "-" in card:
        family, member = card.split("-")
        return _the_members(family)[member]
    rank, suit = card[0], _SUIT_NAMES[card[1]]
    match rank:
        case "J":
            return _("the jack of %(suit)s", suit=suit)
        case "Q":
            return _("the queen of %(suit)s", suit=suit)
        case "K":
            return _("the king of %(suit)s", suit=suit)
        case "A":
            return _("the ace of %(suit)s", suit=suit)
    return _("the %(number)s of %(suit)s", number=_RANKS[rank].member, suit=suit)


def short_name(card: Card) -> str:
    """Enough to tell the card from the rest of its suit or family: "10", "jack", "Mrs"."""
    if "-" in card:
        return _TITLES[card.split("-")[1]]
    return JOKERS.get(card) or _RANKS[card[0]].member


def the_group(group: Group) -> str:
    """The group as it stands in a sentence: "the kings", "the low clubs", "the Bun family"."""
    if group.id in TRADES:
        return _("the %(surname)s family", surname=group.member)
    return _THE_GROUPS.get(group.id) or _("the %(numbers)s", numbers=group.name)


def as_asked_for(wanted: str) -> str:
    """A rank or a card, after "ask for": "kings", "the 10 of hearts"."""
    if wanted in _RANKS:
        # Translators: "kings" in "ask Ann for kings". Add an article if your language has one here.
        return pgettext("asked for", "%(ranks)s", ranks=_RANKS[wanted].name)
    return the_card(wanted)


def any_of_rank(rank: str) -> str:
    """Such as "a 7" or "an ace"."""
    return _ANY_OF_RANK.get(rank) or _("a %(number)s", number=_RANKS[rank].member)


def standard_spelling(text: str) -> str:
    """A card or rank as people type it ("10d", "Bun-Mr", "k♥"), as the engine spells it."""
    text = text.strip()
    if "-" in text:
        return text.lower()
    return text.upper().replace("10", "T").translate(_SUIT_SYMBOLS)


_SUIT_SYMBOLS = str.maketrans("♣♦♥♠", SUITS, "\ufe0f")


def _rank(rank: str) -> Group:
    names = _COURTS.get(rank) or (_NUMBERS[rank], rank.replace("T", "10"))
    return Group(rank, *names, tuple(rank + suit for suit in SUITS))


def _members(family: str) -> dict[str, str]:
    name = _SURNAMES[family]
    return {
        "mr": _("Mr %(surname)s", surname=name),
        "mrs": _("Mrs %(surname)s", surname=name),
        "master": _("Master %(surname)s", surname=name),
        "miss": _("Miss %(surname)s", surname=name),
    }


def _the_members(family: str) -> dict[str, str]:
    name = _SURNAMES[family]
    return {
        "mr": pgettext("in a sentence", "Mr %(surname)s", surname=name),
        "mrs": pgettext("in a sentence", "Mrs %(surname)s", surname=name),
        "master": pgettext("in a sentence", "Master %(surname)s", surname=name),
        "miss": pgettext("in a sentence", "Miss %(surname)s", surname=name),
    }


def _family(family: str) -> Group:
    name, cards = _SURNAMES[family], tuple(f"{family}-{who}" for who in _members(family))
    return Group(family, _("%(surname)s family", surname=name), name, cards)


def _half_suit(suit: str, name: str, member: str) -> Group:
    ranks = "234567" if name.startswith("low") else "9TJQKA"
    return Group(name.replace(" ", "-"), name, member, tuple(rank + suit for rank in ranks))


_RANKS = {rank: _rank(rank) for rank in RANKS}
_HALF_SUITS = [
    _half_suit("C", _("low clubs"), _("low club")),
    _half_suit("C", _("high clubs"), _("high club")),
    _half_suit("D", _("low diamonds"), _("low diamond")),
    _half_suit("D", _("high diamonds"), _("high diamond")),
    _half_suit("H", _("low hearts"), _("low heart")),
    _half_suit("H", _("high hearts"), _("high heart")),
    _half_suit("S", _("low spades"), _("low spade")),
    _half_suit("S", _("high spades"), _("high spade")),
]
_EIGHTS = Group("eights", _("8s and jokers"), _("8 or joker"), (*_RANKS["8"].cards, *JOKERS))

STANDARD_DECK = Deck("standard", _RANKS.values())
FAMILY_DECK = Deck("families", map(_family, TRADES))
EIGHT_SET_DECK = Deck("eight-sets", _HALF_SUITS)
NINE_SET_DECK = Deck("nine-sets", [*_HALF_SUITS, _EIGHTS])
