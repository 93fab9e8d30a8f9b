"""`hard`: exact logic, chances weighted by each seat's habits, and a learnt judgement of moves.

Rules written here decide which moves are sensible; the networks only choose among those.
"""

from .choice import choose_action, plain_move, score_moves
from .conduct import Conduct
from .habits import read_habits

__all__ = ["Conduct", "choose_action", "plain_move", "read_habits", "score_moves"]
