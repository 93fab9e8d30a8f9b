"""What a player could have known: reviews, the grid and the coach.

`perspective` cuts a game down to what one seat saw, and `reading` reads that as `hard` does.
`judge` has the one opinion of a move, for reasons made of `facts` and told by `faults`, `praise`
and `coach`. `seats` reviews a player's moves, and `hindsight` follows what came of them.
`prospects` has the chances of winning, `story` where they turned, and `wording` every sentence.
"""

from .choices import Cell
from .coach import hint
from .judge import Judge
from .perspective import Sight
from .report import VERSION, assemble, judge_seat, named, review_game
from .squares import grid, look_back, reasons
from .wording import in_parts, in_words, with_names

__all__ = [
    "VERSION",
    "Cell",
    "Judge",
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
