from random import Random

import pytest
from websockets.sync.client import connect

from games import engine
from games.models import Action, Game
from games.tables.state import loading
from tests.engine.games import rigged_deal
from tests.factories import (
    any_move,
    make_move,
    make_users,
    play_on,
    set_clock,
    started_table,
    waiting_table,
)
from tests.harness.clients import Http, Socket
from tests.harness.waiting import PATIENCE, wait_until


def move_message(table, **extra):
    action = engine.action_to_json(any_move(table.state, Random(table.seq)))
    return {"type": "action", "seq": table.seq, "action": action, **extra}


@pytest.mark.parametrize("variant", ["go-fish", "canadian-fish"])
def test_a_person_and_bots_play_to_the_end(server, variant):
    (ann,) = make_users("ann")
    seats = engine.VARIANTS[variant].usual_seats
    table = started_table([ann] + ["medium"] * (seats - 1), variant, pace="instant", rated=True)
    with Socket(server, table.id, ann) as socket:
        view = socket.receive()
        while view["status"] == "playing":
            table = loading.load(table.id)
            if view["turn"] == 0 and table.seq == view["seq"]:
                socket.send(move_message(table))
            update = socket.until("update")
            assert update["seq"] == view["seq"] + 1
            view |= update
    assert view["events"][-1]["type"] == "ended"
    assert view["result"]["players"][0]["rating"]["before"] == 1500
    assert view["moves"] == Action.objects.count() == Game.objects.get().moves


def test_two_tabs_both_work_and_two_copies_of_a_move_play_once(server):
    ann, bob = make_users("ann", "bob")
    table = started_table([ann, bob])
    tabs = [Socket(server, table.id, ann) for _ in range(2)]
    assert [tab.until("view")["hand"] for tab in tabs] == [list(table.state.hands[0])] * 2
    for tab in tabs:
        tab.send(move_message(table, ref=1))
    answers = [tab.until(lambda message: "ref" in message) for tab in tabs]
    assert {answer.get("code", "ok") for answer in answers} == {"ok", "stale"}
    assert Action.objects.count() == 1


def test_a_waiting_table_outlives_its_sockets_and_a_watcher_can_sit_down(server):
    ann, bob = make_users("ann", "bob")
    table = waiting_table([ann, None])
    with Socket(server, table.id, bob) as friend:
        assert friend.until("view")["seat"] is None
        with Socket(server, table.id, ann):
            assert friend.until("presence")["present"] == [0]
        assert friend.until("presence")["present"] == []
        friend.send({"type": "join"})
        assert friend.until("update")["seat"] == 1
        assert friend.until("presence")["present"] == [1]
        Http(server, ann).post(f"/api/v1/tables/{table.id}/start/")
        started = friend.until("update")
        assert started["events"][0]["hands"][0] is None
        assert started["hand"] == list(loading.load(table.id).state.hands[1])


@pytest.mark.server_settings(FISH_HEARTBEAT_SECONDS=0.2)
def test_a_socket_that_missed_changes_is_sent_a_new_view(server, settings):
    settings.REDIS_URL = ""  # So that the moves made here are announced to nobody.
    ann, bob = make_users("ann", "bob")
    table = started_table([ann, bob])
    with Socket(server, table.id) as socket:
        assert socket.until("heartbeat")["seq"] == table.seq
        table = play_on(table, 3)
        assert socket.until(lambda m: m["type"] == "view" and m["moves"] == 3)["seq"] == table.seq


def test_a_timeout_passes_for_an_empty_hand(server):
    people = make_users(*"abcdef")
    deal = rigged_deal(engine.rules_for("canadian-fish", 6), ["2C 3C 4C 5C 6C 7C 2D 3D 4D"])
    table = started_table(people, "canadian-fish", deal=deal)
    for group in ("low-clubs", "low-diamonds"):
        cards = table.rules.deck.groups[group].cards
        table = make_move(table, engine.Claim.of(0, dict.fromkeys(cards, 0)))
    with Socket(server, table.id, people[1]) as socket:
        socket.until("view")
        set_clock(table)
        update = socket.until("update")
    assert (update["by"], update["events"][0]["type"]) == ("timeout", "passed")


def test_a_timeout_asks_rather_than_make_a_wild_claim(server):
    people = make_users(*"abcdef")
    table = started_table(people, "russian-fish")
    with Socket(server, table.id, people[1]) as socket:
        socket.until("view")
        for _ in range(6):
            set_clock(table)
            update = socket.until("update")
            assert update["events"][0]["type"] == "asked"
            if any(player["stand_in"] for player in update["players"]):
                break


def test_a_bot_claims_out_of_turn_while_a_person_thinks(server):
    (ann,) = make_users("ann")
    hands = ["", "2C 3C 4C 5C 6C 7C"]
    deal = rigged_deal(engine.rules_for("canadian-fish", 6), hands)
    table = started_table([ann, "hard", *["easy"] * 4], "canadian-fish", deal=deal, pace="instant")
    with Socket(server, table.id, ann) as socket:
        socket.until("view")
        wait_until(Action.objects.exists)
    assert Action.objects.order_by("seq")[0].data["type"] == "claim"
    assert loading.load(table.id).state.turn == 0


def test_the_lobby_hears_of_public_tables(server):
    (ann,) = make_users("ann")
    with connect(f"ws://127.0.0.1:{server.port}/ws/lobby/", proxy=None) as lobby:
        Http(server, ann).post("/api/v1/tables/", json={"variant": "go-fish", "seats": 2})
        assert lobby.recv(PATIENCE) == '{"type":"changed"}'
