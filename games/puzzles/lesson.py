"""The guided lesson: one scripted game of Russian Fish, stopped at each of the pupil's moves."""

from functools import cache
from typing import NamedTuple

from games.engine import Action, Ask, Claim, Deal, Replay, action_to_json, rules_for
from games.engine.messages import gettext as _
from games.review.perspective import Perspective
from games.review.wording import say

from .finding import Candidate, Found, as_puzzle
from .proving import Step
from .solving import CLAIM, SOLVERS, SURE_CARD

TOLD = "lesson"  # The kind of a step whose move is given, not worked out.


class Chapter(NamedTuple):
    kind: str
    start: int
    position: int
    title: str
    question: str


CHAPTERS = (
    Chapter(
        *(TOLD, 0, 0),
        _("Ask"),
        _(
            "Two teams of three collect sets of six, such as the low hearts, 2 to 7. You have four "
            "of those. On your turn you ask an opponent for any one card: ask Coral for the 6 of "
            "hearts."
        ),
    ),
    Chapter(
        *(TOLD, 1, 1),
        _("Ask again"),
        _("It is still your turn, and you need only one more. Ask Coral for the 7 of hearts."),
    ),
    Chapter(
        *(SURE_CARD, 2, 4),
        _("Listen"),
        _("Everyone hears every ask. Follow the 7 of hearts, then take it from whoever has it."),
    ),
    Chapter(
        *(CLAIM, 5, 5),
        _("Claim"),
        _(
            "A set scores only when it is claimed, and five sets win the game. You hold all six "
            "low hearts: press Claim."
        ),
    ),
    Chapter(
        *(SURE_CARD, 6, 12),
        _("Listen to the misses"),
        _(
            "A miss tells you something too. Notice who does not have the queen of spades, then "
            "ask the one player who must."
        ),
    ),
    Chapter(
        *(CLAIM, 13, 24),
        _("Claim with your team"),
        _(
            "You need not hold a set yourself: it is enough to say who on your team has each card. "
            "One wrong name gives it to the other team. Follow the high spades, then claim them."
        ),
    ),
)

_HANDS = (
    "2H 3H 4H 5H 9S TS 2C JD",
    "6H 3C 4C 9C TC 2D 3D KS",
    "7H JS 5C JC 4D 9D 9H 2S",
    "QS 6C QC 5D TD TH 3S 4S",
    "AS 7C KC 6D QD JH QH 5S",
    "AC 7D KD AD KH AH 6S 7S",
)


def _asks(written: str) -> list[Action]:
    """Each is the asker's seat, the seat asked, and the card."""
    return [Ask(int(ask[0]), int(ask[1]), card=ask[2:]) for ask in written.split()]


GAME = Replay(
    rules_for("russian-fish", 6),
    Deal(tuple(tuple(hand.split()) for hand in _HANDS), (), first=0),
    (
        *_asks("016H 017H 127H 102S 017H"),
        Claim.of(0, {f"{rank}H": 0 for rank in "234567"}),
        *_asks("01QS 12QS 25QS 54QS 432D 303C 03QS"),
        *_asks("01JS 12JS 14AS 126C 21KS 21JS 239C 344C 41AS 453D 504D"),
    ),
)


@cache
def puzzle_of(chapter: Chapter) -> Found:
    kind, start, position = chapter[:3]
    if kind != TOLD:
        sight = Perspective(GAME, 0).at(position)
        found = as_puzzle(Candidate(kind, position, sight, SOLVERS[kind](sight)))
        return {**found, "start": start}
    ask = action_to_json(GAME.actions[position])
    hit = GAME.actions[position + 1].seat == ask["seat"]
    outcome = say("lesson_hit" if hit else "lesson_miss", player=ask["target"], wanted=ask["card"])
    proofs = [[Step(move=None, says=[outcome])]]
    return Found(
        kind=kind, position=position, start=start, solutions=[ask], proofs=proofs, rating=0
    )
