import json

import pytest

from games.engine import replay_from_json
from tests.accounts.helpers import streamed
from tests.api.helpers import Api, abandoned_game, refusal
from tests.factories import finished_table, started_table


def ids(path, user=None):
    return [game["id"] for game in Api(user).everything(path)]


def test_filters_and_privacy(ann, bob):
    rated = finished_table([ann, bob], rated=True).id
    authors = abandoned_game([bob, "easy", "easy"], "authors").id
    private = abandoned_game([ann, "easy"], private=True).id
    started_table([ann, bob])

    assert ids("games/?player=&variant=&limit=1") == [authors, rated]
    assert ids("games/?player=ANN") == ids("games/?player=ann", bob) == [rated]
    assert ids("games/?player=ann", ann) == [private, rated]
    assert ids("games/?variant=authors") == ids("games/?rated=false") == [authors]
    assert ids("games/?player=nobody") == ids("games/?until=2001-01-01") == []


def test_a_game_that_ends_between_pages_repeats_no_row(ann):
    played = [abandoned_game([ann, "easy"]).id for _ in range(3)]
    first = Api().get("games/?limit=2").json()
    abandoned_game([ann, "easy"])
    assert [game["id"] for game in first["results"]] + ids(first["next"]) == played[::-1]


@pytest.mark.parametrize(("private", "scope"), [(False, "public"), (True, "private")])
def test_a_finished_game_replays_and_may_be_cached(ann, private, scope):
    table = abandoned_game([ann, "easy"], private=private)
    response = Api().get(f"games/{table.id}/")
    assert replay_from_json(response.json()).final_state() == table.state
    assert response["Cache-Control"] == f"{scope}, max-age=3600"

    again = {"If-None-Match": response["ETag"]}
    assert Api().get(f"games/{table.id}/", headers=again).status_code == 304
    ann.username = "annie"
    ann.save()
    assert Api().get(f"games/{table.id}/", headers=again).status_code == 200


@pytest.mark.parametrize("route", ["games/{}/", "games/{}/review/"])
def test_a_game_in_play_is_not_found_and_that_is_not_cached(ann, route):
    response = Api(ann).get(route.format(started_table([ann, "easy"]).id))
    assert refusal(response) == (404, "not_found")
    assert response["Cache-Control"] == "no-store"


def test_a_player_s_games_stream_one_to_a_line(ann):
    public = abandoned_game([ann, "easy"]).id
    private = abandoned_game([ann, "easy"], private=True).id

    def lines(user=None, query=""):
        response = Api(user).get(f"players/Ann/games/?{query}")
        assert response.streaming
        return [json.loads(line) for line in streamed(response).splitlines()]

    assert lines() == [Api().get(f"games/{public}/").json()]
    assert [game["id"] for game in lines(ann)] == [private, public]
    assert lines(ann, "variant=authors") == []
