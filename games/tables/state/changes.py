"""The last step of every change to a table other than a move."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from games.engine import Event
from games.live import notices
from games.models import Status, Table
from games.tables import clocks, days
from games.tables.setup import eligibility
from games.tables.state import cache, loading, reading
from games.tables.state.snapshots import Snapshot
from games.tables.wire import announcing


def record_change(before: Snapshot, events: Sequence[Event] = (), **columns: object) -> Snapshot:
    """Store `columns` under the next `seq`, set the clocks to suit, and announce it on commit.

    Call this with the table locked, after changing any of its seats.
    """
    return _record(before, events, columns, seating=False)


def record_seating(before: Snapshot, events: Sequence[Event] = (), **columns: object) -> Snapshot:
    """As `record_change`, and decide again whether the game is rated with those now seated."""
    return _record(before, events, columns, seating=True)


def _record(
    before: Snapshot, events: Sequence[Event], columns: dict[str, object], seating: bool
) -> Snapshot:
    now, (row, seats) = timezone.now(), reading.rows_of(before.id)
    columns = {"seq": row.seq + 1, "active_at": now} | columns
    if seating:
        columns["pool"], columns["unrated_reason"] = eligibility.pool_and_code(row, seats)
    for column, value in columns.items():
        setattr(row, column, value)
    after = reading.snapshot_of(row, seats, before)
    fresh = clocks.fresh_deadline(after, now)
    was = before.parts()
    changed = {part: after.seq for part, value in after.parts().items() if value != was.get(part)}
    changed_at = {**after.changed_at, **changed}
    deadline = fresh and (after.deadline or fresh)
    if deadline and after.by_days:
        deadline = min(deadline, clocks.last_deadline(row))
    after = replace(after, deadline=deadline, changed_at=changed_at)
    turn = after.on_turn.number if after.on_turn else None
    columns |= {"turn": turn, "deadline": after.deadline, "due_at": clocks.due_at(after)}
    Table.objects.filter(pk=before.id).update(**columns, resting=False, changed_at=changed_at)
    cache.remember(after)
    announcing.announce_change(after, events)
    days.follow(before, after)
    listed = not (before.private and after.private) or after.reserved != before.reserved
    shown = before.status != after.status or before.paused != after.paused
    if listed and (shown or not after.playing):
        notices.announce_lobby_change()
    if changed and (old_id := before.rematch_of_id) and before.status == Status.WAITING:
        # Afterwards, since a rematch's old table is always locked before it.
        transaction.on_commit(lambda: _show_rematch(old_id), robust=True)
    return after


def link_rematch(old: Snapshot, new_id: str) -> Snapshot:
    """`record_change` for a locked, finished table at which nothing but the rematch has changed."""
    now, seq = timezone.now(), old.seq + 1
    Table.objects.filter(pk=old.id).update(seq=seq, active_at=now)
    rematch = reading.rematch_at(new_id)
    after = replace(old, seq=seq, active_at=now, rematch_id=new_id, rematch=rematch)
    cache.remember(after)
    announcing.announce_change(after)
    return after


@transaction.atomic
def _show_rematch(old_id: str) -> None:
    record_change(loading.lock(old_id))
