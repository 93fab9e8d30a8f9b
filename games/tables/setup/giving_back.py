"""A guest with a new device asks for their seat, and gets it. Each function takes the table locked.

Only the seat moves. The old guest's other games and clubs stay theirs.
"""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from accounts.limits import RateLimit
from accounts.models import User
from games.common.refusals import Reason, Refusal
from games.engine.messages import gettext as _
from games.models import Presence, Seat, Sighting, Takeover
from games.tables.setup import lost_seats, newcomers
from games.tables.state.changes import record_change
from games.tables.state.snapshots import Occupant, SeatRequest, Snapshot
from games.tables.wire import announcing

#: A phone that has only locked its screen is not lost.
GONE_FOR = timedelta(minutes=2)
ASKS = RateLimit("seat-requests", uses=3, seconds=600)

STILL_HERE = Reason(
    "still_here", _("That player is on the site, or was in the last two minutes."), 409
)
NO_TURN_MISSED = Reason(
    "still_here", _("In a game by days, a seat can be given back once it has missed a turn."), 409
)
ASKED_ALREADY = Reason(
    "seat_asked_for", _("Someone has asked for that seat already, and awaits an answer."), 409
)


def why_not(table: Snapshot, user_id: int | None, number: int) -> Reason | None:
    """Why this user, or a visitor, may not ask for this seat."""
    seat = table.seats[number]
    if seat is None or seat not in lost_seats.candidates(table):
        return lost_seats.NONE_LOST
    if any(each.seat == number and each.user_id != user_id for each in lost_seats.waiting(table)):
        return ASKED_ALREADY
    refused = newcomers.turned_away(table, [user_id]).get(user_id) if user_id else None
    if refused is newcomers.HAD_A_SEAT and number in lost_seats.seats_lost_by(table, user_id):
        refused = None  # It is the hand that they have seen.
    return refused or _in_use(table, seat)


def _in_use(table: Snapshot, seat: Occupant) -> Reason | None:
    since, holder = timezone.now() - GONE_FOR, seat.user_id or 0
    at_table = Presence.objects.filter(table=table.id, user=holder, until__gt=since)
    if at_table.exists() or Sighting.objects.filter(user=holder, seen_at__gt=since).exists():
        return STILL_HERE
    is_away = seat.timeouts or seat.stand_in or not table.by_days
    return None if is_away else NO_TURN_MISSED


def ask(table: Snapshot, user_id: int, number: int) -> Snapshot:
    """It replaces any other that the user has made here."""
    if reason := why_not(table, user_id, number):
        raise Refusal(*reason)
    waiting = lost_seats.waiting(table)
    if any((each.user_id, each.seat) == (user_id, number) for each in waiting):
        return table
    if wait := ASKS.spend(f"{table.id}:{user_id}"):
        detail = _("You have asked several times. Wait a few minutes.")
        raise Refusal("rate_limited", detail, 429, retry_after=wait)
    (holder,) = (each.user_id for each in table.people if each.number == number)
    request = SeatRequest(table.seq + 1, number, user_id, holder or 0)
    return _store(table, [*(each for each in waiting if each.user_id != user_id), request])


def refuse(table: Snapshot, request_id: int) -> Snapshot:
    return _store(table, _besides(table, _find(table, request_id)))


def agree(table: Snapshot, me: Occupant, request_id: int) -> Snapshot:
    """The last agreement that is needed moves the seat."""
    request = _find(table, request_id)
    if not lost_seats.is_asked(table, me, request):
        raise Refusal(*lost_seats.NOT_ASKED)
    can_play = User.objects.filter(pk=request.user_id, is_active=True, became=None).exists()
    reason = why_not(table, request.user_id, request.seat)
    if reason in (STILL_HERE, NO_TURN_MISSED):
        raise Refusal(*reason)
    if reason or not can_play or table.seat_of(request.user_id):  # It does not say who blocked.
        raise Refusal("cannot_sit", _("The person who asked can no longer have that seat."), 409)
    others = _besides(table, request)
    request = request._replace(agreed=(*request.agreed, me.user_id or 0))
    if lost_seats.still_needed(table, request):
        return _store(table, [*others, request])
    return _move_seat(table, request, others)


def _move_seat(table: Snapshot, request: SeatRequest, others: list[SeatRequest]) -> Snapshot:
    old, new = request.holder_id, request.user_id
    # Whoever shared the old device comes along.
    Seat.objects.filter(table=table.id, user=old).update(user=new, timeouts=0, device="")
    for user_id in (old, new):  # Each has now seen a hand, and may not be given another.
        Takeover.objects.create(table_id=table.id, user_id=user_id, number=request.seat)
    host_id = new if table.host_id == old else table.host_id
    table = _store(table, [*others, request._replace(given=True)], host_id=host_id)
    announcing.announce_presence(table)
    return table


def _find(table: Snapshot, request_id: int) -> SeatRequest:
    for request in lost_seats.waiting(table):
        if request.id == request_id:
            return request
    raise Refusal(*lost_seats.NOT_ASKED)


def _besides(table: Snapshot, request: SeatRequest) -> list[SeatRequest]:
    return [each for each in lost_seats.waiting(table) if each.id != request.id]


def _store(table: Snapshot, current: Iterable[SeatRequest], **columns: object) -> Snapshot:
    """Those that were granted stay, so that everyone is told, and their old holders can ask."""
    requests = *(each for each in table.seat_requests if each.given), *current
    stored = [each._replace(name="")._asdict() for each in requests]
    return record_change(table, (), seat_requests=stored, **columns)
