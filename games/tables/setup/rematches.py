"""A rematch: a new table with the old one's settings and bots, and its people's seats reserved."""

from dataclasses import replace

from games.common.blocks import kept_from
from games.models import Reservation, Seat, Status, Table
from games.tables import hooks
from games.tables.setup import companions, opening, seating, starting, upkeep
from games.tables.state import loading
from games.tables.state.changes import link_rematch
from games.tables.state.snapshots import Occupant, Snapshot


def accept(old: Snapshot, me: Occupant, user_id: int) -> Snapshot:
    """Open the locked table's rematch, or sit down at it. Returns the old table, which links it."""
    me = old.seat_of(user_id) or me  # Whoever on the account asks, it sits down as a whole.
    new = loading.lock(old.rematch_id) if old.rematch_id else None
    if new is None or (new.status == Status.ABANDONED and new.state is None):
        if new:
            Table.objects.filter(pk=new.id).update(rematch_of=None)
        new = _open(old, me, user_id)
        for arrange in hooks.when_a_rematch_opens:
            new = arrange(old, _unlinked(new))
    elif new.status == Status.WAITING and not new.seat_of(user_id):
        as_before = me.number in new.open_seats and not new.seat_kept_for(user_id)
        number = me.number if as_before else None
        new = seating.join(_unlinked(new), user_id, number, as_before=as_before)
        seat = new.seat_of(user_id)
        if seat and not seat.face and me.face and me.face not in new.faces:
            new = seating.choose_face(_unlinked(new), seat, me.face)
    elif new.status != Status.WAITING:
        return old
    new = upkeep.update(new, user_id)
    if starting.is_gathered(new, user_id):
        starting.deal_locked(_unlinked(new))
    return link_rematch(old, new.id)


def _unlinked(new: Snapshot) -> Snapshot:
    """Or each change to it would tell the old table, which is told once at the end."""
    return replace(new, rematch_of_id=None)


def _open(old: Snapshot, me: Occupant, user_id: int) -> Snapshot:
    opening.check_may_open(user_id, old.by_days)
    line_up: list[int | str | None] = [seat.level if seat else None for seat in old.seats]
    line_up[me.number] = user_id
    others = Seat.objects.filter(table=old.id, user__is_active=True)
    others = others.exclude(number=me.number).exclude(user__in=kept_from([user_id]))
    new = opening.make_table(
        old.settings,
        line_up,
        faces={me.number: me.face},
        reserved=[Reservation(**seat) for seat in others.values(*companions.COLUMNS)],
        host_id=user_id,
        rematch_of_id=old.id,
        starts_itself=True,
    )
    if len(old.seats_of(user_id)) == 1:
        return new
    companions.seat_awaited(new.id, user_id)
    return seating.reseated(_unlinked(new))
