"""What a game's page is made of. All text is plain, so it can go into HTML or JSON alike."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from games.engine import Card, OptionValue, Variant
from games.guide.examples import Example


class Pile(NamedTuple):
    """Cards drawn beside a rule. None is a card face down."""

    cards: tuple[Card | None, ...]
    caption: str


class Rule(NamedTuple):
    title: str
    text: str
    piles: tuple[Pile, ...] = ()


class Tip(NamedTuple):
    title: str
    text: str


class Link(NamedTuple):
    label: str
    url_name: str


class Question(NamedTuple):
    """People link to an anchor, so keep it when the question is reworded."""

    anchor: str
    question: str
    answer: str
    ruling: str = ""  # a part of the answer that is this site's own choice
    link: Link | None = None


@dataclass(frozen=True)
class Variation:
    """Another way to play, with all that its button needs to start it."""

    title: str
    text: str
    button: str
    variant: Variant
    options: Mapping[str, OptionValue] = field(default_factory=dict)
    seats: int | None = None

    @property
    def fields(self) -> dict[str, str]:
        chosen = {"variant": self.variant.name, "seats": self.seats, **self.options}
        return {name: str(value).lower() for name, value in chosen.items() if value is not None}


@dataclass(frozen=True)
class Guide:
    variant: Variant
    introduction: str
    cover: tuple[Card, ...]
    glance: Mapping[str, str]  # beside the players and the deck, which the engine gives
    rules: tuple[Rule, ...]
    rulings: tuple[str, ...]
    example: Example
    strategy: tuple[Tip, ...]
    variations: tuple[Variation, ...]
    history: tuple[str, ...]
    questions: tuple[Question, ...]


def pile(cards: str, caption: str) -> Pile:
    """`pile("7C 7D ?", …)`: a question mark is a card face down."""
    return Pile(tuple(None if card == "?" else card for card in cards.split()), caption)
