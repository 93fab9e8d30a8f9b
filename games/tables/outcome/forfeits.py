"""Forfeits at a club night, where no side can leave its bots to win it. Nothing here writes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from math import inf

from games.models import Departure, Ending, Outcome
from games.tables.outcome.judging import Ruling
from games.tables.state.snapshots import Snapshot

BEFORE_THE_DEAL = -1  # Whoever never came gave up before anyone could resign.


def applied(
    table: Snapshot, ending: str, rulings: Sequence[Ruling], never_came: Collection[int]
) -> list[Ruling]:
    """`rulings` as a club night has them. A latecomer's seat is judged as if they had not come."""
    starters = {person.number: person for person in table.people if not person.took_over_from}
    gave_up = {
        number: person.resigned_seq for number, person in starters.items() if person.resigned
    }
    gave_up |= dict.fromkeys(never_came, BEFORE_THE_DEAL)
    if not gave_up:
        return list(rulings)
    side = table.rules.side
    lasted = {
        side(seat): max(
            (gave_up.get(n, inf) for n in {*starters, *gave_up} if side(n) == side(seat)),
            default=inf,
        )
        for seat in range(table.rules.seats)
    }
    winners, order = _winners(table, ending, lasted), sorted(set(gave_up.values()))

    def ruling(seat: int) -> Ruling:
        outcome = Outcome.WIN if len(winners) == 1 else Outcome.TIE
        rivals_lasted = max(until for other, until in lasted.items() if other != side(seat))
        forfeited = side(seat) not in winners and lasted[side(seat)] < inf
        if seat in starters and seat in gave_up and gave_up[seat] <= rivals_lasted:
            why = Departure.ABSENT if seat in never_came else Departure.RESIGNED
            return Ruling(Outcome.LOSS, True, why, order.index(gave_up[seat]) + 1, False, forfeited)
        return replace(
            rulings[seat],
            outcome=outcome if side(seat) in winners else Outcome.LOSS,
            leaver=False,
            departure=Departure.AWAY if rulings[seat].departure == Departure.AWAY else "",
            left_order=0,
            forfeited=forfeited,
        )

    return [ruling(seat) for seat in range(table.rules.seats)]


def _winners(table: Snapshot, ending: str, lasted: Mapping[int, float]) -> set[int]:
    """The sides that lasted longest, and of those the best. Nobody wins if nobody came."""
    assert table.state is not None
    longest = max(lasted.values())
    left = {side for side, until in lasted.items() if until == longest != BEFORE_THE_DEAL}
    if ending == Ending.ABANDONED:
        return left
    scores = {table.rules.side(seat): score for seat, score in enumerate(table.state.scores)}
    return {side for side in left if scores[side] == max(scores[each] for each in left)}
