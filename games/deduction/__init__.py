"""What can be known about the hidden cards, from one viewer's view and events alone."""

from collections.abc import Sequence

from games.engine import Event, View

from . import quartets
from .knowledge import Knowledge
from .teams import TeamKnowledge

__all__ = ["Knowledge", "deduce"]


def deduce(view: View, events: Sequence[Event]) -> Knowledge:
    """`events` are all that the viewer saw, from the deal on. Only the rules are assumed."""
    if view.rules.teams:
        return TeamKnowledge(view, events)
    return quartets.deduce(view, events)
