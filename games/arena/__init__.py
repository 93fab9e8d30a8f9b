"""Bots playing each other, to measure how strong they are."""

from .estimate import Estimate
from .match import USUAL_TIMEOUT, Match, Outcome
from .outside import ProgramFailed
from .results import Results
from .seats import SEATS_HELP
from .workers import play_match

__all__ = [
    "SEATS_HELP",
    "USUAL_TIMEOUT",
    "Estimate",
    "Match",
    "Outcome",
    "ProgramFailed",
    "Results",
    "play_match",
]
