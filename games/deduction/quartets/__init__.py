"""Deduction for the games in which each player collects books alone.

`evidence` turns events into facts, `layouts` lists what fits them group by group, `counting` rules
out more by hand sizes, and `weighing` gives what is left its chances. Only that may approximate.
"""

from collections.abc import Sequence

from games.engine import Event, View

from .knowledge import QuartetKnowledge

__all__ = ["QuartetKnowledge", "deduce"]


def deduce(view: View, events: Sequence[Event]) -> QuartetKnowledge:
    return QuartetKnowledge(view, events)
