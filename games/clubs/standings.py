"""How a night stands, from its stored results. docs/clubs.md states the points and tie-breaks."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import fsum
from typing import TypeAlias

from django.utils.translation import gettext as _

from games.clubs.history import History, Line
from games.clubs.rows import Entry, Kind, Row, TieBreak
from games.clubs.schedule import Progress, Schedule, Withdrawal
from games.engine import Rules, rules_for
from games.models import ClubGame, Format, Night, Place, Placing

TableKey: TypeAlias = tuple[int, int]  # a round's id, and a table's number

PODIUM = 3
_RECORD = "wins", "ties", "losses", "byes", "forfeits"
_KEPT = "rank", "points", *_RECORD, "tie_break", "margin", "withdrew"


@dataclass(frozen=True)
class Account:
    rows: list[Row]  # Best first. Those who are level on everything share a rank.
    left_out: list[Row]
    progress: Progress

    @property
    def podium(self) -> list[Row]:
        if not (self.progress.over and any(row.points for row in self.rows)):
            return []
        took_part = (row for row in self.rows if row.points or row.losses > row.forfeits)
        return [row for row in took_part if row.rank <= PODIUM]


def of(night: Night) -> list[Row]:
    return account(night).rows


def account(night: Night) -> Account:
    if night.ended_at and (kept := _kept(night)):
        dealt = night.rounds.exclude(started_at=None).count()
        return _account(night, kept, Progress(dealt, dealt, playing=False))
    return worked_out(History(night))


def worked_out(history: History) -> Account:
    night, schedule = history.night, Schedule(history)
    rows = _teams(history, schedule.withdrawals) if night.has_fixed_teams else _players(history)
    left_out = [rows.pop(each.team) for each in schedule.withdrawals if each.left_out]
    for row in rows.values():
        _add_up(row)
    for row in rows.values():
        row.tie_break = _tie_break(history, row, rows)
    ranked = sorted(rows.values(), key=lambda row: row.order, reverse=True)
    first: dict[tuple[float, ...], int] = {}
    for place, row in enumerate(ranked, 1):
        row.rank = first.setdefault(row.order, place)
    return _account(night, [*ranked, *left_out], schedule.progress)


def close(night: Night) -> None:
    """Keep the standings for good, if the night has ended and so has its last game.

    Call it in the transaction that does either. The lock lets the later of the two see both.
    """
    night = Night.objects.select_for_update(no_key=True).get(pk=night.pk)
    history = History(night)
    if night.ended_at is None or history.in_play or night.placings.exists():
        return
    final = worked_out(history)
    Placing.objects.bulk_create(
        Placing(
            night=night,
            member_id=member,
            entrant=row.entrant,
            games=row.games,
            **{name: getattr(row, name) for name in _KEPT},
        )
        for row in (*final.rows, *final.left_out)
        for member in row.members
    )


def champions(nights: Iterable[Night]) -> dict[str, list[list[int]]]:
    """For each night that has ended with a winner, the members of each row in first place."""
    firsts = Placing.objects.filter(night__in=[n.pk for n in nights], rank=1, points__gt=0)
    found: defaultdict[str, defaultdict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for night_id, entrant, member in firsts.order_by("pk").values_list(
        "night", "entrant", "member"
    ):
        found[night_id][entrant].append(member)
    return {night_id: list(rows.values()) for night_id, rows in found.items()}


def rules_text(night: Night) -> str:
    if night.format == Format.SWISS:
        return _(
            "A win or a bye is 1 point, and a tie ½. Those level on points go by Buchholz, the sum "
            "of their opponents’ points, with ½ for each round that an opponent missed. Then they "
            "go by margin: what they scored, less what their opponents did."
        )
    if night.format == Format.ROUND_ROBIN:
        return _(
            "A win is 1 point, a tie ½, and a bye nothing. Those level on points go by their games "
            "against each other, and then by margin: what they scored, less what their opponents "
            "did."
        )
    return _(
        "A win is 1 point, and those who tie share it. Those level on points go by margin: what "
        "they scored, less what their best opponent did."
    )


def by_table_and_side(places: Iterable[Place], rules: Rules) -> dict[TableKey, list[list[Place]]]:
    tables: defaultdict[TableKey, defaultdict[int, list[Place]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for place in sorted(places, key=lambda place: (place.table_number, place.seat)):
        if place.table_number != Place.BYE:
            tables[place.round_id, place.table_number][rules.side(place.seat)].append(place)
    return {key: list(sides.values()) for key, sides in tables.items()}


def rules_of(night: Night) -> Rules:
    return rules_for(*(night.settings[name] for name in ("variant", "seats", "options")))


def _account(night: Night, rows: Sequence[Row], progress: Progress) -> Account:
    ranked = sorted((row for row in rows if row.rank), key=lambda row: (row.rank, row.entrant))
    first = TieBreak.BUCHHOLZ if night.format == Format.SWISS else TieBreak.HEAD_TO_HEAD
    for row, below in pairwise(ranked):
        if row.points != below.points or not any(game.counts for game in row.games + below.games):
            continue
        if row.tie_break != below.tie_break:
            row.decided_by, row.next_has = first, below.tie_break
        elif row.margin != below.margin:
            row.decided_by, row.next_has = TieBreak.MARGIN, below.margin
        else:
            row.decided_by = TieBreak.LEVEL
    return Account(ranked, [row for row in rows if not row.rank], progress)


def _kept(night: Night) -> list[Row]:
    rows: dict[int, Row] = {}
    for placing in night.placings.order_by("pk"):
        figures = {name: getattr(placing, name) for name in _KEPT}
        row = Row(placing.entrant, games=[Entry(*game) for game in placing.games], **figures)
        rows.setdefault(placing.entrant, row).members.append(placing.member_id)
    return list(rows.values())


def _players(history: History) -> dict[int, Row]:
    rows: dict[int, Row] = {}
    for seats in history.tables.values():
        for line in seats:
            if line.member and line.was_played:
                _enter(rows.setdefault(line.member, Row(line.member, [line.member])), line, seats)
    return {key: row for key, row in rows.items() if any(game.counts for game in row.games)}


def _teams(history: History, withdrawals: Sequence[Withdrawal]) -> dict[int, Row]:
    rows = {team: Row(team, members) for team, members in history.teams.items()}
    left_out = {each.team for each in withdrawals if each.left_out}
    for seats in history.tables.values():
        if seats[0].status is None or left_out & {seats[0].team, seats[1].team}:
            continue
        for side in (0, 1):
            line = max(seats[side::2], key=lambda line: line.points)  # One may have resigned.
            if line.team and line.team in rows:
                _enter(rows[line.team], line, seats, rival=seats[1 - side].team)
    is_swiss = history.night.format == Format.SWISS
    for number, team in history.byes:
        rows[team].games.append(Entry(number, Kind.BYE, int(is_swiss), None))
    for team, row in rows.items():
        row.games.sort(key=lambda game: game.round or 0)
        row.withdrew = is_swiss and history.dealt not in history.attended[team]
    for team, owed, is_left_out in withdrawals:
        rows[team].withdrew = True
        for rival in () if is_left_out else set(owed) - left_out:
            rows[team].games.append(Entry(None, Kind.FORFEIT, 0, rival))
            rows[team].forfeits += 1
            rows[rival].games.append(Entry(None, Kind.FORFEIT, 1, team))
    return rows


def _enter(row: Row, line: Line, seats: Sequence[Line], rival: int | None = None) -> None:
    if line.status != ClubGame.Status.CONFIRMED:
        row.games.append(Entry(line.round, Kind.STRUCK, 0, rival))
        return
    walkover = all(seat.forfeited for seat in seats if seat.side != line.side)
    kind = Kind.FORFEIT if line.forfeited or walkover else Kind.PLAYED
    kind = Kind.VOID if line.forfeited and walkover else kind
    row.games.append(Entry(line.round, kind, line.points, rival))
    row.margin += line.margin
    row.forfeits += line.forfeited


def _add_up(row: Row) -> None:
    row.points = round(fsum(game.points for game in row.games), 6)  # So that thirds add up.
    got = [game.points for game in row.games if game.counts]
    row.wins, row.losses = got.count(1), got.count(0)
    row.ties = len(got) - row.wins - row.losses
    row.byes = sum(game.kind == Kind.BYE for game in row.games)


def _tie_break(history: History, row: Row, rows: dict[int, Row]) -> float:
    faced = [
        (g.points, rows[g.rival]) for g in row.games if g.counts and g.rival and g.rival in rows
    ]
    if history.night.format != Format.SWISS:
        return fsum(got for got, rival in faced if rival.points == row.points)
    # A round that an opponent missed counts as a tie, so that their going home costs nobody else.
    missed = (history.dealt - len(history.attended[rival.entrant]) for _got, rival in faced)
    return fsum(rival.points for _got, rival in faced) + sum(missed) / 2
