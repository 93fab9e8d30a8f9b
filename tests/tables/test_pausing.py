"""Pausing, the pause that a table makes by itself, and changing the clock in play."""

from random import Random

import pytest
from django.test import Client
from django.utils import timezone

from games import engine
from games.models import Game, MadeBy, Origin, Seat, Table
from games.tables import availability, clocks
from games.tables.commands import perform
from games.tables.play.playing import Move, play_all
from games.tables.presence import connections, pausing
from games.tables.presence.connections import Connection
from games.tables.state import cache, loading
from games.tables.state.changes import record_change
from games.tables.wire.presenting import table_view
from tests.factories import any_move, connect, disconnect, make_move, started_table, submit
from tests.tables.leaving import expire, hand_to_a_bot, time_out

ONE_ASK = {"extra_turn": False}


def sit(table, *users):
    sockets = [Connection(f"{table.id}:{user.pk}", table.id, user.pk) for user in users]
    for socket in sockets:
        connect(socket)
    return sockets


def send(table, user, command, **fields):
    return perform(table.id, user.pk, command, fields)


def a_move(table, user=None, made_by=MadeBy.PERSON):
    action = any_move(table.state, Random(0))
    who = {"user_id": user.pk} if user else {"seat": action.seat}
    return Move(table.id, table.seq, engine.action_to_json(action), made_by=made_by, **who)


def seconds_left(table):
    return (loading.load(table.id).deadline - timezone.now()).total_seconds()


def from_the(origin, table):
    Table.objects.filter(pk=table.id).update(origin=origin, host=None)
    return record_change(table)


def left_alone(table):
    """Every person's time runs out, for as long as anything moves."""
    while table.playing and not table.paused:
        bot = table.on_turn.bot_level
        table = submit(a_move(table, made_by=MadeBy.BOT)) if bot else time_out(table)
    return table


def test_among_friends_anyone_pauses_and_the_turn_gets_its_time_back(people, wait, refused):
    ann, bob, watcher = people[:3]
    table = started_table([ann, bob])
    sit(table, ann, bob)
    wait(20)
    assert refused(send, table, watcher, "pause") == ("not_seated", 403)
    send(table, bob, "pause")
    wait(3600)
    cache.forget(table.id)
    clocks.pulse()
    wait(600)
    clocks.pulse(starting=True)
    for viewer in (ann.pk, None):
        view = table_view(loading.load(table.id), viewer)
        assert (view["paused"]["by"], view["paused"]["seconds_left"]) == ([1], 40)
        assert (view["deadline"], view["legal"], view["turn"]) == (None, {}, 0)
    assert not Seat.awaited([ann.pk])
    assert refused(send, table, ann, "pause") == ("paused", 409)
    assert send(table, ann, "resume").pause is None
    assert seconds_left(table) == 40
    assert refused(send, table, bob, "resume") == ("not_paused", 409)


def test_a_pause_through_the_api_keeps_the_time_of_a_table_that_was_resting(people, wait):
    ann, bob = people[:2]
    table, client = started_table([ann, bob]), Client()
    client.force_login(ann)
    (socket,) = sit(table, ann)
    wait(20)
    disconnect(socket)
    for command in ("pause", "resume"):
        wait(900)
        address = f"/api/v1/tables/{table.id}/{command}/"
        assert client.post(address, {}, content_type="application/json").status_code == 200
    assert seconds_left(table) == 40


def test_a_move_and_a_pause_cross_in_either_order(people, refused):
    ann, bob = people[:2]
    table = started_table([ann, bob])
    move = a_move(table, ann)
    send(table, bob, "pause", seq=table.seq)
    assert refused(submit, move) == ("paused", 409)
    send(table, bob, "resume")
    assert submit(move).moves == 1
    assert send(table, bob, "pause", seq=table.seq).paused
    assert refused(submit, move) == ("stale", 409)


def test_no_bot_claim_or_stand_in_moves_meanwhile(people, wait, refused):
    ann, bob = people[:2]
    table = started_table(
        [ann, "easy", bob, "easy", "easy", "easy"], "canadian-fish", first=1, turn_seconds=None
    )
    paused = send(table, ann, "pause")
    wait(30)
    assert clocks.take_due_tables(9) == []
    assert refused(submit, a_move(table, made_by=MadeBy.BOT)) == ("paused", 409)
    claim = engine.Claim.of(2, dict.fromkeys(table.rules.deck.groups["eights"].cards, 2))
    assert refused(make_move, paused, claim) == ("paused", 409)
    assert refused(send, table, ann, "hand-over", seat=2) == ("paused", 409)
    send(table, bob, "resume")
    assert [due.id for due in clocks.take_due_tables(9)] == [table.id]


@pytest.mark.parametrize("origin", [Origin.PERSON, Origin.QUEUE, Origin.EVENT, Origin.CHALLENGE])
def test_elsewhere_it_takes_everyone_present_and_any_of_them_ends_it(people, wait, origin):
    ann, bob, cat, absent = people[:4]
    table = started_table(people[:4], rated=origin == Origin.PERSON)
    table = table if origin == Origin.PERSON else from_the(origin, table)
    sit(table, ann, bob, cat)
    for _ in "twice":
        table = send(table, bob, "pause")
        assert table_view(table, None)["pause_request"] == {"by": [1], "waiting_for": [0, 2]}
    assert send(table, cat, "resume").pause is None
    send(table, bob, "pause")
    table = submit(a_move(send(table, cat, "pause"), ann))
    assert (table.paused, table.pause.awaited) == (False, (0,))
    view = table_view(send(table, ann, "pause"), None)
    assert (view["paused"]["by"], view["pause_request"]) == ([1, 2, 0], None)
    assert not send(table, absent, "resume").paused


def test_a_request_follows_who_is_there(people, wait):
    ann, bob, cat = people[:3]
    table = started_table(people[:3], rated=True)
    here, going = sit(table, ann, bob)
    send(table, ann, "pause")
    sit(table, cat)
    assert loading.load(table.id).pause.awaited == (1, 2)
    assert send(table, cat, "leave").pause.awaited == (1,)
    disconnect(going)
    connections.renew_leases([table.id], [here])
    assert loading.load(table.id).paused


def test_by_days_those_who_are_offline_must_agree_too(people):
    table = started_table(people[:2], rated=True, turn_seconds=86400)
    assert send(table, people[0], "pause").pause.awaited == (1,)
    assert send(table, people[1], "pause").paused


def test_a_program_that_is_reconnecting_has_not_agreed(people):
    ann, program = people[:2]
    program.is_bot = True
    program.save()
    table = started_table([ann, program], rated=True)
    sit(table, ann)
    table = send(table, ann, "pause")
    assert (table.paused, table.pause.awaited) == (False, (1,))


def test_nobody_holds_up_a_game_by_pausing_it_again_and_again(people, refused):
    ann, bob = people[:2]
    table = started_table([ann, bob])
    for _ in range(pausing.PAUSES.uses):
        send(table, bob, "pause")
        table = send(table, ann, "resume")
    assert refused(send, table, bob, "pause") == ("too_many_pauses", 429)
    assert send(submit(a_move(table, ann)), bob, "pause").paused


@pytest.mark.parametrize("origin", list(Origin))
@pytest.mark.parametrize("company", [1, 2])
def test_no_game_plays_itself(people, origin, company):
    table = from_the(origin, started_table([*people[:company], "easy"], options=ONE_ASK))
    table = left_alone(table)
    last = table.people[-1]
    assert table == loading.read(table.id)
    assert table.makers.count(MadeBy.TIMEOUT) == 2 * company
    assert [person.stand_in for person in table.people] == [True] * (company - 1) + [False]
    assert table_view(table, None)["paused"]["waiting_for"] == [last.number]
    assert Table.objects.get().due_at is None
    sit(table, people[0])  # A tablet that finds its network again is not someone coming back.
    assert loading.load(table.id).paused
    table = send(table, people[0], "resume")
    assert (table.seats[0].stand_in, table.seats[0].timeouts) == (False, 0)


def test_a_move_that_shares_a_batch_with_the_last_timeout_is_refused(people, wait):
    table = started_table([people[0], "easy"], turn_seconds=60, options=ONE_ASK)
    Seat.objects.filter(number=0).update(timeouts=1)
    table = record_change(table)
    wait(60)
    timeout = a_move(table, made_by=MadeBy.TIMEOUT)
    late = Move(table.id, table.seq + 1, timeout.action, people[0].pk)
    paused, refusal = play_all([timeout, late])
    assert (paused.paused, refusal.code) == (True, "paused")


def test_nor_does_it_after_a_hand_over_or_a_resignation(people):
    ann, bob, cat = people[:3]
    table = hand_to_a_bot(started_table([ann, bob], turn_seconds=None), 0)
    table = send(table, ann, "hand-over", seat=1)
    assert (table.paused, table.seats[1].stand_in) == (True, False)
    table = hand_to_a_bot(started_table([ann, cat, "easy"]), 0)
    assert send(table, cat, "leave").pause.awaited == (0,)


@pytest.mark.parametrize("winner_goes_first", [True, False])
def test_the_queue_does_not_wait_a_week_for_someone_who_has_won(people, winner_goes_first):
    table = from_the(Origin.QUEUE, started_table(people[:2], rated=True))
    if winner_goes_first:
        table = hand_to_a_bot(table, 0)
    table = left_alone(send(table, people[1], "leave"))
    assert [each["outcome"] for each in table.result["players"]] == ["win", "loss"]
    assert table.result["players"][0]["rating"]["after"] == 1520
    assert table_view(table, None)["paused"] is None


def test_a_pause_dodges_no_loss_and_puts_off_no_expiry(people):
    ann, bob = people[:2]
    alone = expire(send(started_table([ann, "easy"], rated=True), ann, "pause"))
    assert (alone.rated, alone.result["players"][0]["outcome"]) == (True, "loss")

    table = started_table([ann, bob], rated=True)
    sit(table, ann, bob)
    assert send(send(table, ann, "pause"), bob, "pause").paused
    table = send(table, bob, "resume")
    while table.playing:  # Ann never comes back.
        away = table.on_turn.number == 0 and not table.on_turn.stand_in
        table = time_out(table) if away else make_move(table, any_move(table.state, Random(0)))
    assert Game.objects.get(pk=table.id).results.get(user=ann).leaver


def test_a_paused_game_holds_its_players_only_while_someone_stays_at_it(people, wait):
    ann, bob = people[:2]
    table = from_the(Origin.QUEUE, started_table([ann, bob]))
    sockets = sit(table, ann, bob)
    send(send(table, ann, "pause"), bob, "pause")
    assert availability.playing([ann.pk, bob.pk]) == {ann.pk, bob.pk}
    for socket in sockets:
        disconnect(socket)
    wait(availability.STEPPED_OUT.total_seconds() + 1)
    assert availability.engagements([ann.pk, bob.pk]) == {}
    send(table, ann, "resume")
    assert availability.playing([ann.pk, bob.pk]) == {ann.pk, bob.pk}


def test_the_lobby_says_so_to_players_and_strangers(people, client):
    ann, bob = people[:2]
    table = started_table([ann, bob])
    assert "In play" in client.get("/lobby/lists/").text
    send(table, bob, "pause")
    assert "Paused" in client.get("/lobby/lists/").text
    client.force_login(ann)
    for path in ("/", "/lobby/"):
        page = client.get(path).text
        assert ("Paused" in page, "Your turn" in page) == (True, False)
    (row,) = client.get("/api/v1/tables/?mine=true").json()["results"]
    assert row["paused"]["by"] == [1]


def test_the_host_changes_the_clock_in_play_and_the_turn_starts_afresh(people, wait, refused):
    ann, bob = people[:2]
    table = started_table([ann, bob], turn_seconds=None)
    rated = started_table(people[2:4], rated=True)
    assert refused(send, table, bob, "settings", turn_seconds=15) == ("not_host", 403)
    send(table, ann, "settings", turn_seconds=300)
    wait(100)
    send(table, ann, "settings", turn_seconds=30)
    assert seconds_left(table) == 30
    send(table, bob, "pause")
    assert send(table, ann, "settings", turn_seconds=120).deadline is None
    send(table, bob, "resume")
    assert seconds_left(table) == 120
    assert send(table, ann, "settings", turn_seconds=None).deadline is None
    for change in ({"turn_seconds": 86400}, {"turn_seconds": 30, "history": "last"}):
        assert refused(send, table, ann, "settings", **change) == ("already_started", 409)
    assert refused(send, rated, people[2], "settings", turn_seconds=15) == ("already_started", 409)
