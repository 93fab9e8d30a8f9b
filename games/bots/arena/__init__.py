"""Bots playing each other, to measure how strong they are."""

from .estimate import Estimate
from .match import MOST_GAMES, Match, Outcome, play_match
from .results import Results

__all__ = ["MOST_GAMES", "Estimate", "Match", "Outcome", "Results", "play_match"]
