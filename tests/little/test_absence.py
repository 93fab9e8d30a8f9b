"""A device goes away. The tests wind the time on, and make the heartbeats."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.little import tables
from games.tables import clocks
from games.tables.commands import perform
from games.tables.presence import connections
from games.tables.presence.connections import Connection
from games.tables.state import loading
from tests import factories
from tests.factories import disconnect, make_users, play_on, started_table

pytestmark = pytest.mark.django_db

LITTLE = {"private": True, "little_ones": True, "turn_seconds": None}


@pytest.fixture
def wait(monkeypatch):
    """Lets seconds pass with these sockets open, and returns the table."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def wind_on(table, seconds, *sockets):
        for _ in range(seconds // 2):
            now[0] += timedelta(seconds=2)
            connections.renew_leases([table.id], sockets)
        return loading.load(table.id)

    return wind_on


def connect(table, user):
    socket = Connection(user.username, table.id, user.pk)
    factories.connect(socket)
    return socket


def test_a_bot_plays_for_a_device_that_never_came_until_it_does(wait):
    cat, frog = make_users("cat", "frog")
    table = started_table([cat, frog, "easy"], first=1, **LITTLE)
    here = connect(table, cat)
    assert not wait(table, 8, here).on_turn.stand_in
    table = wait(table, 4, here)
    assert clocks.bots_to_consult(table) == [table.seats[1]]
    assert [due.id for due in clocks.take_due_tables(1)] == [table.id]
    back = connect(table, frog)
    assert not wait(table, 60, here, back).on_turn.stand_in


def test_a_reload_loses_no_turn_and_dropping_out_does(wait):
    cat, frog = make_users("cat", "frog")
    table = started_table([cat, frog], first=1, **LITTLE)
    here, going = connect(table, cat), connect(table, frog)
    wait(table, 60, here, going)
    disconnect(going)
    assert not wait(table, 8, here).on_turn.stand_in
    assert wait(table, 4, here).on_turn.stand_in


def test_the_game_rests_when_all_have_gone_and_the_first_back_gives_the_others_time(wait):
    cat, frog, watcher = make_users("cat", "frog", "gran")
    table = started_table([cat, frog], first=1, **LITTLE)
    watching = connect(table, watcher)
    assert not wait(table, 60, watching).on_turn.stand_in
    here = connect(table, cat)
    assert not wait(table, 8, here).on_turn.stand_in
    assert wait(table, 4, here).on_turn.stand_in
    disconnect(here)
    wait(table, 20, watching)
    assert clocks.take_due_tables(1) == []


@pytest.mark.parametrize("change", [{"little_ones": False}, {"turn_seconds": 300}])
def test_grown_ups_and_clocks_look_after_their_own_tables(wait, change):
    cat, frog = make_users("cat", "frog")
    table = started_table([cat, frog], first=1, **LITTLE | change)
    assert not wait(table, 30, connect(table, cat)).on_turn.stand_in


def test_a_rematch_whose_host_has_gone_soon_passes_to_the_child_who_is_there(wait):
    cat, frog = make_users("cat", "frog")
    old = play_on(started_table([cat, frog], **LITTLE))
    new = loading.load(perform(old.id, frog.pk, "rematch").rematch_id)
    tables.sit_down(new.id, cat.pk, "cat")
    assert wait(new, 12, connect(new, cat)).host_id == cat.pk
