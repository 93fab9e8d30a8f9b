"""Whose seat may be asked for, and who must agree. `giving_back` carries it out.

A guest on a new device cannot prove who they are, so the people at the table vouch for them. The
host alone is not enough where anyone else is playing: they could ask from a second browser.
"""

from games.common.refusals import GAME_OVER, NOT_SEATED, NOT_STARTED, RESIGNED, Reason
from games.engine.messages import gettext as _
from games.tables import permissions
from games.tables.state.snapshots import Occupant, SeatRequest, Snapshot

NOT_FRIENDLY = Reason(
    "no_giving_back", _("Seats are given back only in a friendly game that has a host."), 403
)
NONE_LOST = Reason("no_lost_seat", _("There is no guest’s seat here that can be given back."), 409)
NOT_ASKED = Reason("not_asked", _("Nobody is waiting for your answer about a seat."), 409)


def may_ask(table: Snapshot, me: Occupant | None) -> Reason | None:
    if not table.playing:
        return NOT_STARTED if table.is_open else GAME_OVER
    if me:
        return RESIGNED if me.resigned else permissions.PLAYING
    if table.rated or not table.origin.has_host:
        return NOT_FRIENDLY
    return None if candidates(table) else NONE_LOST


def may_give(table: Snapshot, me: Occupant | None) -> Reason | None:
    if (reason := may_refuse(table, me)) or me is None:
        return reason or NOT_SEATED
    return None if any(is_asked(table, me, each) for each in waiting(table)) else NOT_ASKED


def may_refuse(table: Snapshot, me: Occupant | None) -> Reason | None:
    if not table.seat_requests:  # Every viewer of every move asks, so this comes first.
        return NOT_ASKED if me else NOT_SEATED
    return permissions.may_play(table, me) or (None if waiting(table) else NOT_ASKED)


def candidates(table: Snapshot) -> list[Occupant]:
    """An account can log in. And someone else must be there to say who is asking."""
    playing = [each for each in table.people if not each.resigned and not each.companion]
    return [each for each in playing if each.kind == "guest"] if len(playing) > 1 else []


def waiting(table: Snapshot) -> list[SeatRequest]:
    """Those that are unanswered, and whose seat is as it was when they were made."""
    if not (table.seat_requests and table.playing):
        return []
    holders = {(each.number, each.user_id) for each in candidates(table)}
    unanswered = (each for each in table.seat_requests if not each.given)
    return [each for each in unanswered if (each.seat, each.holder_id) in holders]


def is_asked(table: Snapshot, me: Occupant, request: SeatRequest) -> bool:
    """Someone who has agreed is asked again if whoever else was needed has gone."""
    has_answered = me.user_id in request.agreed and bool(still_needed(table, request))
    return me.user_id != request.holder_id and not has_answered


def still_needed(table: Snapshot, request: SeatRequest) -> list[Occupant]:
    """Those of whom one must agree next: the host, and one other. Nobody, once they have."""
    others = [
        each
        for each in table.people
        if not (each.companion or each.resigned or each.user_id == request.holder_id)
    ]
    agreed = [each for each in others if each.user_id in request.agreed]
    rest = [each for each in others if each not in agreed]
    if host := [each for each in rest if each.user_id == table.host_id]:
        return host
    if len(agreed) > 1:
        return []
    return [each for each in rest if not (agreed and each.stand_in)]


def seats_lost_by(table: Snapshot, user_id: int | None) -> set[int]:
    """Those that were theirs until they were given to someone else, perhaps by mistake."""
    return {each.seat for each in table.seat_requests if each.given and each.holder_id == user_id}


def may_ask_again(table: Snapshot, user_id: int | None) -> bool:
    lost = seats_lost_by(table, user_id)
    return not may_ask(table, None) and any(each.number in lost for each in candidates(table))
