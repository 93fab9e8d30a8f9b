"""Deadlines, resting and outages, on a clock that the tests wind on."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from games import engine
from games.models import MadeBy, Table
from games.tables import cleanup, clocks
from games.tables.commands import perform
from games.tables.play.playing import Move
from games.tables.presence import connections
from games.tables.presence.attendance import present_seats
from games.tables.presence.connections import Connection
from games.tables.state import loading
from tests.factories import (
    any_move,
    connect,
    disconnect,
    make_move,
    set_clock,
    started_table,
    submit,
)


def seconds_left(table):
    return (loading.load(table.id).deadline - timezone.now()).total_seconds()


def due():
    return [table.id for table in clocks.take_due_tables(10)]


def made_for(table, made_by):
    action = any_move(table.state, Random(0))
    data = engine.action_to_json(action)
    return Move(table.id, table.seq, data, made_by=made_by, seat=action.seat)


def test_two_timeouts_in_a_row_bring_a_stand_in_and_a_move_sends_it_away(people, wait):
    table = started_table(people[:2], options={"extra_turn": False})
    stand_ins = []
    for times_out in (True, False, True, True):
        if times_out:
            wait(60)
            table = submit(made_for(table, MadeBy.TIMEOUT))
        else:
            table = make_move(table, any_move(table.state, Random(0)))
        stand_ins.append(loading.load(table.id).seats[0].stand_in)
        table = make_move(table, any_move(table.state, Random(0)))
    assert stand_ins == [False, False, False, True]
    assert (table.on_turn.bot_level, table.deadline) == ("medium", None)

    bots_move = made_for(table, MadeBy.BOT)
    table = submit(Move(table.id, table.seq, bots_move.action, people[0].pk))
    assert (table.seats[0].stand_in, table.seats[0].timeouts) == (False, 0)


def test_a_bots_move_is_dropped_if_the_owner_returned_while_it_thought(people, refused):
    ann, bob = people[:2]
    table = perform(
        started_table([ann, bob], turn_seconds=None).id, bob.pk, "hand-over", {"seat": 0}
    )
    perform(table.id, ann.pk, "return")
    assert refused(submit, made_for(table, MadeBy.BOT)) == ("stale", 409)


def test_starting_a_claim_adds_a_minute_once_a_turn(people, wait, refused):
    table = started_table(people, "russian-fish")
    assert refused(perform, table.id, people[1].pk, "extend") == ("no_extension", 409)
    wait(60)
    perform(table.id, people[0].pk, "extend")
    assert seconds_left(table) == 60
    assert refused(submit, made_for(table, MadeBy.TIMEOUT)) == ("stale", 409)
    assert refused(perform, table.id, people[0].pk, "extend") == ("no_extension", 409)


def test_a_due_table_goes_to_one_runner_until_its_lease_runs_out(people, wait):
    table = started_table([people[0], "easy"], first=1)
    connections.visit(table.id, people[0].pk)
    assert due() == []
    wait(3)
    assert (due(), due()) == ([table.id], [])
    wait(clocks.LEASE.total_seconds())
    assert due() == [table.id]


def test_bots_rest_a_minute_after_the_last_api_call_and_ignore_spectators(people, wait):
    table = started_table([people[0], "easy"], first=1)
    connections.visit(table.id, people[0].pk)
    wait(59)
    assert due() == [table.id]
    wait(10)
    connect(Connection("watcher", table.id, people[1].pk))
    connections.visit(table.id, people[1].pk)
    assert (due(), Table.objects.get().resting) == ([], True)
    connections.visit(table.id, people[0].pk)
    assert due() == [table.id]


def test_a_clock_rests_while_nobody_is_there(people, wait):
    table = started_table(people[:2])
    socket = Connection("first", table.id, people[1].pk)
    connect(socket)
    wait(20)
    disconnect(socket)
    wait(500)
    assert due() == []
    connect(socket._replace(id="second"))
    assert seconds_left(table) == 40


def test_an_old_socket_that_closes_late_does_not_mark_its_player_away(people, wait):
    table = started_table(people[:2])
    old, new = (Connection(name, table.id, people[1].pk) for name in ("old", "new"))
    connect(old)
    wait(10)
    connect(new)
    disconnect(old)
    assert (present_seats(table), seconds_left(table)) == ([1], 50)


def test_nobody_loses_the_time_that_the_site_was_down(people, wait):
    table = started_table(people[:2])
    for _ in range(10):
        wait(2)
        clocks.pulse()
    assert seconds_left(table) == 40
    wait(8 * 24 * 3600)
    clocks.pulse(starting=True)
    assert seconds_left(table) == 40 + clocks.TIME_TO_RECONNECT.total_seconds()
    assert Table.objects.get().active_at > timezone.now() - timedelta(minutes=1)
    clocks.pulse()
    assert seconds_left(table) == 45


def test_no_turn_runs_out_before_a_crowd_can_be_back(people, wait, monkeypatch):
    monkeypatch.setattr(clocks, "TIME_TO_ADMIT", timedelta(seconds=10))
    table = started_table(people[:2])
    for person in people[:2]:
        connect(Connection(person.username, table.id, person.pk))
    set_clock(table, seconds_left=1)
    clocks.pulse()
    wait(3)
    clocks.pulse(starting=True)
    assert seconds_left(table) == 25


def test_a_heartbeat_wakes_a_table_whose_sockets_outlived_their_leases(people, wait):
    table = started_table([people[0], "easy"], first=1)
    socket = Connection("socket", table.id, people[0].pk)
    connect(socket)
    wait(100)
    assert due() == []
    assert connections.renew_leases([table.id], [socket])[table.id].present == [0]
    assert due() == [table.id]


def test_bots_are_consulted_on_a_persons_turn_only_where_they_could_claim(people, wait):
    seats = [people[0]] + ["easy"] * 5
    _, anytime = started_table(seats, "literature"), started_table(seats, "canadian-fish")
    assert list(Table.objects.exclude(due_at=None)) == [Table.objects.get(pk=anytime.id)]
    clocks.wait_for_person(anytime)
    assert not Table.objects.exclude(due_at=None).exists()


def test_a_claim_out_of_turn_leaves_the_player_on_turn_their_extra_minute(people, wait, refused):
    table = started_table(people, "canadian-fish", turn_seconds=15)
    table = perform(table.id, people[0].pk, "extend")
    make_move(table, engine.Claim.of(1, dict.fromkeys(table.rules.deck.groups["eights"].cards, 1)))
    assert seconds_left(table) == 75
    assert refused(perform, table.id, people[0].pk, "extend") == ("no_extension", 409)


def test_a_damaged_table_stops_neither_other_bots_nor_the_clean_up(people, wait, caplog):
    damaged, sound = (started_table([people[0], "easy"], first=1) for _ in range(2))
    for table in (damaged, sound):
        connections.visit(table.id, people[0].pk)
    Table.objects.filter(pk=damaged.id).update(deal={})
    wait(3)
    assert due() == [sound.id]
    wait(8 * 24 * 3600)
    cleanup.clean_up()
    assert loading.load(sound.id).status == "abandoned"
    assert caplog.text.count(f"Table {damaged.id} cannot be handled") == 2
