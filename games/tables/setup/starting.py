"""Dealing a table's game."""

from collections.abc import Sequence
from random import SystemRandom

from django.db import transaction
from django.utils import timezone

from games import engine
from games.common import locks
from games.common.refusals import Refusal
from games.models import Action, MadeBy, Presence, Status
from games.tables import permissions
from games.tables.outcome import ending
from games.tables.presence.attendance import players_present
from games.tables.setup import opening, starting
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
    if reason := permissions.ready(table):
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


def start_if_gathered(table: Snapshot, here: int | None = None) -> Snapshot:
    """Deal a locked table that starts itself, once all are there. `here` is known to be."""
    if table.status != Status.WAITING or not table.starts_itself or table.free_seats:
        return table
    # The old table's sockets are told that a rematch has started, so they count too.
    rows = players_present().filter(table=table.id).values_list("user", flat=True)
    at_old_table = Presence.objects.filter(
        table=table.rematch_of_id, is_socket=True, until__gt=timezone.now()
    )
    present = {here, *rows, *at_old_table.values_list("user", flat=True)}
    gathered = all(person.user_id in present for person in table.people)
    return starting.begin_locked(table) if gathered else table
