"""A night as its screens show it: who sits where, the scores, and the standings. Never a card."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from games.clubs import attendance, rounds, standings
from games.clubs.access import Visit
from games.clubs.names import Roster
from games.models import CheckIn, Member, Night, Place, Round
from games.tables import availability
from games.tables.state import loading
from games.tables.state.snapshots import Occupant, Snapshot


@dataclass(frozen=True)
class Player:
    name: str
    is_bot: bool = False
    is_me: bool = False
    away: bool = False
    place: Place | None = None  # in a draft


@dataclass(frozen=True)
class Side:
    players: Sequence[Player]
    score: int | None = None
    won: bool = False


@dataclass(frozen=True)
class Seating:
    number: int
    sides: Sequence[Side]
    table: Snapshot | None = None

    @property
    def is_mine(self) -> bool:
        return any(player.is_me for side in self.sides for player in side.players)


class Board:
    """Each part is worked out when first asked for."""

    def __init__(self, visit: Visit, night: Night) -> None:
        self.night, self.me = night, visit.me
        self.roster = Roster(visit.club)
        self.rules = standings.rules_of(night)

    @cached_property
    def round(self) -> Round | None:
        return rounds.latest(self.night)

    @cached_property
    def draft(self) -> Round | None:
        """Organisers alone see it."""
        organises = self.me is not None and self.me.organises
        return self.night.rounds.filter(started_at=None).first() if organises else None

    @property
    def next_number(self) -> int:
        return self.round.number + 1 if self.round else 1

    @cached_property
    def tables(self) -> list[Seating]:
        numbers = dict(self.round.tables.values_list("pk", "number")) if self.round else {}
        found = loading.load_all(numbers)
        seatings = [self._dealt(numbers[pk] or 0, table) for pk, table in found.items()]
        return sorted(seatings, key=lambda seating: seating.number)

    @property
    def playing(self) -> int:
        return sum(each.table.is_open for each in self.tables if each.table)

    @cached_property
    def drafted(self) -> list[Seating]:
        places = self.draft.places.all() if self.draft else []
        return [
            Seating(number, [Side([self._placed(place) for place in side]) for side in sides])
            for (_, number), sides in standings.by_table_and_side(places, self.rules).items()
        ]

    @cached_property
    def bench(self) -> list[Player]:
        shown = self.draft or self.round
        idle = shown.places.filter(table_number=Place.BYE).exclude(member=None) if shown else []
        return [self._placed(place) for place in idle]

    @cached_property
    def present(self) -> list[tuple[Member, str]]:
        return self.roster.by_name(self._present)

    @cached_property
    def busy(self) -> list[tuple[Member, str]]:
        """Between rounds: those present whom a game elsewhere would keep out of the next."""
        if self.playing or not self._present:
            return []
        free = set(attendance.free(self.night).values_list("member", flat=True))
        return [pair for pair in self.present if pair[0].pk not in free]

    @property
    def ready(self) -> int:
        return len(self.present) - len(self.busy)

    @cached_property
    def my_other_game(self) -> str | None:
        """For someone with no table here: the id of the one that keeps them out of a round."""
        return availability.live_game(self.me.user_id) if self.me else None

    @property
    def absent(self) -> list[tuple[Member, str]]:
        return [pair for pair in self.roster.current() if pair[0].pk not in self._present]

    @cached_property
    def standings(self) -> list[tuple[standings.Row, str]]:
        rows = standings.of(self.night)
        return [(row, ", ".join(map(self.roster.name, row.members))) for row in rows]

    @property
    def my_check_in(self) -> CheckIn | None:
        return self._present.get(self.me.pk) if self.me else None

    @property
    def my_table(self) -> Seating | None:
        """While it is in play, unless they have checked out."""
        if self.me is None or self.me.check_ins.filter(night=self.night, left=True).exists():
            return None
        for seating in self.tables:
            seat = seating.table.seat_of(self.me.user_id) if seating.table else None
            if seat and not seat.resigned and seating.table and seating.table.is_open:
                return seating
        return None

    @property
    def has_bye(self) -> bool:
        return bool(self.playing) and any(player.is_me for player in self.bench)

    @property
    def can_take_over(self) -> bool:
        if not (self.me and self.my_check_in and self.playing):
            return False
        return self.me.pk in rounds.may_take_over(self.night)

    @cached_property
    def _present(self) -> dict[int, CheckIn]:
        here = attendance.present(self.night).filter(member__in=self.roster.members)
        return {row.member_id: row for row in here} if self.night.is_open else {}

    @cached_property
    def _member_of(self) -> dict[int | None, int]:
        return {member.user_id: pk for pk, member in self.roster.members.items()}

    def _dealt(self, number: int, table: Snapshot) -> Seating:
        assert table.state is not None
        results = table.result["players"] if table.result else None
        sides = [
            Side(
                [self._seated(seat) for seat in table.occupants if seat.number in allies],
                table.state.scores[allies[0]],
                any(results[seat]["outcome"] == "win" for seat in allies) if results else False,
            )
            for allies in sorted({table.rules.allies(seat.number) for seat in table.occupants})
        ]
        return Seating(number, sides, table)

    def _seated(self, seat: Occupant) -> Player:
        if (member := self._member_of.get(seat.user_id)) is None:
            return Player(seat.name, is_bot=seat.user_id is None)
        return Player(self.roster.name(member), is_me=self._is_me(member), away=seat.stand_in)

    def _placed(self, place: Place) -> Player:
        if (member := place.member_id) is None:
            return Player(_("Bot"), is_bot=True, place=place)
        away = member not in self._present
        return Player(self.roster.name(member), is_me=self._is_me(member), away=away, place=place)

    def _is_me(self, member_id: int) -> bool:
        return self.me is not None and self.me.pk == member_id
