"""The house rules that a table can choose, with the words that explain them."""

from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from .messages import gettext as _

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
    _("What you ask for"),
    (
        Choice("rank", _("A rank"), _("Ask for a rank that you hold, and get every card of it.")),
        Choice("card", _("An exact card"), _("Name one exact card, of a rank that you hold.")),
    ),
)
BOOK = Option(
    "book",
    _("What makes a book"),
    (
        Choice(4, _("Four of a kind"), _("All four cards of a rank make a book.")),
        Choice(2, _("Pairs"), _("Two cards of a rank make a book.")),
    ),
)
EXTRA_TURN = Option(
    "extra_turn",
    _("After a hit"),
    (
        Choice(True, _("Go again"), _("Get what you asked for and you go again.")),
        Choice(False, _("No extra turn"), _("The turn passes left after every ask.")),
    ),
)
MUST_HOLD = Option(
    "must_hold",
    _("Sets you may ask in"),
    (
        Choice(False, _("Any set"), _("You may ask in a set without holding any of it.")),
        Choice(
            True, _("Only sets you hold"), _("You must hold a card of the set that you ask in.")
        ),
    ),
)
BLUFF = Option(
    "bluff",
    _("Bluffing"),
    (
        Choice(True, _("Allowed"), _("You may ask for a card that is in your own hand.")),
        Choice(False, _("Not allowed"), _("You may not ask for a card that is in your own hand.")),
    ),
)
MISPLACED = Option(
    "misplaced",
    _("A claim with the wrong teammate named"),
    (
        Choice(
            "opponents", _("Opponents score"), _("Any wrong claim gives the set to the other team.")
        ),
        Choice(
            "cancelled",
            _("Nobody scores"),
            _("If your team holds the whole set but you mix up who has what, nobody gets it."),
        ),
    ),
)
CLAIM_ANYTIME = Option(
    "claim_anytime",
    _("When you may claim"),
    (
        Choice(False, _("On your turn"), _("You may claim a set only on your turn.")),
        Choice(True, _("At any time"), _("Anyone who has cards may claim a set at any time.")),
    ),
)
PLAY_OUT = Option(
    "play_out",
    _("When the game ends"),
    (
        Choice(False, _("Once it is won"), _("The game ends when one team cannot be caught.")),
        Choice(True, _("Play every set"), _("The game goes on until every set is claimed.")),
    ),
)
