from games.models.games import Cause, Departure, Ending, Game, Outcome, Result
from games.models.liveness import Presence, Pulse
from games.models.ratings import Rating, RatingChange
from games.models.reviews import Figures, Review
from games.models.tables import (
    OPEN_STATUSES,
    Action,
    History,
    MadeBy,
    Origin,
    Pace,
    Pool,
    Reservation,
    Seat,
    Status,
    Table,
)

__all__ = [
    "OPEN_STATUSES",
    "Action",
    "Cause",
    "Departure",
    "Ending",
    "Figures",
    "Game",
    "History",
    "MadeBy",
    "Origin",
    "Outcome",
    "Pace",
    "Pool",
    "Presence",
    "Pulse",
    "Rating",
    "RatingChange",
    "Reservation",
    "Result",
    "Review",
    "Seat",
    "Status",
    "Table",
]
