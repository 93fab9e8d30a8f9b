from random import Random

import pytest

from games import engine
from games.models import Action, Game
from games.services import loading
from tests.factories import any_move, make_users, started_table
from tests.harness.clients import Socket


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
