"""Shuffling a waiting table's seats, and balancing its teams by rating."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from random import SystemRandom

from games import bots, elo
from games.common.refusals import Reason
from games.engine.messages import gettext as _
from games.tables import permissions
from games.tables.setup import seating
from games.tables.state.snapshots import Occupant, Snapshot

NO_TEAMS = Reason("no_teams", _("This game is not played in teams."), 409)


def may_balance(table: Snapshot, me: Occupant | None) -> Reason | None:
    return permissions.arrange(table, me) or (None if table.rules.teams else NO_TEAMS)


def shuffle(table: Snapshot) -> Snapshot:
    seats = range(table.rules.seats)
    return seating.reorder(table, SystemRandom().sample(seats, len(seats)))


def balance(table: Snapshot) -> Snapshot:
    """Make the teams' mean ratings as close as they can be, moving as few players as that takes."""
    ratings = [_rating(table, number) for number in range(table.rules.seats)]
    first = {number for number in range(len(ratings)) if table.rules.side(number) == 0}

    def order(team: Sequence[int]) -> tuple[int, int]:
        lead = 2 * sum(ratings[number] for number in team) - sum(ratings)
        return round(abs(lead)), len(set(team) - first)

    best = set(min(combinations(range(len(ratings)), len(first)), key=order))
    swaps = zip(sorted(best - first), sorted(first - best), strict=True)
    return seating.reorder(table, _swapped(len(ratings), swaps)) if best != first else table


def _swapped(seats: int, pairs: Iterable[tuple[int, int]]) -> list[int]:
    order = list(range(seats))
    for one, other in pairs:
        order[one], order[other] = other, one
    return order


def _rating(table: Snapshot, number: int) -> float:
    """A free seat, and anyone with no rating, counts as a newcomer."""
    seat = table.seats[number]
    if seat and seat.level:
        return bots.bot_rating(table.rules.variant.name, seat.level)
    return seat.rating.value if seat and seat.rating else elo.START
