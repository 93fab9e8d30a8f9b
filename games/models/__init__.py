from games.models.games import Cause, Departure, Ending, Game, Outcome, Result
from games.models.liveness import Presence, Pulse
from games.models.matchmaking import Strike, Ticket
from games.models.online import Sighting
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
    Takeover,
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
    "Sighting",
    "Status",
    "Strike",
    "Table",
    "Takeover",
    "Ticket",
]
