"""Another process's changes are those that this one's cache was not told of."""

from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from games.models import Action, MadeBy, Table
from games.tables import commands
from games.tables.state import cache, loading
from games.tables.state.catching_up import caught_up
from tests.factories import make_users, play_on, started_table


@pytest.fixture
def table(ann, bob):
    return play_on(started_table([ann, bob], turn_seconds=60), moves=2)


def test_any_number_of_tables_catch_up_with_moves_in_one_query(transactional_db):
    people = make_users("ann", "bob")
    stale = [play_on(started_table(people, seed=n, turn_seconds=60), moves=1) for n in range(3)]
    for moves, table in enumerate(stale[1:], 1):
        play_on(table, moves=moves)
    later = timedelta(seconds=9)
    Table.objects.update(deadline=F("deadline") + later, active_at=F("active_at") + later)
    expected = {table.id: loading.read(table.id) for table in stale}
    for table in stale:
        cache.remember(table)
    with CaptureQueriesContext(connection) as queries:
        assert loading.load_all(expected) == expected
    assert len(queries) == 2


@pytest.mark.parametrize(
    "change",
    [
        lambda table: commands.perform(table.id, table.host_id, "pace", {"pace": "slow"}),
        lambda table: play_on(table, moves=10_000),
        lambda table: Action.objects.filter(seq=table.seq).update(made_by=MadeBy.TIMEOUT),
        lambda table: Action.objects.update(made_at=table.moved_at + timedelta(seconds=1)),
    ],
    ids=["a command", "the end", "a timeout", "another history"],
)
def test_anything_else_is_left_for_a_full_reading(table, change):
    moved = play_on(table, moves=1)
    assert [each.seq for each in caught_up([table])] == [moved.seq]
    change(moved)
    assert not list(caught_up([table]))
