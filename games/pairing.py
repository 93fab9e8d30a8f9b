"""Who plays with whom at a club night. Entrants are any ids that can be sorted."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from heapq import heappop, heappush
from itertools import combinations, product
from random import Random
from statistics import fmean
from typing import NamedTuple, TypeAlias

import rustworkx

#: For each earlier table its sides, and for each side its people. Bots are left out.
Past: TypeAlias = Sequence[Sequence[Sequence[int]]]
Sides: TypeAlias = list[list[int]]
Pairs: TypeAlias = Iterable[tuple[int, int]]
Weights: TypeAlias = Mapping[tuple[int, int], int]

# What a seating is charged. A gap of 100 rating points between two teams' means costs as much as
# meeting an opponent again, and one of about 300 as much as having the same partner.
PARTNER_AGAIN = 1000
OPPONENT_AGAIN = 100
_KEPT_APART = 10_000  # Two who should not meet count as having met so many times.
_PAIRINGS_TRIED = 60
_SWAPS_TRIED = 12_000  # A small club gets several fresh starts out of these.


class Pairing(NamedTuple):
    pairs: list[tuple[int, int]]
    idle: list[int]  # Several only in a round robin that people have joined or left.

    @property
    def bye(self) -> int | None:
        return self.idle[0] if self.idle and self.pairs else None


def mix(
    people: Mapping[int, float],
    seats: int,
    teams: bool,
    past: Past,
    random: Random,
    apart: Pairs = (),
) -> list[list[int | None]]:
    """A line-up by seat for each of as few tables as will do, with None for a bot.

    A pair in `apart` shares a table only if there is no other way.
    """
    if not people:
        return []
    order = random.sample(sorted(people), len(people))
    charges = _Charges(people, seats // 2 if teams else 1, past, apart)
    if seats == 2:
        present = ([person for side in table for person in side] for table in past)
        alone = Counter(group[0] for group in present if len(group) == 1)
        pairs, idle = _match(order, _weights(order, charges.opposed, alone, lambda *_: 0))
        return [[*table] for table in (*pairs, *((person, None) for person in idle))]

    tables = -(-len(people) // seats)
    attempts, budget = [], _SWAPS_TRIED
    while budget > 0:
        random.shuffle(order)
        groups = [order[table::tables] for table in range(tables)]
        seating = [[g[::2], g[1::2]] if teams else [[person] for person in g] for g in groups]
        budget -= 1 + _improve(seating, charges.of)
        attempts.append(seating)
        if not sum(map(charges.of, seating)):
            break
    best = min(attempts, key=lambda seating: sum(map(charges.of, seating)))
    return [_line_up(sides, seats, teams) for sides in best]


def even_teams(people: Mapping[int, float], size: int, apart: Pairs = ()) -> list[list[int]]:
    """As few fixed teams as will do, of level strength. A bot counts as an average member."""
    if not people:
        return []
    order, count = sorted(people, key=lambda p: (people[p], p)), -(-len(people) // size)
    mean = fmean(people.values())
    teams = [[order[team::count]] for team in range(count)]
    avoid = _both_ways(apart)

    def charge(sides: Sides) -> float:
        clashes = sum(avoid[pair] for pair in combinations(sides[0], 2))
        edge = sum(people[person] - mean for person in sides[0])
        return edge**2 + clashes * _KEPT_APART * PARTNER_AGAIN

    _improve(teams, charge)
    return [team for (team,) in teams]


def round_robin(entrants: Sequence[int], met: Pairs, byes: Iterable[int] = ()) -> Pairing:
    """The next round of those who have yet to meet. There are no pairs once all have."""
    order, done, rested = sorted(entrants), set(map(frozenset, met)), Counter(byes)
    circle = len(order) - 1 + len(order) % 2

    def round_of(one: int, other: int) -> int:
        """By the circle method. Pairing freely could leave a last round that cannot be made."""
        return (2 * one if other == circle else one + other) % circle

    places = combinations(range(len(order)), 2)
    due = {(order[a], order[b]): round_of(a, b) for a, b in places}
    due = {pair: number for pair, number in due.items() if frozenset(pair) not in done}
    first = min(due.values(), default=0)
    # Whoever has sat out most is the last to sit out again.
    weights = {
        (one, other): (number == first) + len(order) * (1 + rested[one] + rested[other])
        for (one, other), number in due.items()
    }
    return _match(order, weights)


def swiss(
    entrants: Sequence[int], met: Pairs, byes: Iterable[int] = (), *, last: bool = False
) -> Pairing:
    """Neighbours in `entrants`, which is best first, with no rematch that can be avoided.

    Unless this round is the `last`, it is the closest pairing that forces none in the next.
    """
    met, byes = list(met), list(byes)
    weights = _weights(entrants, _both_ways(met), Counter(byes), lambda a, b: (b - a) ** 2)
    closest = _match(entrants, weights)
    if last or repeats(closest, entrants, met, byes):
        return closest
    # Best first: each step does without one more pair of a pairing that led to a dead end.
    queue: list[tuple[int, Pairing, list[tuple[int, int]]]] = [(0, closest, [])]
    tried = 0
    while queue:
        _, drawn, without = heappop(queue)
        if leaves_a_round(drawn, entrants, met, byes):
            return drawn
        for pair in drawn.pairs[: max(_PAIRINGS_TRIED - tried, 0)]:
            tried, banned = tried + 1, [*without, pair]
            other = _match(entrants, {k: w for k, w in weights.items() if k not in banned})
            if len(other.pairs) == len(drawn.pairs) and not repeats(other, entrants, met, byes):
                heappush(queue, (-sum(weights[each] for each in other.pairs), other, banned))
    return closest


def repeats(drawn: Pairing, entrants: Sequence[int], met: Pairs, byes: Iterable[int]) -> int:
    """Its rematches, and its byes for those who have had more than another."""
    meetings, rested = _both_ways(met), Counter(byes)
    fewest = min((rested[entrant] for entrant in entrants), default=0)
    unfair = sum(rested[entrant] > fewest for entrant in drawn.idle)
    return unfair + sum(pair in meetings for pair in drawn.pairs)


def leaves_a_round(
    drawn: Pairing, entrants: Sequence[int], met: Pairs, byes: Iterable[int]
) -> bool:
    """Whether a Swiss round with no `repeats` can follow this one."""
    met, byes = [*met, *drawn.pairs], [*byes, *drawn.idle]
    rounds = Counter([*byes, *(entrant for pair in met for entrant in pair)])
    if 2 * max(rounds.values(), default=0) + 2 <= len(entrants):  # By Dirac's theorem.
        return True
    return not repeats(swiss(entrants, met, byes, last=True), entrants, met, byes)


def _both_ways(pairs: Pairs) -> Counter[tuple[int, int]]:
    return Counter(pair for one, other in pairs for pair in ((one, other), (other, one)))


def _weights(
    order: Sequence[int],
    meetings: Counter[tuple[int, int]],
    byes: Counter[int],
    distance: Callable[[int, int], int],
) -> Weights:
    """The bye goes to one who has had fewest: the last of them, unless that forces a rematch."""
    size, fewest = len(order), min((byes[entrant] for entrant in order), default=0)
    step = size**3  # More than all distances together, so each concern outranks the next.
    above_zero = step * (step + max(meetings.values(), default=0))
    weights = {}
    for (a, one), (b, other) in combinations(enumerate(order), 2):
        owed_a_game = (byes[one] > fewest) + (byes[other] > fewest)
        weight = (owed_a_game * step - meetings[one, other]) * step + (2 * size - a - b)
        weights[one, other] = (above_zero + weight) * step - distance(a, b)
    return weights


def _match(order: Sequence[int], weights: Weights) -> Pairing:
    """As many pairs as can be made, and of those the heaviest choice."""
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    place = dict(zip(order, graph.add_nodes_from(order), strict=True))
    graph.add_edges_from([(place[a], place[b], weight) for (a, b), weight in weights.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    pairs = [(order[a], order[b]) for a, b in sorted(map(sorted, matched))]
    paired = {entrant for pair in pairs for entrant in pair}
    return Pairing(pairs, [entrant for entrant in order if entrant not in paired])


class _Charges:
    def __init__(
        self, ratings: Mapping[int, float], team_size: int, past: Past, apart: Pairs
    ) -> None:
        mean = fmean(ratings.values())
        # Bots are chosen to suit the people, so an empty place adds nothing to a team's edge.
        self.edge = {person: (rating - mean) / team_size for person, rating in ratings.items()}
        self.in_teams = team_size > 1
        self.allied = Counter(dict.fromkeys(_both_ways(apart), _KEPT_APART))
        self.opposed = self.allied.copy()
        for sides in past:
            for (a, one), (b, other) in product(enumerate(sides), repeat=2):
                (self.allied if a == b else self.opposed).update(product(one, other))

    def of(self, sides: Sides) -> float:
        allied, opposed, charge = self.allied.get, self.opposed.get, 0.0
        for side in sides:
            for pair in combinations(side, 2):
                charge += PARTNER_AGAIN * allied(pair, 0)
        for one, other in combinations(sides, 2):
            for pair in product(one, other):
                charge += OPPONENT_AGAIN * opposed(pair, 0)
        if self.in_teams:
            edge = self.edge.__getitem__
            charge += ((sum(map(edge, sides[0])) - sum(map(edge, sides[1]))) / 10) ** 2
        return charge


def _improve(tables: list[Sides], charge: Callable[[Sides], float]) -> int:
    """Swap people until no swap lowers the tables' charges. Returns how many swaps it tried."""
    places = [
        (number, side, at)
        for number, sides in enumerate(tables)
        for side in sides
        for at in range(len(side))
    ]
    charges, tried, changed = list(map(charge, tables)), 0, set(range(len(tables)))
    while changed:
        unsettled, changed = changed, set()
        for (one, side, a), (other, other_side, b) in combinations(places, 2):
            touched = {one, other}
            if side is other_side or not touched & (unsettled | changed):
                continue
            if (before := sum(charges[table] for table in touched)) < 1:
                continue
            tried += 1
            side[a], other_side[b] = other_side[b], side[a]
            after = {table: charge(tables[table]) for table in touched}
            if sum(after.values()) < before - 0.5:
                changed |= touched
                charges[one], charges[other] = after[one], after[other]
            else:
                side[a], other_side[b] = other_side[b], side[a]
    return tried


def _line_up(sides: Sides, seats: int, teams: bool) -> list[int | None]:
    line_up: list[int | None] = [None] * seats
    for number, side in enumerate(sides):
        for at, person in enumerate(side):
            line_up[2 * at + number if teams else number] = person
    return line_up
