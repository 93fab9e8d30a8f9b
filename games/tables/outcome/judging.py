"""Who won, and who left: the rules of docs/ratings.md, "Leaving". Nothing here reads or writes."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import inf

from games.models import Cause, Departure, Ending, MadeBy, Origin, Outcome
from games.tables.state.snapshots import Occupant, Snapshot


@dataclass(frozen=True, slots=True)
class Ruling:
    """One seat's result. The fields are `Result`'s."""

    outcome: Outcome
    leaver: bool
    departure: str
    left_order: int
    capped: bool
    forfeited: bool = False


def won_by_resignation(table: Snapshot) -> set[int]:
    """The seats whose opponents all resigned before they did. Nothing can take this win away."""
    when = _resignations(table)
    return {
        seat
        for seat in range(table.rules.seats)
        if max(when.get(rival, inf) for rival in table.rules.opponents(seat)) < when.get(seat, inf)
    }


def blames_nobody(table: Snapshot, cause: str) -> bool:
    """Whether a game that stops for this cause is unrated."""
    if cause == Cause.EXPIRED:
        return not _resignations(table) and not _only_bots_to_beat(table)
    return cause == Cause.CLOSED


def mostly_made_for(moves: Iterable[tuple[int, str]]) -> set[int]:
    """The seats with more than half of their moves made for them. A move is (seat, made by)."""
    surplus: Counter[int] = Counter()
    for seat, made_by in moves:
        if made_by != MadeBy.REPLAY:
            surplus[seat] += -1 if made_by == MadeBy.PERSON else 1
    return set(+surplus)


def judge(
    table: Snapshot, ending: str, cause: str = "", moves: Iterable[tuple[int, str]] = ()
) -> list[Ruling]:
    """Each seat's result, were the game to end now."""
    victors, when = won_by_resignation(table), _resignations(table)
    departures = {
        person.number: _departure(table, person, ending, cause)
        for person in _starters(table)
        if person.number not in victors
    }
    # Those who were only away share the place above all who resigned.
    order = sorted({*when.values(), inf})
    leavers = {
        seat: order.index(when.get(seat, inf)) + 1
        for seat, departure in departures.items()
        if departure and (table.rated or departure != Departure.AWAY)
    }
    carried = mostly_made_for(moves) if table.rated and ending != Ending.RESIGNATION else set()
    capped = (carried & departures.keys()) - when.keys()
    return [
        Ruling(
            outcome=Outcome.WIN if seat in victors else _outcome(table, seat, ending, leavers),
            leaver=seat in leavers,
            departure=departures.get(seat, ""),
            left_order=leavers.get(seat, 0),
            capped=seat in capped,
        )
        for seat in range(table.rules.seats)
    ]


def _starters(table: Snapshot) -> list[Occupant]:
    """A seat that was taken over in mid-game is judged as the bot that began in it."""
    return [person for person in table.people if not person.took_over_from]


def _resignations(table: Snapshot) -> dict[int, float]:
    return {person.number: person.resigned_seq for person in _starters(table) if person.resigned}


def _only_bots_to_beat(table: Snapshot) -> bool:
    return len({table.rules.side(p.number) for p in _starters(table) if not p.resigned}) < 2


def _departure(table: Snapshot, person: Occupant, ending: str, cause: str) -> str:
    if person.resigned:
        return Departure.RESIGNED
    if ending == Ending.ABANDONED:
        excused = cause == Cause.CLOSED or table.origin == Origin.WARM_UP
        return Departure.EXPIRED if not excused and _only_bots_to_beat(table) else ""
    return Departure.AWAY if person.stand_in else ""


def _outcome(table: Snapshot, seat: int, ending: str, leavers: Mapping[int, int]) -> Outcome:
    rules = table.rules
    if seat in leavers and (len(leavers) < rules.seats or seat in _resignations(table)):
        return Outcome.LOSS
    if seat in leavers:  # Nobody stayed, so those who did not resign are level.
        return Outcome.TIE
    rivals = [rival for rival in rules.opponents(seat) if rival not in leavers]
    if not rivals:
        return Outcome.WIN
    if ending not in (Ending.RESIGNATION, Ending.ABANDONED):
        assert table.state is not None
        scores = table.state.scores
        return _compare(scores[seat], max(scores[rival] for rival in rivals))
    if any(person.number not in leavers for person in _starters(table)):
        return Outcome.TIE
    # Every person has given up, so this seat is a bot's.
    if rules.teams:
        return _compare(_lasted(table, seat, leavers), _lasted(table, rivals[0], leavers))
    return Outcome.WIN


def _lasted(table: Snapshot, seat: int, leavers: Mapping[int, int]) -> float:
    """When the last person on this seat's team left it to its bots, if they all did."""
    side = table.rules.side
    team = (person.number for person in _starters(table) if side(person.number) == side(seat))
    return max((leavers.get(number, inf) for number in team), default=inf)


def _compare(mine: float, theirs: float) -> Outcome:
    if mine == theirs:
        return Outcome.TIE
    return Outcome.WIN if mine > theirs else Outcome.LOSS
