"""A table at one `seq`, as an immutable value. It holds hidden cards: send only `presenting`'s."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from games.engine import Event, Rules, State
from games.models import OPEN_STATUSES, Status

STAND_IN_LEVEL = "medium"


@dataclass(frozen=True, slots=True)
class Occupant:
    number: int
    user_id: int | None
    name: str
    username: str | None
    kind: str
    level: str | None
    stand_in: bool
    resigned: bool
    timeouts: int
    resigned_seq: int = 0
    took_over_from: str = ""  # the level of the bot that began in this seat

    @property
    def bot_level(self) -> str | None:
        """The level of the bot that moves for this seat just now, if one does."""
        return STAND_IN_LEVEL if self.stand_in else self.level


@dataclass(frozen=True, slots=True)
class Snapshot:
    id: str
    seq: int
    status: str
    rules: Rules
    seats: tuple[Occupant | None, ...]
    host_id: int | None
    barred: tuple[int, ...]
    private: bool
    turn_seconds: int | None  # as it works out for those seated
    history: str
    pace: str
    pool: str
    unrated_reason: str
    practice: bool
    rematch_id: str | None
    result: dict[str, Any] | None
    state: State | None = field(repr=False)
    events: tuple[Event, ...] = field(repr=False)
    moves: int
    moved_seq: int
    moved_at: datetime
    active_at: datetime
    deadline: datetime | None
    extended: bool
    makers: tuple[str, ...] = field(default=(), repr=False)  # a `MadeBy` for each move

    @property
    def is_open(self) -> bool:
        return self.status in OPEN_STATUSES

    @property
    def playing(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def rated(self) -> bool:
        return not self.unrated_reason

    @property
    def occupants(self) -> list[Occupant]:
        return [seat for seat in self.seats if seat]

    @property
    def people(self) -> list[Occupant]:
        return [seat for seat in self.seats if seat and seat.user_id is not None]

    @property
    def free_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat is None]

    @property
    def on_turn(self) -> Occupant | None:
        if self.playing and self.state and self.state.turn is not None:
            return self.seats[self.state.turn]
        return None

    @property
    def coach_allowed(self) -> bool:
        return self.playing and not self.rated and len(self.people) == 1

    def seat_of(self, user_id: int | None) -> Occupant | None:
        if user_id is not None:
            for seat in self.seats:
                if seat and seat.user_id == user_id:
                    return seat
        return None
