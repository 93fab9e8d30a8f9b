"""Drawing up a round: what a night's rows say, put to `games.pairing`. Nothing here writes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, zip_longest
from random import Random

from games import pairing
from games.clubs import attendance, clubs, ladder, standings
from games.common import analysis
from games.common.refusals import Reason, Refusal
from games.engine import Rules
from games.engine.messages import gettext as _
from games.models import Format, Night, Place

LONGEST_DRAW = 20  # seconds, with any wait for a worker
TOO_FEW = Reason("too_few", _("At least two people must be checked in and free to play."), 409)

_organisers = analysis.Semaphore(4)


def draw(night: Night) -> list[Place]:
    """Places, yet to be saved, for all who are free. Call it outside any transaction."""
    team_of = dict(attendance.free(night).order_by("id").values_list("member", "team"))
    if len(team_of) < 2:
        raise Refusal(*TOO_FEW)
    rules = clubs.table_settings(night.club, night.settings).rules
    strength = ladder.strengths(team_of)
    past = list(Place.objects.filter(round__night=night).exclude(round__started_at=None))
    if not night.has_fixed_teams:
        return list(_mixed(strength, rules, past))
    numbers = count(max((place.team or 0 for place in past), default=0) + 1)
    teams = _teams(team_of, strength, rules.seats // 2, numbers)
    return list(_paired(night, teams, strength, rules, past))


def _mixed(strength: Mapping[int, float], rules: Rules, past: Sequence[Place]) -> Iterator[Place]:
    sides = [
        [[place.member_id for place in side if place.member_id] for side in table]
        for table in standings.by_table_and_side(past, rules).values()
    ]
    try:
        with _organisers.take():
            line_ups = analysis.compute(
                LONGEST_DRAW, pairing.mix, strength, rules.seats, rules.teams, sides, Random()
            )
    except analysis.CUT_SHORT:
        raise Refusal(*analysis.BUSY) from None
    for number, line_up in enumerate(line_ups, 1):
        for seat, member in enumerate(line_up):
            yield Place(table_number=number, seat=seat, member_id=member)


def _teams(
    team_of: Mapping[int, int | None],
    strength: Mapping[int, float],
    size: int,
    numbers: Iterator[int],
) -> dict[int, list[int]]:
    """People keep their teams. Newcomers fill the gaps, and the rest make teams of their own."""
    teams: defaultdict[int, list[int]] = defaultdict(list)
    newcomers: list[int] = []
    for member, team in team_of.items():
        (teams[team] if team and len(teams[team]) < size else newcomers).append(member)
    while len(teams) > 1 and newcomers and len(shortest := min(teams.values(), key=len)) < size:
        shortest.append(newcomers.pop(0))
    if not teams:  # There must be two, however few people there are.
        size = min(size, (len(newcomers) + 1) // 2)
    made = pairing.even_teams({member: strength[member] for member in newcomers}, size)
    return {**teams, **{next(numbers): team for team in made}}


def _paired(
    night: Night,
    teams: Mapping[int, Sequence[int]],
    strength: Mapping[int, float],
    rules: Rules,
    past: Sequence[Place],
) -> Iterator[Place]:
    tables = standings.by_table_and_side(past, rules).values()
    met = [(one[0].team or 0, other[0].team or 0) for one, other in tables]
    byes = standings.byes(past)
    if len(teams) < 2:
        raise Refusal("too_few", _("Only one team is here."), 409)
    if night.format == Format.SWISS:
        points = {row.entrant: row.order for row in standings.of(night)}
        seeds = sorted(teams, key=lambda team: -max(strength[member] for member in teams[team]))
        seeds.sort(key=lambda team: points.get(team, (0,)), reverse=True)
        drawn = pairing.swiss(seeds, met, byes)
    else:
        drawn = pairing.round_robin(list(teams), met, byes)
    if not drawn.pairs:
        raise Refusal("all_met", _("Everyone here has met everyone else."), 409)
    for number, pair in enumerate(drawn.pairs, 1):
        for side, team in enumerate(pair):
            for seat, member in zip_longest(range(side, rules.seats, 2), teams[team]):
                yield Place(table_number=number, seat=seat, member_id=member, team=team)
    for team in drawn.idle:
        for seat, member in enumerate(teams[team]):
            yield Place(table_number=Place.BYE, seat=seat, member_id=member, team=team)
