"""A night's dealt rounds and their stored results, read once for the standings and the draw."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from games.models import ClubGame, ClubTable, Night, Part, Place


class Line(NamedTuple):
    """A place, and its result if it has one."""

    round: int
    table: int
    seat: int
    member: int | None
    team: int | None
    status: str | None
    side: int
    points: float
    margin: int
    forfeited: bool
    part: str

    @property
    def was_played(self) -> bool:
        """The game is over, and the member who was dealt this seat came to it."""
        return bool(self.member and self.status) and self.part != Part.ABSENT


class History:
    def __init__(self, night: Night) -> None:
        self.night = night

    @cached_property
    def lines(self) -> list[Line]:
        places = Place.objects.filter(round__night=self.night, round__started_at__isnull=False)
        own = "round__number", "table_number", "seat", "member", "team"
        stored = "game__status", "side", "points", "margin", "forfeited", "part"
        rows = places.order_by(*own[:3]).values_list(*own, *(f"result__{c}" for c in stored))
        return [Line(*row) for row in rows]

    @property
    def dealt(self) -> int:
        return self.lines[-1].round if self.lines else 0

    @cached_property
    def tables(self) -> dict[tuple[int, int], list[Line]]:
        """By round and table number, each in the order of its seats."""
        tables = defaultdict(list)
        for line in self.lines:
            if line.table != Place.BYE:
                tables[line.round, line.table].append(line)
        return dict(tables)

    @cached_property
    def in_play(self) -> set[tuple[int, int]]:
        tables = ClubTable.objects.filter(round__night=self.night, table__game__isnull=True)
        return {(r, number or 0) for r, number in tables.values_list("round__number", "number")}

    @cached_property
    def teams(self) -> dict[int, list[int]]:
        """Everyone who has been in each, in the order in which they joined it."""
        teams: defaultdict[int, dict[int, None]] = defaultdict(dict)
        for line in self.lines:
            if line.team and line.member:
                teams[line.team][line.member] = None
        return {team: list(members) for team, members in teams.items()}

    @cached_property
    def attended(self) -> dict[int, set[int]]:
        """The rounds in which each team had a table or a bye."""
        rounds: dict[int, set[int]] = {team: set() for team in self.teams}
        for line in self.lines:
            if line.team and line.member:
                rounds[line.team].add(line.round)
        return rounds

    @property
    def met(self) -> list[tuple[int, int]]:
        return [(seats[0].team or 0, seats[1].team or 0) for seats in self.tables.values()]

    @property
    def walkovers(self) -> set[int]:
        """The teams that have won a game to which none of their opponents came."""
        return {
            line.team
            for seats in self.tables.values()
            for line in seats
            if line.team and line.points == 1 and line.status != ClubGame.Status.STRUCK
            if not any(other.was_played for other in seats if other.team != line.team)
        }

    @cached_property
    def byes(self) -> list[tuple[int, int]]:
        """Each as a round and a team. A reserve of a team that played had none."""
        sat = {(line.round, line.team) for line in self.lines if line.table != Place.BYE}
        there = ((number, team) for team, rounds in self.attended.items() for number in rounds)
        return sorted(each for each in there if each not in sat)
