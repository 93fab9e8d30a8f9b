"""Deduction for the team games: clues, then counting within each set, then across the sets."""

from .clues import placed_cards, read_clues
from .knowledge import TeamKnowledge
from .odds import Leanings, Odds
from .spreads import SET_SIZE, Floats, Indexes

__all__ = [
    "SET_SIZE",
    "Floats",
    "Indexes",
    "Leanings",
    "Odds",
    "TeamKnowledge",
    "placed_cards",
    "read_clues",
]
