"""Release 1.0.0's Python names, used as a program would use them."""

import subprocess
import sys
from random import Random

import games.services.starting
import pytest
from games.services.errors import Refusal
from games.services.playing import play
from games.services.presenting import table_view
from games.services.tables import MAX_TURN_SECONDS, open_table

from games import engine
from games.services import commands, ending, inputs, loading, permissions, replays
from tests.factories import make_users


def test_a_game_is_played_through_released_names_alone(db):
    people = make_users("ann", "bob")
    table = open_table(people[0], "go-fish", 2, turn_seconds=MAX_TURN_SECONDS, private=1)
    assert permissions.GATES["join"](table, None) is None
    commands.perform(table.id, people[1].pk, "join")
    table = games.services.starting.begin(table.id, engine.shuffled_deal(table.rules, Random(1), 0))
    assert ending.leavers_at(table, "complete") == set()
    with pytest.raises(Refusal):
        inputs.seat_number(table, 2)

    choose = Random(1).choice
    while table.playing:
        view = table_view(table, table.on_turn.user_id)
        legal = view["legal"]["ask"]
        ask = {"type": "ask", "target": legal["targets"][0], "rank": choose(legal["wanted"])}
        table = play(table.id, table.on_turn.user_id, view["seq"], ask)

    assert loading.load(table.id).status == "finished"
    assert isinstance(replays.record_of(table.id), replays.Record)
    assert sum(replays.export_game(table.id)["result"]["scores"]) == 13


@pytest.mark.parametrize(
    "first_line",
    [
        "import games.services.workers; games.services.workers.__all__",
        "from games.services.workers import *",
        "from games.services import workers",
    ],
)
def test_each_form_of_import_works_as_a_programs_first(first_line):
    subprocess.run([sys.executable, "-c", first_line], check=True)
