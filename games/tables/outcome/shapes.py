"""The shape of a game: how the lead went. It rests on the score alone, and so needs no review."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypedDict

from django.utils.translation import gettext as _

from games.engine import Asked, Booked, Claimed, Event, Rules
from games.models import Ending, Outcome

#: Figures are thousandths, so that games with different packs compare.
WHOLE = 1000
PLAYED_OUT = (Ending.COMPLETE, Ending.DECIDED)


class Placed(Protocol):
    """A seat's `Result`."""

    @property
    def side(self) -> int: ...
    @property
    def score(self) -> int: ...
    @property
    def outcome(self) -> str: ...


class Shape(TypedDict):
    """Columns of `Game`."""

    leads: list[int]
    closeness: int
    comeback: int


def shape_of(
    rules: Rules, events: Iterable[Event], ending: str, results: Sequence[Placed]
) -> Shape:
    """Only a game that was played out can be close, or a comeback."""
    first = max(results, key=lambda result: (result.outcome == Outcome.WIN, result.score))
    leads = _leads(rules, events, first.side)
    if ending not in PLAYED_OUT:
        return Shape(leads=leads, closeness=0, comeback=0)
    won = first.outcome == Outcome.WIN and leads[-1] > 0
    points = sum(rules.variant.points.get(group, 1) for group in rules.deck.groups)
    at_stake = points * (2 if rules.book == 2 else 1)
    return Shape(
        leads=leads,
        closeness=closeness({result.side: result.score for result in results}.values()),
        comeback=WHOLE * -min(leads) // at_stake if won else 0,
    )


def closeness(scores: Iterable[int]) -> int:
    """The second best of the sides' scores, as a share of the best."""
    first, second, *_rest = sorted(scores, reverse=True)
    return WHOLE * second // max(first, 1)


def in_words(rules: Rules, leads: Sequence[int]) -> str:
    """For a game that the cards decided. It is empty if there is nothing to tell."""
    if leads[-1] > 0 and min(leads) < 0:
        return _("A win from %(number)s behind.") % {"number": -min(leads)}
    if leads[-1] > 0:
        return _("A win without ever being behind.")
    if (rules.teams or rules.seats == 2) and (widest := max(map(abs, leads))):
        return _("A lead of %(number)s was wiped out.") % {"number": widest}
    return ""


def _leads(rules: Rules, events: Iterable[Event], side: int) -> list[int]:
    """How far a side is ahead of its best rival: at first, and after each move that scores."""
    scores = dict.fromkeys(map(rules.side, range(rules.seats)), 0)
    leads, scored = [0], False
    for event in events:
        if isinstance(event, Asked | Claimed):
            scored = False
        if isinstance(event, Booked | Claimed):
            owner = rules.side(event.seat) if isinstance(event, Booked) else event.team
            if owner is not None:
                scores[owner] += rules.variant.points.get(event.group, 1)
            if scored:  # Books that are laid together, as at the deal, are one step.
                leads.pop()
            leads.append(scores[side] - max(n for other, n in scores.items() if other != side))
            scored = True
    return leads
