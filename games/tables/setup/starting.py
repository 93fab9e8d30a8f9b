"""Dealing a table's game."""

from collections.abc import Sequence
from random import SystemRandom

from django.db import transaction
from django.utils import timezone

from games import engine
from games.common import locks
from games.common.refusals import Refusal
from games.models import Action, MadeBy, Status
from games.tables import permissions
from games.tables.outcome import ending
from games.tables.setup import opening
from games.tables.state import loading
from games.tables.state.changes import record_change
from games.tables.state.snapshots import Snapshot


@transaction.atomic
def begin(
    table_id: str, deal: engine.Deal | None = None, actions: Sequence[engine.Action] = ()
) -> Snapshot:
    """Start a full table: from a new shuffle, or from a given deal with `actions` already made."""
    return begin_locked(loading.lock(table_id), deal, actions)


def begin_locked(
    table: Snapshot, deal: engine.Deal | None = None, actions: Sequence[engine.Action] = ()
) -> Snapshot:
    if reason := permissions.GATES["start"](table, table.seat_of(table.host_id)):
        raise Refusal(*reason)
    if table.rated:
        locks.lock_ratings()  # Or games that start together could each be the day's last.
    deal = deal or engine.shuffled_deal(table.rules, SystemRandom())
    steps = list(engine.steps(table.rules, deal, actions))
    now = timezone.now()
    # The deal takes a seq of its own, and each action that comes with it the next.
    dealt_seq = table.seq + 1
    Action.objects.bulk_create(
        Action(
            table_id=table.id,
            seq=seq,
            data=engine.action_to_json(action),
            made_by=MadeBy.REPLAY,
            made_at=now,
        )
        for seq, action in enumerate(actions, dealt_seq + 1)
    )
    table = record_change(
        table,
        () if actions else steps[0].events,
        seq=dealt_seq + len(actions),
        moved_seq=dealt_seq + len(actions),
        status=Status.PLAYING,
        deal=engine.deal_to_json(deal),
        started_at=now,
        moved_at=now,
        **opening.rating_columns(table.id),
    )
    if steps[-1].state.finished:  # Every hand was dealt as books.
        return record_change(table, status=ending.store_result(table))
    return table
