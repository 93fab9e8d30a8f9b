"""The ways of not finishing a game, for tests."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from games import engine
from games.models import MadeBy, Seat, Table
from games.tables import cleanup
from games.tables.play import playing
from games.tables.state import loading
from games.tables.state.changes import record_change
from tests.factories import any_move, set_clock, submit


def time_out(table, random=None):
    """The clock moves for the person on turn."""
    table = set_clock(table)
    action = engine.action_to_json(any_move(table.state, random or Random(1)))
    seat = table.on_turn.number
    return submit(playing.Move(table.id, table.seq, action, made_by=MadeBy.TIMEOUT, seat=seat))


def hand_to_a_bot(table, seat):
    Seat.objects.filter(table=table.id, number=seat).update(stand_in=True)
    return record_change(table)


def expire(table):
    Table.objects.filter(pk=table.id).update(moved_at=timezone.now() - timedelta(days=7, minutes=1))
    cleanup.expire_idle_tables()
    return loading.load(table.id)
