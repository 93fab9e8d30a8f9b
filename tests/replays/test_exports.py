import json

import pytest

from games.engine import replay_from_json
from games.replays import replays
from games.replays.archive import Filters
from games.tables import commands
from tests.factories import finished_table, play_on, started_table
from tests.replays.helpers import short_game


def test_a_download_replays_to_the_same_end(client, people):
    table = finished_table([people[0], "easy"], options={"book": 2}, rated=False)
    response = client.get(f"/replays/{table.id}/download/")
    game = response.json()
    assert response["Content-Disposition"] == f'attachment; filename="go-fish-{table.id}.json"'
    assert replay_from_json(game).final_state() == table.state
    assert (game["id"], game["ending"], game["leavers"]) == (table.id, "complete", [])
    assert [(p["username"], p["kind"]) for p in game["players"]] == [
        ("ann", "person"),
        (None, "bot"),
    ]
    assert {(a["seat"], a["by"]) for a in game["actions"]} == {(0, "person"), (1, "bot")}
    assert game["started_at"] <= game["actions"][0]["at"] <= game["finished_at"]


@pytest.mark.parametrize("moves", [0, 5])
def test_a_resigned_game_is_exported_as_it_stood(people, moves):
    game = replays.export_game(short_game(people[:2], moves=moves).pk)
    assert (game["ending"], game["leavers"], game["result"]["winners"]) == ("resignation", [0], [])
    assert len(replay_from_json(game).actions) == moves


def test_a_win_by_resignation_is_in_the_players_and_not_in_the_result(people):
    ann, ben, _ = people
    table = play_on(started_table([ann, ben]), 4)
    commands.perform(table.id, ben.pk, "leave")
    commands.perform(table.id, ann.pk, "take-win")
    game = replays.export_game(table.id)
    assert [player["outcome"] for player in game["players"]] == ["win", "loss"]
    assert not replay_from_json(game).final_state().finished


def test_exporting_in_bulk_takes_queries_by_the_page(people, django_assert_num_queries):
    ann = people[0]
    ids = [short_game([ann, "easy"], moves=moves, private=moves == 1).pk for moves in range(3)]
    with django_assert_num_queries(5):
        games = list(map(json.loads, replays.export_lines(Filters(player=ann), ann)))
    assert games == [replays.export_game(game_id) for game_id in reversed(ids)]
    public = map(json.loads, replays.export_lines(Filters(player=ann)))
    assert [game["id"] for game in public] == [ids[2], ids[0]]
