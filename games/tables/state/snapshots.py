"""A table at one `seq`, as an immutable value. It holds hidden cards: send only `presenting`'s."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from games.common.strengths import Strength
from games.engine import Event, Rules, State
from games.models import OPEN_STATUSES, MadeBy, Origin, Status
from games.tables.setup.table_settings import TableSettings

STAND_IN_LEVEL = "medium"


def viewer_key(user_id: int | None, device: str = "") -> str:
    """It names all the sockets that are shown one hand."""
    return f"{user_id}:{device}" if device else str(user_id)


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
    rating: Strength | None = None  # until the start
    face: str = ""
    busy: bool = False  # until the start
    companion: int = 0  # It numbers the people whom `user_id` added. Their own seat has 0.
    device: str = ""  # blank, unless one device of the account has this seat to itself
    holding: bool = False
    typed_name: str = ""  # a companion's

    @property
    def viewer(self) -> str:
        return viewer_key(self.user_id, self.device)

    @property
    def bot_level(self) -> str | None:
        """The level of the bot that moves for this seat just now, if one does."""
        return STAND_IN_LEVEL if self.stand_in else self.level


class Part(StrEnum):
    """With each seat, what a command's meaning can depend on."""

    STATUS = "status"
    SETTINGS = "settings"
    RATED = "rated"
    REMOVED = "removed"


def seat_part(number: int) -> str:
    return f"seat-{number}"


def shown_part(seat: Occupant) -> str:
    """It changes when this seat's device is turned to someone else."""
    return f"shown-{seat.viewer}"


class Removed(NamedTuple):
    user_id: int
    name: str


class SeatRequest(NamedTuple):
    """Someone on a new device says that a guest's seat is theirs."""

    id: int  # the `seq` at which they asked
    seat: int
    user_id: int
    holder_id: int
    agreed: Sequence[int] = ()  # users' ids
    given: bool = False
    name: str = ""  # that of the user who asks, which is not stored here


@dataclass(frozen=True, slots=True)
class Rematch:
    """How a finished game's rematch stands, unless it closed before its start."""

    status: str
    private: bool
    seated: frozenset[int]
    awaited: frozenset[int]
    barred: frozenset[int]
    unwelcome: frozenset[int]  # A block keeps them from someone who has sat down.
    has_open_seat: bool
    rated: bool

    def has_seat_for(self, me: Occupant) -> bool:
        if self.status != Status.WAITING or me.user_id in self.barred | self.unwelcome:
            return False
        may_sit = not (self.rated and me.kind == "guest")
        return me.user_id in self.awaited or (self.has_open_seat and may_sit)


@dataclass(frozen=True, slots=True)
class Pause:
    """With no `since` it is only asked for, and the `awaited` seats have yet to agree.

    One that nobody asked for is the table's own, which waits for them to come back.
    """

    by: tuple[int, ...]
    awaited: tuple[int, ...]
    since: datetime | None = None
    seconds_left: float | None = None  # of the turn, unless it is to start afresh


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
    skipped_from: int | None  # the count of moves at the last `skip`
    pool: str
    unrated_reason: str
    practice: bool
    rematch_id: str | None
    result: dict[str, Any] | None
    state: State | None = field(repr=False)
    events: tuple[Event, ...] = field(repr=False)
    moves: int
    moved_seq: int
    created_at: datetime
    moved_at: datetime
    active_at: datetime
    deadline: datetime | None
    extended: bool
    makers: tuple[str, ...] = field(repr=False)  # a `MadeBy` for each move
    settings: TableSettings  # as the host chose them
    reserved: tuple[Occupant, ...]
    removed: tuple[Removed, ...]  # `barred` with their names, until the start
    origin: Origin
    starts_itself: bool
    rematch_of_id: str | None
    rematch: Rematch | None
    apart: Collection[frozenset[int]]  # the pairs with a block, once the game is over
    changed_at: Mapping[str, int]  # a seq for each of `parts`
    shared: bool  # Some account has more than one seat.
    pause: Pause | None  # or a request for one
    seat_requests: tuple[SeatRequest, ...]

    # Worked out once, since every gate asks for them for every viewer of every move.
    is_open: bool = field(init=False)
    playing: bool = field(init=False)
    paused: bool = field(init=False)
    on_turn: Occupant | None = field(init=False)

    def __post_init__(self) -> None:
        playing = self.status == Status.PLAYING
        turn = self.state.turn if playing and self.state else None
        object.__setattr__(self, "is_open", self.status in OPEN_STATUSES)
        object.__setattr__(self, "playing", playing)
        object.__setattr__(self, "paused", bool(self.pause and self.pause.since))
        object.__setattr__(self, "on_turn", None if turn is None else self.seats[turn])

    @property
    def rated(self) -> bool:
        return not self.unrated_reason

    @property
    def by_days(self) -> bool:
        return self.settings.by_days

    @property
    def clocks_rest(self) -> bool:
        """Whether the game waits while no player is there."""
        return self.origin.clocks_rest and not self.by_days

    @property
    def awaited(self) -> Occupant | None:
        """The person whose move the game is waiting for."""
        on_turn = None if self.paused else self.on_turn
        return on_turn if on_turn and not on_turn.bot_level else None

    @property
    def skipping(self) -> bool:
        """Whether bots are moving at once, as they do from a `skip` until a person's turn."""
        if self.skipped_from is None or not (self.on_turn and self.on_turn.bot_level):
            return False
        return all(by == MadeBy.BOT for by in self.makers[self.skipped_from :])

    @property
    def occupants(self) -> list[Occupant]:
        return [seat for seat in self.seats if seat]

    @property
    def people(self) -> list[Occupant]:
        return [seat for seat in self.seats if seat and seat.user_id is not None]

    @property
    def shown(self) -> list[Occupant]:
        """For each device, the one seat whose cards it is sent."""
        if not self.shared:
            return self.people
        return [each for each in self.people if each is self.seat_played_by(*_owner(each))]

    @property
    def faces(self) -> set[str]:
        """Those that are taken, or kept with a reserved seat."""
        return {seat.face for seat in (*self.occupants, *self.reserved) if seat.face}

    @property
    def free_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat is None]

    @property
    def open_seats(self) -> list[int]:
        """Free, and not reserved."""
        kept = {seat.number for seat in self.reserved}
        return [number for number in self.free_seats if number not in kept]

    @property
    def coach_allowed(self) -> bool:
        return self.playing and not self.rated and len(self.people) == 1

    def rematch_shown_to(self, me: Occupant | None) -> Rematch | None:
        """Watchers follow, unless its host has made private what was public."""
        new = self.rematch
        return None if new and me is None and new.private and not self.private else new

    def parts(self) -> dict[str, object]:
        """Each part as a command sees it. A bot's level and a person's name are no part."""
        holders: dict[int, object] = {
            seat.number: (seat.user_id, seat.companion) for seat in self.occupants
        }
        holders |= {seat.number: f"kept for {seat.user_id}" for seat in self.reserved}
        return {
            Part.STATUS.value: self.status,
            Part.SETTINGS.value: self.settings.terms,
            Part.RATED.value: self.rated,
            Part.REMOVED.value: self.barred,
            **{seat_part(number): holders.get(number) for number in range(len(self.seats))},
            **{
                shown_part(seat): (seat.companion, {each.companion for each in self.sharing(seat)})
                for seat in (self.shown if self.shared else ())
            },
        }

    def changed_since(self, seq: int, parts: Iterable[str]) -> bool:
        """A `seq` that is still to come was seen before a backup was restored."""
        return any(not self.changed_at.get(part, 0) <= seq <= self.seq for part in parts)

    def seat_kept_for(self, user_id: int | None) -> Occupant | None:
        return next((s for s in self.reserved if s.user_id == user_id and not s.companion), None)

    def seat_of(self, user_id: int | None) -> Occupant | None:
        """The account's own seat. Whose cards a caller is sent is for `seat_played_by` to say."""
        if user_id is not None:
            for seat in self.seats:
                if seat and seat.user_id == user_id and not seat.companion:
                    return seat
        return None

    def seats_of(self, user_id: int | None) -> list[Occupant]:
        """The account's own seat and its companions', on any device."""
        return [seat for seat in self.people if seat.user_id == user_id]

    def seats_on(self, user_id: int | None, device: str) -> list[Occupant]:
        """A device plays the seats that it has to itself, or else the account's other seats."""
        theirs = self.seats_of(user_id)
        return [s for s in theirs if s.device == device] or [s for s in theirs if not s.device]

    def sharing(self, seat: Occupant) -> list[Occupant]:
        """The seats on this one's device, itself included."""
        return self.seats_on(*_owner(seat)) if self.shared else [seat]

    def seat_played_by(self, user_id: int | None, device: str) -> Occupant | None:
        """The seat for which a caller moves and speaks, and whose cards they are sent."""
        if not self.shared:
            return self.seat_of(user_id)
        seats = self.seats_on(user_id, device)
        return min(seats, key=lambda seat: (not seat.holding, seat.companion), default=None)


def _owner(seat: Occupant) -> tuple[int | None, str]:
    return seat.user_id, seat.device
