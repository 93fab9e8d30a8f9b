"""What a player could have known: reviews, the grid and the coach.

`perspective` cuts a game down to what one seat saw. `choices` judges a move from that alone,
and `hindsight` follows what came of it in public events; `remarks` states those facts. `appraisal`
weighs every move, `advice` looks for a clearly better one, and `opinions` gives the reason.
`prospects` has the chances of winning, `story` where they turned, and `wording` every sentence.
"""

from .choices import Cell
from .coach import hint
from .perspective import Sight
from .report import VERSION, assemble, judge_seat, named, review_game
from .squares import grid, look_back, reasons
from .wording import in_parts, in_words, with_names

__all__ = [
    "VERSION",
    "Cell",
    "Sight",
    "assemble",
    "grid",
    "hint",
    "in_parts",
    "in_words",
    "judge_seat",
    "look_back",
    "named",
    "reasons",
    "review_game",
    "with_names",
]
