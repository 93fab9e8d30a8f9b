"""Drawing up a round: what a night's rows say, put to `games.pairing`. Nothing here writes."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, count
from random import Random
from typing import TypeAlias

from games import pairing
from games.clubs import attendance, ladder, standings
from games.clubs.history import History
from games.common import analysis, blocks
from games.common.refusals import Reason, Refusal
from games.engine.messages import gettext as _
from games.models import Format, Night, Place

LineUp: TypeAlias = list[int | None]
Teams: TypeAlias = Mapping[int, list[int]]

LONGEST_DRAW = 20  # seconds, with any wait for a worker
TOO_FEW = Reason("too_few", _("At least two people must be checked in and free to play."), 409)
ONE_TEAM = Reason("too_few", _("Only one team is here."), 409)
ALL_MET = Reason("all_met", _("Everyone here has met everyone else."), 409)

_organisers = analysis.Semaphore(4)


def draw(night: Night, draft: Sequence[Place] = ()) -> list[Place]:
    """Places, yet to be saved, for all who are free. Call it outside any transaction.

    It keeps as much of `draft` as it can, given who has come or gone since.
    """
    return list((_Tournament if night.has_fixed_teams else _Mixer)(night, draft).places())


def is_outdated(draft: Sequence[Place], here: Collection[int]) -> bool:
    """Someone has gone, or has come and been given neither a table nor a team."""
    placed = {p.member_id for p in draft if p.member_id and (p.table_number != Place.BYE or p.team)}
    return placed != set(here)


class _Draw:
    def __init__(self, night: Night, draft: Sequence[Place]) -> None:
        here = attendance.free(night).order_by("id").values_list("member", "team", "member__user")
        #: Everyone who is free, with the team that they belong to, if they have played in one.
        self.here = {member: team for member, team, _user in here}
        if len(self.here) < 2:
            raise Refusal(*TOO_FEW)
        member_of = {user: member for member, _team, user in here}
        self.apart = [(member_of[a], member_of[b]) for a, b in blocks.among(member_of)]
        self.night, self.history, self.rules = night, History(night), standings.rules_of(night)
        self.strength = ladder.strengths(self.here)
        self.draft, self.outdated = draft, is_outdated(draft, self.here)
        self.drafted: defaultdict[int, list[Place]] = defaultdict(list)  # by table and seat
        for place in sorted(draft, key=lambda place: (place.table_number, place.seat)):
            if place.table_number != Place.BYE:
                self.drafted[place.table_number].append(place)


class _Mixer(_Draw):
    def places(self) -> Iterator[Place]:
        tables = [
            [place.member_id if place.member_id in self.here else None for place in seats]
            for seats in self.drafted.values()
        ]
        if self.outdated and not self._will_do(list(filter(any, tables))):
            tables = self._around([table for table in tables if all(table)])
        for number, line_up in enumerate(filter(any, tables), 1):
            for seat, member in enumerate(line_up):
                yield Place(table_number=number, seat=seat, member_id=member)

    def _will_do(self, tables: Sequence[LineUp]) -> bool:
        """Everyone has a seat, at as few tables as a fresh draw has, and no table is lopsided."""
        seats, side = self.rules.seats, self.rules.side
        sides = ({side(at) for at, member in enumerate(table) if member} for table in tables)
        return (
            self.here.keys() <= set(chain(*tables))
            and len(tables) == -(-len(self.here) // seats)
            and (seats == 2 or all(len(each) > 1 for each in sides))
        )

    def _around(self, kept: list[LineUp]) -> list[LineUp]:
        """`kept`, and tables for everyone else."""
        others = self.here.keys() - set(chain(*kept))
        if kept and len(others) == 1 and self.rules.seats > 2:  # They would sit alone with bots.
            return self._around(kept[:-1])
        made = self._mix(others)
        if kept and any(set(pair) <= set(table) for pair in self.apart for table in made):
            return self._around([])
        return kept + made

    def _mix(self, people: Collection[int]) -> list[LineUp]:
        rules, past = self.rules, []
        for seats in self.history.tables.values():
            sides = defaultdict(list)
            for line in seats:
                if line.member:
                    sides[rules.side(line.seat)].append(line.member)
            past.append(list(sides.values()))
        strength = {member: self.strength[member] for member in people}
        about = strength, rules.seats, rules.teams, past, Random(), self.apart
        try:
            with _organisers.take():
                return analysis.compute(LONGEST_DRAW, pairing.mix, *about)
        except analysis.CUT_SHORT:
            raise Refusal(*analysis.BUSY) from None


class _Tournament(_Draw):
    def __init__(self, night: Night, draft: Sequence[Place]) -> None:
        super().__init__(night, draft)
        self.size = self.rules.seats // 2
        taken = [line.team or 0 for line in self.history.lines] + [p.team or 0 for p in draft]
        self.numbers = count(max(taken, default=0) + 1)
        self.seat_of = {p.member_id: p.seat for p in chain(*self.drafted.values()) if p.member_id}
        self.met, self.byes = self.history.met, [team for _round, team in self.history.byes]
        if night.format == Format.SWISS:  # As in FIDE's rules, they have had their free point.
            self.byes += sorted(self.history.walkovers - set(self.byes))
        self.standing = {row.entrant: row.order for row in standings.worked_out(self.history).rows}
        stated = night.rounds_chosen or night.round_count
        self.last = stated is not None and self.history.dealt + 1 >= stated

    def places(self) -> Iterator[Place]:
        teams = self._teams()
        if len(teams) < 2:
            raise Refusal(*ONE_TEAM)
        drawn = self._mended(teams) if self.draft else self._paired(teams)
        if not drawn.pairs:
            raise Refusal(*ALL_MET)
        waiting = self._in_turn(teams)
        for number, pair in enumerate(drawn.pairs, 1):
            for side, team in enumerate(pair):
                playing, waiting[team] = waiting[team][: self.size], waiting[team][self.size :]
                for at, member in enumerate(self._line_up(playing)):
                    yield Place(
                        table_number=number, seat=2 * at + side, member_id=member, team=team
                    )
        for team, members in waiting.items():
            for seat, member in enumerate(members):
                yield Place(table_number=Place.BYE, seat=seat, member_id=member, team=team)

    def _teams(self) -> Teams:
        """People keep their teams. Newcomers fill the gaps, and the rest make new teams."""
        drafted = {place.member_id: place.team for place in self.draft}
        reserves = {m for m in self.here if drafted.get(m) and m not in self.seat_of}
        teams: defaultdict[int, list[int]] = defaultdict(list)
        newcomers = []
        for member, own in sorted(self.here.items(), key=lambda each: each[1] is None):
            team = own or drafted.get(member)
            if team and (own or len(set(teams[team]) - reserves) < self.size):
                teams[team].append(member)
            else:
                newcomers.append(member)
        size = self.size
        while len(teams) > 1 and newcomers and len(shortest := min(teams.values(), key=len)) < size:
            shortest.append(newcomers.pop(0))
        if not teams:  # There must be two, however few people there are.
            size = min(size, (len(newcomers) + 1) // 2)
        made = pairing.even_teams({m: self.strength[m] for m in newcomers}, size, self.apart)
        return {**teams, **{next(self.numbers): team for team in made}}

    def _paired(self, teams: Teams) -> pairing.Pairing:
        if self.night.format == Format.ROUND_ROBIN:
            return pairing.round_robin(list(teams), self.met, self.byes)
        seeds = sorted(teams, key=lambda team: -max(self.strength[m] for m in teams[team]))
        seeds.sort(key=lambda team: self.standing.get(team, (0,)), reverse=True)
        return pairing.swiss(seeds, self.met, self.byes, last=self.last)

    def _mended(self, teams: Teams) -> pairing.Pairing:
        """The draft's pairs that are still whole, unless a fresh draw would be fairer."""
        team_of = {member: team for team, members in teams.items() for member in members}

        def team_at(place: Place) -> int:
            alone = self.size == 1  # A latecomer who was swapped in has only now got a team.
            return (team_of.get(place.member_id or 0) if alone else place.team) or 0

        drafted = [(team_at(seats[0]), team_at(seats[1])) for seats in self.drafted.values()]
        kept = [pair for pair in drafted if set(pair) <= teams.keys()]
        rest = self._paired({team: teams[team] for team in teams.keys() - set(chain(*kept))})
        mended = pairing.Pairing(kept + rest.pairs, rest.idle)
        if not self.outdated or (mended.pairs == drafted and len(mended.idle) < 2):
            return mended
        return min(mended, self._paired(teams), key=lambda each: self._faults(each, list(teams)))

    def _faults(self, drawn: pairing.Pairing, teams: Sequence[int]) -> tuple[float, ...]:
        if self.night.format == Format.ROUND_ROBIN:
            return (len(drawn.idle),)
        about = drawn, teams, self.met, self.byes
        blocks_the_next = not (self.last or pairing.leaves_a_round(*about))
        gift = sum(
            self.standing.get(team, (0,))[0] for team in drawn.idle
        )  # A bye is for the last.
        return pairing.repeats(*about), blocks_the_next, gift

    def _in_turn(self, teams: Teams) -> dict[int, list[int]]:
        """Where a team has people to spare: as drafted, or else whoever has sat out most first."""
        sat_out = Counter(line.member for line in self.history.lines if line.table == Place.BYE)
        return {
            team: sorted(members, key=lambda m: (m not in self.seat_of, -sat_out[m]))
            for team, members in teams.items()
        }

    def _line_up(self, members: Sequence[int]) -> LineUp:
        """People keep the places in their team that the draft gave them."""
        line_up: LineUp = [None] * self.size
        for member in members:
            at = self.seat_of.get(member, 0) // 2
            line_up[line_up.index(None) if line_up[at] else at] = member
        return line_up
