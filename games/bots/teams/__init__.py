"""Bots for the team games."""

from collections.abc import Sequence
from random import Random

from games.engine import Action, Event, View

from . import hard, heuristic, yardsticks
from .heuristic import safe_action

__all__ = ["choose_action", "safe_action"]


def choose_action(level: str, view: View, events: Sequence[Event], random: Random) -> Action | None:
    if view.seat != view.turn and not (view.rules.claim_anytime and view.hand):
        return None
    if level == "hard":
        return hard.choose_action(view, events, random)
    if level in heuristic.STYLES:
        return heuristic.choose_action(heuristic.STYLES[level], view, events, random)
    return yardsticks.choose_action(level, view, events, random)
