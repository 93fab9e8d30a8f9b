"""Work that must not grow with a player's past, or be done under the write lock."""

import gc
import json
import weakref
from dataclasses import replace

import pytest
from django.db import connection
from django.db.models.signals import post_init

from games import engine
from games.coaching import practice
from games.models import Seat
from games.ratings import players
from games.replays import api, replays
from games.replays.archive import Filters
from games.tables.state import loading
from tests.factories import play_on, started_table


@pytest.fixture
def game(ann, bob):
    return play_on(started_table([ann, bob]), moves=10_000)


def test_open_tables_are_found_by_an_index_without_finished_games(game, ann, bob):
    playing = started_table([ann, bob])
    assert [seat.table_id for seat in Seat.objects.filter(user=ann, over=False)] == [playing.id]
    if connection.vendor == "sqlite":
        assert "seat_open" in Seat.at_open_tables(ann.pk).explain()


def test_an_export_plays_nothing_again_and_says_what_playing_would(game, ann, monkeypatch):
    expected = engine.replay_to_json(replays.record_of(game.id).replay)
    monkeypatch.setattr(engine.Replay, "steps", None)
    (exported,) = map(json.loads, replays.export_lines(Filters(ann)))
    assert exported == replays.export_game(game.id)
    for action in exported["actions"]:
        del action["by"], action["at"]
    assert expected.items() <= exported.items()


def test_an_export_leaves_no_rows_for_the_garbage_collector(game, ann):
    rows = []

    def note(instance, **_):
        rows.append(weakref.ref(instance))

    post_init.connect(note)
    gc.disable()
    try:
        assert len(list(replays.export_lines(Filters(ann)))) == 1
        assert rows
        assert not [row() for row in rows if row()]
    finally:
        gc.enable()
        post_init.disconnect(note)


def test_play_from_here_plays_the_log_once_and_outside_its_transaction(game, ann, monkeypatch):
    record, depths, apply = replays.record_of(game.id), [], engine.apply

    def watched(*args):
        depths.append(len(connection.atomic_blocks))
        return apply(*args)

    monkeypatch.setattr(engine, "apply", watched)
    monkeypatch.setattr(engine.play, "apply", watched)
    table = practice.play_from(ann, record, 5, 1, "easy")
    assert depths == [len(connection.atomic_blocks)] * 5
    assert replace(table, changed_at={}) == replace(loading.read(table.id), changed_at={})


def test_rivals_are_from_the_latest_games(game, ann, bob, client, monkeypatch):
    play_on(started_table([ann, bob]), moves=10_000)
    assert [rival.games for rival in players.rivals_of(ann)] == [2]
    monkeypatch.setattr(players, "COMPANY_GAMES", 1)
    assert [rival.games for rival in players.rivals_of(ann)] == [1]
    assert "These records are from the latest 1 game." in client.get("/players/ann/").text


def test_a_list_of_games_is_charged_by_what_it_lists(game, client, monkeypatch):
    monkeypatch.setattr(api, "LISTED_GAMES", replace(api.LISTED_GAMES, uses=2))
    for _ in range(5):
        assert client.get("/api/v1/games/?variant=authors").status_code == 200
    answers = [client.get("/api/v1/games/") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert int(answers[-1]["Retry-After"]) > 0
