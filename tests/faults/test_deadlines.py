from datetime import timedelta

from django.db.models import F

from games.models import Action, MadeBy, Presence, Pulse, Table
from tests.factories import make_users, set_clock, started_table
from tests.harness.clients import Socket
from tests.harness.waiting import wait_until


def let_time_pass(time):
    times = ("deadline", "due_at", "moved_at", "active_at")
    Table.objects.update(**{column: F(column) - time for column in times})
    Presence.objects.update(until=F("until") - time)
    Pulse.objects.update(at=F("at") - time)


def test_a_deadline_set_before_a_restart_passes_after_it(server):
    users = make_users("ann", "ben")
    table = started_table(users, turn_seconds=300)
    with Socket(server, table.id, users[1]) as bens:
        bens.until("view")
        server.kill()
    set_clock(table, seconds_left=-2)
    server.start()
    with Socket(server, table.id, users[1]):
        wait_until(Action.objects.exists)
    assert Action.objects.get().made_by == MadeBy.TIMEOUT


def test_nobody_pays_for_time_that_the_server_was_down(server):
    users = make_users("ann", "ben")
    table = started_table(users, turn_seconds=300)
    with Socket(server, table.id, users[1]) as bens:
        bens.until("view")
        set_clock(table, seconds_left=100)
        server.kill()
    let_time_pass(timedelta(days=8))  # Longer than a table may be idle, too.
    server.start()
    with Socket(server, table.id, users[1]) as bens:
        view = bens.until("view")
    assert view["status"] == "playing"
    assert 90_000 < view["deadline"] - view["now"] <= 300_000
    assert not Action.objects.exists()
