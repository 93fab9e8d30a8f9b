"""Every game on the site, each as one declaration, and the rules that a table makes of it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from . import options as house
from .cards import EIGHT_SET_DECK, FAMILY_DECK, NINE_SET_DECK, RANKS, STANDARD_DECK, Deck
from .errors import InvalidSetup, quoted
from .messages import any_of
from .messages import gettext as _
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
    book_words: tuple[str, str] = (_("book"), _("books"))
    miss_phrase: str = _("Sorry, no.")
    headline: bool = False
    house_seats: tuple[int, ...] = ()  # those of `seat_counts` that are a house rule

    @property
    def standard_seats(self) -> tuple[int, ...]:
        """The seat counts of the game as its rules describe it."""
        return tuple(count for count in self.seat_counts if count not in self.house_seats)

    def __reduce__(self) -> tuple[Any, ...]:
        return variant_named, (self.name,)


_MISS_GIVES_THE_TURN = _("A miss gives the turn to the player who was asked.")

_DECLARATIONS = (
    Variant(
        name="go-fish",
        title=_("Go Fish"),
        summary=_("Ask for a rank, fish in the pond when you miss, and collect the most books."),
        family="quartets",
        deck=STANDARD_DECK,
        seat_counts=(2, 3, 4, 5, 6),
        house_seats=(5, 6),
        usual_seats=3,
        options=(house.ASK, house.BOOK, house.EXTRA_TURN),
        hand_sizes={2: 7, 3: 6, 4: 5, 5: 5, 6: 5},
        miss_phrase=_("Go Fish!"),
        headline=True,
    ),
    Variant(
        name="authors",
        title=_("Authors"),
        summary=_("Go Fish's ancestor: exact cards, no pond, and high books score more."),
        family="quartets",
        deck=STANDARD_DECK,
        seat_counts=(3, 4, 5, 6),
        usual_seats=4,
        fixed={"ask": "card"},
        fixed_rules=(
            _("Name one exact card, of a rank that you hold."),
            _MISS_GIVES_THE_TURN,
            _("A book scores its rank: 2 to 10 as numbered, jack 11, queen 12, king 13, ace 15."),
        ),
        points=dict(zip(RANKS, [*range(2, 14), 15], strict=True)),
    ),
    Variant(
        name="happy-families",
        title=_("Happy Families"),
        summary=_("Gather Mr, Mrs, Master and Miss from eleven illustrated families."),
        family="quartets",
        deck=FAMILY_DECK,
        seat_counts=(3, 4, 5, 6),
        usual_seats=4,
        fixed={"ask": "card"},
        fixed_rules=(
            _("Ask for one person, from a family that you hold."),
            _MISS_GIVES_THE_TURN,
            _("Each whole family scores one."),
        ),
        book_words=(_("family"), _("families")),
        miss_phrase=_("Not at home!"),
    ),
    Variant(
        name="russian-fish",
        title=_("Russian Fish"),
        summary=_("Two teams of three track every card and claim sets of six from memory."),
        family="teams",
        deck=EIGHT_SET_DECK,
        seat_counts=(6,),
        usual_seats=6,
        options=(
            house.MUST_HOLD,
            house.BLUFF,
            house.MISPLACED,
            house.CLAIM_ANYTIME,
            house.PLAY_OUT,
        ),
        book_words=(_("trick"), _("tricks")),
        headline=True,
    ),
    Variant(
        name="literature",
        title=_("Literature"),
        summary=_("The strict team game for four, six or eight, where every ask is a true clue."),
        family="teams",
        deck=EIGHT_SET_DECK,
        seat_counts=(4, 6, 8),
        usual_seats=6,
        options=(
            house.MUST_HOLD.defaulting_to(True),
            house.BLUFF.defaulting_to(False),
            house.MISPLACED.defaulting_to("cancelled"),
            house.CLAIM_ANYTIME,
            house.PLAY_OUT,
        ),
        book_words=(_("set"), _("sets")),
    ),
    Variant(
        name="canadian-fish",
        title=_("Canadian Fish"),
        summary=_("Nine sets with the jokers in, claims at any moment, and no ties."),
        family="teams",
        deck=NINE_SET_DECK,
        seat_counts=(6,),
        usual_seats=6,
        options=(
            house.MUST_HOLD.defaulting_to(True),
            house.BLUFF.defaulting_to(False),
            house.MISPLACED,
            house.CLAIM_ANYTIME.defaulting_to(True),
            house.PLAY_OUT,
        ),
        book_words=(_("set"), _("sets")),
    ),
)
VARIANTS: Mapping[str, Variant] = {variant.name: variant for variant in _DECLARATIONS}


def variant_named(name: object) -> Variant:
    if not isinstance(name, str) or name not in VARIANTS:
        raise InvalidSetup(
            _(
                "There is no game %(name)s. Choose from %(games)s.",
                name=quoted(name),
                games=", ".join(VARIANTS),
            )
        )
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
    version: int = RULES_VERSION  # the one that the game was stored under
    play_out: bool = False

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
        """No house rule is in force, of the options or of the seats."""
        standard = all(getattr(self, o.name) == o.default for o in self.variant.options)
        return standard and self.seats not in self.variant.house_seats

    @property
    def choices(self) -> list[Choice]:
        chosen = (option.choice(getattr(self, option.name)) for option in self.variant.options)
        return [choice for choice in chosen if choice]

    @property
    def in_words(self) -> list[str]:
        """The rules in force, a sentence each."""
        chosen = (choice.explanation for choice in self.choices)
        return [*self.variant.fixed_rules, *chosen, *self._seats_in_words()]

    @property
    def house_rules(self) -> list[str]:
        """Those of `in_words` that are not the standard game."""
        pairs = zip(self.variant.options, self.choices, strict=True)
        changed = (choice.explanation for option, choice in pairs if choice.value != option.default)
        return [*changed, *self._seats_in_words()]

    def _seats_in_words(self) -> list[str]:
        if self.seats not in self.variant.house_seats:
            return []
        return [
            _(
                "With %(seats)s players, each is dealt %(cards)s cards.",
                seats=self.seats,
                cards=self.hand_size,
            )
        ]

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


def rules_for(
    name: object, seats: object, options: object = None, version: int = RULES_VERSION
) -> Rules:
    """Check outside input and settle it into rules; missing options take their defaults."""
    variant = variant_named(name)
    if type(seats) is not int or seats not in variant.seat_counts:
        raise InvalidSetup(
            _(
                "%(game)s is for %(allowed)s players, not %(given)s.",
                game=variant.title,
                allowed=any_of(variant.seat_counts),
                given=quoted(seats),
            )
        )
    chosen = _settle_options(variant, {} if options is None else options)
    if chosen.get("ask") == "card" and chosen.get("extra_turn") is False:
        raise InvalidSetup(
            _(
                "Asking for exact cards needs the extra turn: without it, players who pay "
                "attention take the same card back and forth for ever."
            )
        )
    return _shared_rules(variant, seats, version=version, **variant.fixed, **chosen)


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
            values = any_of(json.dumps(choice.value) for choice in known[name].choices)
            raise InvalidSetup(f"The option {name} is {values}, not {quoted(value)}.")
    return {name: given.get(name, option.default) for name, option in known.items()}
