"""All that a night's screens show, read once, for every reader and language. Never a card."""

import time
from collections import defaultdict
from typing import NamedTuple

from games.clubs import attendance, results, rounds, standings
from games.clubs.names import Roster
from games.models import OPEN_STATUSES, ClubTable, Member, Night, Place, Round, Seat
from games.tables import availability
from games.tables.state import loading

#: A running score takes playing through the table's moves, which is the dearest thing here.
SCORES_SECONDS = 2.5


class TableRow(NamedTuple):
    id: str
    number: int
    is_open: bool
    paused: bool


class Board:
    """It makes the same few queries however large the night is. `earlier` lends its scores."""

    scores: dict[str, tuple[int, ...]]
    _scored_at: float

    def __init__(self, night: Night, earlier: "Board | None" = None) -> None:
        self.night, self.rules = night, standings.rules_of(night)
        self.round = rounds.latest(night)
        self.draft = night.rounds.filter(started_at=None).first()
        self.places = _places(self.round)
        self.draft_places = _places(self.draft)
        self.draft_has_changed = bool(self.draft) and rounds.draft_has_changed(night)
        self.tables = _tables(self.round)
        self.results = results.of_round(self.round) if self.round else {}
        self.playing = [t for t in self.tables if t.is_open and t.number not in self.results]
        self.seats = _seats([t.id for t in self.tables if t.number not in self.results])
        self.account = standings.account(night)
        self.row_of = {pk: at for at, row in enumerate(self.account.rows) for pk in row.members}
        self._read_who_is_here()
        self._read_scores(earlier)
        # Last, so that it has everyone whom the rest names.
        self.roster = Roster(night.club)
        self.member_of = {member.user_id: member for member in self.roster.members.values()}

    @property
    def next_number(self) -> int:
        return self.round.number + 1 if self.round else 1

    @property
    def paused(self) -> list[int]:
        """The numbers of the tables that will not finish by themselves."""
        return [table.number for table in self.playing if table.paused]

    @property
    def busy(self) -> list[tuple[Member, str]]:
        """Those present whom a game elsewhere would keep out of the next round."""
        return self.roster.by_name(self.member_of[user_id].pk for user_id in self.elsewhere)

    @property
    def ready(self) -> int:
        return len(self.present) - len(self.elsewhere)

    @property
    def stage(self) -> object:
        return _stage(self.night, self.next_number - 1, self.draft_places)

    def member(self, user_id: int | None) -> Member | None:
        member = self.member_of.get(user_id or 0)
        return member if member and member.is_current else None

    def is_right_about(self, me: Member) -> bool:
        """Whether it has them as a member, and checked in or not as they now are."""
        here = self.night.is_open and attendance.present(self.night).filter(member=me).exists()
        return self.member(me.user_id) is not None and here == (me.pk in self.present)

    def _read_who_is_here(self) -> None:
        here = attendance.present(self.night).values_list("member", "member__user")
        self.present = dict(here) if self.night.is_open else {}  # Each member's user.
        left = set(self.night.check_ins.filter(left=True).values_list("member__user", flat=True))
        self.table_of = {
            seat.user_id: table
            for table in self.playing
            for seat in self.seats[table.id]
            if seat.user_id and not seat.resigned and seat.user_id not in left
        }
        unseated = set(self.present.values()) - self.table_of.keys()
        self.elsewhere = {
            user_id: theirs[0].place
            for user_id, theirs in availability.engagements(unseated).items()
            if theirs[0].doing == availability.Doing.PLAYING
        }
        latecomers = self.playing and unseated
        self.may_take_over = rounds.may_take_over(self.night) if latecomers else set()

    def _read_scores(self, earlier: "Board | None") -> None:
        if earlier and time.monotonic() < earlier._scored_at + SCORES_SECONDS:
            self.scores, self._scored_at = earlier.scores, earlier._scored_at
        else:
            found = loading.load_all(table.id for table in self.playing)
            self.scores = {pk: table.state.scores for pk, table in found.items() if table.state}
            self._scored_at = time.monotonic()


def stage_of(night: Night) -> object:
    """How far the night has got, which decides what an organiser's buttons would do."""
    dealt = night.rounds.exclude(started_at=None).count()
    return _stage(night, dealt, _places(night.rounds.filter(started_at=None).first()))


def _stage(night: Night, dealt: int, draft: list[Place]) -> object:
    places = [(place.pk, place.member_id) for place in draft]
    return night.is_open, night.starts_at, night.rounds_chosen, dealt, places


def _places(of: Round | None) -> list[Place]:
    return list(of.places.order_by("pk")) if of else []


def _tables(of: Round | None) -> list[TableRow]:
    columns = "pk", "number", "table__status", "table__paused_at"
    rows = ClubTable.objects.filter(round=of).order_by("number").values_list(*columns) if of else ()
    return [
        TableRow(pk, number or 0, status in OPEN_STATUSES, paused_at is not None)
        for pk, number, status, paused_at in rows
    ]


def _seats(table_ids: list[str]) -> defaultdict[str, list[Seat]]:
    seats = defaultdict(list)
    for seat in Seat.objects.filter(table__in=table_ids).order_by("number"):
        seats[seat.table_id].append(seat)
    return seats
