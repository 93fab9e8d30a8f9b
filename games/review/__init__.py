"""What a player could have known: reviews, the grid and the coach.

`perspective` cuts a game down to what one seat saw. `choices` judges a move from that alone,
`hindsight` follows what came of it in public events, and `remarks` puts both into sentences.
"""

from .choices import Cell
from .coach import hint
from .perspective import Sight
from .report import VERSION, assemble, judge_seat, named, review_game
from .squares import grid, look_back, reasons
from .wording import with_names

__all__ = [
    "VERSION",
    "Cell",
    "Sight",
    "assemble",
    "grid",
    "hint",
    "judge_seat",
    "look_back",
    "named",
    "reasons",
    "review_game",
    "with_names",
]
