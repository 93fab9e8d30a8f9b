"""How a night stands. docs/clubs.md states the points and the tie-breaks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from games.clubs.ladder import POINTS
from games.engine import Rules, rules_for
from games.models import ClubGame, ClubResult, Format, Night, Outcome, Place

TableKey: TypeAlias = tuple[int, int]  # a round's id, and a table's number


@dataclass
class Row:
    """`entrant` is a member's id at a mixer, and otherwise a team's number."""

    entrant: int
    members: list[int] = field(default_factory=list)
    games: list[tuple[str, int | None]] = field(default_factory=list)  # outcome, opposing team
    margin: int = 0
    byes: int = 0
    points: float = 0
    tie_break: float = 0
    rank: int = 0

    @property
    def wins(self) -> int:
        return self._count(Outcome.WIN)

    @property
    def ties(self) -> int:
        return self._count(Outcome.TIE)

    @property
    def losses(self) -> int:
        return self._count(Outcome.LOSS)

    @property
    def order(self) -> tuple[float, ...]:
        return self.points, self.tie_break, self.margin

    def _count(self, outcome: str) -> int:
        return sum(each == outcome for each, _ in self.games)


def of(night: Night) -> list[Row]:
    """Best first. Entrants who are level on everything share a rank."""
    places = Place.objects.filter(round__night=night).exclude(round__started_at=None)
    ordered = list(places.order_by("round__number", "seat"))
    rows = _teams(night, ordered) if night.has_fixed_teams else _players(night)
    for row in rows.values():
        row.points = sum(POINTS[outcome] for outcome, _ in row.games)
        row.points += row.byes if night.format == Format.SWISS else 0
    for row in rows.values():
        faced = [(outcome, rows[rival]) for outcome, rival in row.games if rival in rows and rival]
        if night.format == Format.SWISS:
            row.tie_break = sum(rival.points for _, rival in faced)
        else:
            row.tie_break = sum(POINTS[got] for got, rival in faced if rival.points == row.points)
    ranked = sorted(rows.values(), key=lambda row: (row.order, -row.entrant), reverse=True)
    for row in ranked:
        row.rank = 1 + sum(other.order > row.order for other in ranked)
    return ranked


def by_table_and_side(places: Iterable[Place], rules: Rules) -> dict[TableKey, list[list[Place]]]:
    tables: defaultdict[TableKey, defaultdict[int, list[Place]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for place in sorted(places, key=lambda place: (place.table_number, place.seat)):
        if place.table_number != Place.BYE:
            tables[place.round_id, place.table_number][rules.side(place.seat)].append(place)
    return {key: list(sides.values()) for key, sides in tables.items()}


def byes(places: Iterable[Place]) -> list[int]:
    """A team's number for each round that it sat out."""
    idle = {(p.round_id, p.team) for p in places if p.table_number == Place.BYE and p.member_id}
    return [team for _, team in idle if team]


def rules_of(night: Night) -> Rules:
    return rules_for(*(night.settings[name] for name in ("variant", "seats", "options")))


def _players(night: Night) -> dict[int, Row]:
    rows: dict[int, Row] = {}
    for _, results in _games(night):
        for result in results:
            if result.member_id:
                row = rows.setdefault(result.member_id, Row(result.member_id, [result.member_id]))
                row.games.append((result.outcome, None))
                row.margin += _margin(result, results)
    return rows


def _teams(night: Night, places: Sequence[Place]) -> dict[int, Row]:
    rows = {place.team: Row(place.team) for place in places if place.team and place.member_id}
    for place in places:
        if place.team and place.member_id and place.member_id not in rows[place.team].members:
            rows[place.team].members.append(place.member_id)
    for idle in byes(places):
        rows[idle].byes += 1
    tables = by_table_and_side(places, rules_of(night))
    for key, results in _games(night):
        teams = [side[0].team for side in tables[key]]
        people = [[r for r in results if r.side == side and r.member_id] for side in (0, 1)]
        for side, team in enumerate(teams):
            if team is None or team not in rows:
                continue
            if people[0] and people[1]:
                outcome = max((r.outcome for r in people[side]), key=POINTS.__getitem__)
                rows[team].margin += _margin(people[side][0], results)
            else:  # A side of which nobody turned up forfeits.
                outcome = Outcome.WIN if people[side] else Outcome.LOSS
            rows[team].games.append((outcome, teams[1 - side]))
    return rows


def _games(night: Night) -> Iterator[tuple[TableKey, list[ClubResult]]]:
    games = ClubGame.objects.filter(table__round__night=night, status=ClubGame.Status.CONFIRMED)
    for game in games.select_related("table").prefetch_related("results"):
        assert game.table is not None
        yield (game.table.round_id or 0, game.table.number or 0), list(game.results.all())


def _margin(result: ClubResult, results: Sequence[ClubResult]) -> int:
    return result.score - max(other.score for other in results if other.side != result.side)
