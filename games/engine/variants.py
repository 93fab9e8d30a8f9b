"""Every game on the site, each as one declaration, and the rules that a table makes of it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from . import options as house
from .cards import EIGHT_SET_DECK, FAMILY_DECK, NINE_SET_DECK, RANKS, STANDARD_DECK, Deck
from .errors import InvalidSetup, quoted
from .options import Choice, Option, OptionValue

# Raise this when a stored game would play out differently, and keep the old meaning for old games.
RULES_VERSION = 1
STALL_LIMIT = 300
STALL_WARNING = 250


@dataclass(frozen=True, eq=False)
class Variant:
    name: str
    title: str
    summary: str
    family: Literal["quartets", "teams"]
    deck: Deck
    seat_counts: tuple[int, ...]
    usual_seats: int
    options: tuple[Option, ...] = ()
    fixed: Mapping[str, OptionValue] = field(default_factory=dict)  # settings with no option
    fixed_rules: tuple[str, ...] = ()  # the same, in words
    hand_sizes: Mapping[int, int] = field(default_factory=dict)  # by seats; empty deals every card
    points: Mapping[str, int] = field(default_factory=dict)  # by group; empty scores one a book
    book_words: tuple[str, str] = ("book", "books")
    miss_phrase: str = "Sorry, no."
    headline: bool = False

    def __reduce__(self) -> tuple[Any, ...]:
        return variant_named, (self.name,)


_MISS_GIVES_THE_TURN = "A miss gives the turn to the player who was asked."

_DECLARATIONS = (
    Variant(
        name="go-fish",
        title="Go Fish",
        summary="Ask for a rank, fish in the pond when you miss, and collect the most books.",
        family="quartets",
        deck=STANDARD_DECK,
        seat_counts=(2, 3, 4),
        usual_seats=3,
        options=(house.ASK, house.BOOK, house.EXTRA_TURN),
        hand_sizes={2: 7, 3: 6, 4: 5},
        miss_phrase="Go Fish!",
        headline=True,
    ),
    Variant(
        name="authors",
        title="Authors",
        summary="Go Fish's ancestor: exact cards, no pond, and high books score more.",
        family="quartets",
        deck=STANDARD_DECK,
        seat_counts=(3, 4, 5, 6),
        usual_seats=4,
        fixed={"ask": "card"},
        fixed_rules=(
            "Name one exact card, of a rank that you hold.",
            _MISS_GIVES_THE_TURN,
            "A book scores its rank: 2 to 10 as numbered, jack 11, queen 12, king 13, ace 15.",
        ),
        points=dict(zip(RANKS, [*range(2, 14), 15], strict=True)),
    ),
    Variant(
        name="happy-families",
        title="Happy Families",
        summary="Gather Mr, Mrs, Master and Miss from eleven illustrated families.",
        family="quartets",
        deck=FAMILY_DECK,
        seat_counts=(3, 4, 5, 6),
        usual_seats=4,
        fixed={"ask": "card"},
        fixed_rules=(
            "Ask for one person, from a family that you hold.",
            _MISS_GIVES_THE_TURN,
            "Each whole family scores one.",
        ),
        book_words=("family", "families"),
        miss_phrase="Not at home!",
    ),
    Variant(
        name="russian-fish",
        title="Russian Fish",
        summary="Two teams of three track every card and claim sets of six from memory.",
        family="teams",
        deck=EIGHT_SET_DECK,
        seat_counts=(6,),
        usual_seats=6,
        options=(house.MUST_HOLD, house.BLUFF, house.MISPLACED, house.CLAIM_ANYTIME),
        book_words=("trick", "tricks"),
        headline=True,
    ),
    Variant(
        name="literature",
        title="Literature",
        summary="The strict team game for six or eight, where every ask is a true clue.",
        family="teams",
        deck=EIGHT_SET_DECK,
        seat_counts=(6, 8),
        usual_seats=6,
        options=(
            house.MUST_HOLD.defaulting_to(True),
            house.BLUFF.defaulting_to(False),
            house.MISPLACED.defaulting_to("cancelled"),
            house.CLAIM_ANYTIME,
        ),
        book_words=("set", "sets"),
    ),
    Variant(
        name="canadian-fish",
        title="Canadian Fish",
        summary="Nine sets with the jokers in, claims at any moment, and no ties.",
        family="teams",
        deck=NINE_SET_DECK,
        seat_counts=(6,),
        usual_seats=6,
        options=(
            house.MUST_HOLD.defaulting_to(True),
            house.BLUFF.defaulting_to(False),
            house.MISPLACED,
            house.CLAIM_ANYTIME.defaulting_to(True),
        ),
        book_words=("set", "sets"),
    ),
)
VARIANTS: Mapping[str, Variant] = {variant.name: variant for variant in _DECLARATIONS}


def variant_named(name: object) -> Variant:
    if not isinstance(name, str) or name not in VARIANTS:
        raise InvalidSetup(f"There is no game {quoted(name)}. Choose from {', '.join(VARIANTS)}.")
    return VARIANTS[name]


@dataclass(frozen=True)
class Rules:
    """A variant with its seat count and every option settled. Make one with `rules_for`."""

    variant: Variant
    seats: int
    ask: Literal["rank", "card"] = "card"
    book: int = 4
    extra_turn: bool = True
    must_hold: bool = True
    bluff: bool = False
    misplaced: Literal["opponents", "cancelled"] = "opponents"
    claim_anytime: bool = False

    @property
    def deck(self) -> Deck:
        return self.variant.deck

    @property
    def teams(self) -> bool:
        return self.variant.family == "teams"

    @property
    def hand_size(self) -> int | None:
        """The size of a deal and of a refill; None where the whole deck is dealt."""
        return self.variant.hand_sizes.get(self.seats)

    @property
    def options(self) -> dict[str, OptionValue]:
        return {option.name: getattr(self, option.name) for option in self.variant.options}

    @property
    def is_default(self) -> bool:
        return all(getattr(self, o.name) == o.default for o in self.variant.options)

    @property
    def choices(self) -> list[Choice]:
        chosen = (option.choice(getattr(self, option.name)) for option in self.variant.options)
        return [choice for choice in chosen if choice]

    @property
    def in_words(self) -> list[str]:
        """The rules in force, a sentence each."""
        return [*self.variant.fixed_rules, *(choice.explanation for choice in self.choices)]

    def side(self, seat: int) -> int:
        """Who scores together: the seat's team (0 or 1), or else the seat itself."""
        return seat % 2 if self.teams else seat

    def allies(self, seat: int) -> tuple[int, ...]:
        """The seats of this seat's side, itself included."""
        return tuple(range(seat % 2, self.seats, 2)) if self.teams else (seat,)

    def opponents(self, seat: int) -> tuple[int, ...]:
        if self.teams:
            return self.allies(seat + 1)
        return tuple(other for other in range(self.seats) if other != seat)


def rules_for(name: object, seats: object, options: object = None) -> Rules:
    """Check outside input and settle it into rules; missing options take their defaults."""
    variant = variant_named(name)
    if type(seats) is not int or seats not in variant.seat_counts:
        counts = _either([str(count) for count in variant.seat_counts])
        raise InvalidSetup(f"{variant.title} is for {counts} players, not {quoted(seats)}.")
    chosen = _settle_options(variant, {} if options is None else options)
    if chosen.get("ask") == "card" and chosen.get("extra_turn") is False:
        raise InvalidSetup(
            "Asking for exact cards needs the extra turn: without it, players who pay attention "
            "take the same card back and forth for ever."
        )
    return _shared_rules(variant, seats, **variant.fixed, **chosen)


@cache
def _shared_rules(variant: Variant, seats: int, **settings: Any) -> Rules:
    return Rules(variant, seats, **settings)


def _settle_options(variant: Variant, given: object) -> dict[str, OptionValue]:
    if not isinstance(given, Mapping):
        raise InvalidSetup('Options are an object of names and values, such as {"book": 2}.')
    known = {option.name: option for option in variant.options}
    for name, value in given.items():
        if name not in known:
            offer = f"It has {', '.join(known)}." if known else "It has no options."
            raise InvalidSetup(f"{variant.title} has no option {quoted(name)}. {offer}")
        if known[name].choice(value) is None:
            values = _either([json.dumps(choice.value) for choice in known[name].choices])
            raise InvalidSetup(f"The option {name} is {values}, not {quoted(value)}.")
    return {name: given.get(name, option.default) for name, option in known.items()}


def _either(words: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
