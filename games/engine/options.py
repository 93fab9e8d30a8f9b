"""The house rules that a table can choose, with the words that explain them."""

from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

OptionValue: TypeAlias = str | int | bool


class Choice(NamedTuple):
    value: OptionValue
    label: str
    explanation: str


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    choices: tuple[Choice, ...]  # the default comes first

    @property
    def default(self) -> OptionValue:
        return self.choices[0].value

    def choice(self, value: object) -> Choice | None:
        # Types are compared too, since 1 == True and 4.0 == 4.
        matches = (c for c in self.choices if type(c.value) is type(value) and c.value == value)
        return next(matches, None)

    def defaulting_to(self, value: OptionValue) -> "Option":
        return replace(self, choices=tuple(sorted(self.choices, key=lambda c: c.value != value)))


ASK = Option(
    "ask",
    "What you ask for",
    (
        Choice("rank", "A rank", "Ask for a rank that you hold, and get every card of it."),
        Choice("card", "An exact card", "Name one exact card, of a rank that you hold."),
    ),
)
BOOK = Option(
    "book",
    "What makes a book",
    (
        Choice(4, "Four of a kind", "All four cards of a rank make a book."),
        Choice(2, "Pairs", "Two cards of a rank make a book."),
    ),
)
EXTRA_TURN = Option(
    "extra_turn",
    "After a hit",
    (
        Choice(True, "Go again", "Get what you asked for and you go again."),
        Choice(False, "No extra turn", "The turn passes left after every ask."),
    ),
)
MUST_HOLD = Option(
    "must_hold",
    "Sets you may ask in",
    (
        Choice(False, "Any set", "You may ask in a set without holding any of it."),
        Choice(True, "Only sets you hold", "You must hold a card of the set that you ask in."),
    ),
)
BLUFF = Option(
    "bluff",
    "Bluffing",
    (
        Choice(True, "Allowed", "You may ask for a card that is in your own hand."),
        Choice(False, "Not allowed", "You may not ask for a card that is in your own hand."),
    ),
)
MISPLACED = Option(
    "misplaced",
    "A claim with the wrong teammate named",
    (
        Choice("opponents", "Opponents score", "Any wrong claim gives the set to the other team."),
        Choice(
            "cancelled",
            "Nobody scores",
            "If your team holds the whole set but you mix up who has what, nobody gets it.",
        ),
    ),
)
CLAIM_ANYTIME = Option(
    "claim_anytime",
    "When you may claim",
    (
        Choice(False, "On your turn", "You may claim a set only on your turn."),
        Choice(True, "At any time", "Anyone who has cards may claim a set at any time."),
    ),
)
