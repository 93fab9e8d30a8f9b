"""Games with no person in them stay out of people's way."""

from importlib import import_module

import pytest
from django.apps import apps

from accounts import lifecycle
from games.models import Game
from tests.factories import finished_table, make_users, started_table, waiting_table


@pytest.fixture
def players(db):
    ann, robot = make_users("ann", "robot")
    lifecycle.mark_as_bot(robot)
    return ann, robot


def listed(client, address, tables):
    text = client.get(address).text
    return [table.id in text for table in tables]


@pytest.mark.parametrize("table", [waiting_table, started_table])
def test_the_lobby_lists_them_only_when_asked(client, players, table):
    ann, robot = players
    tables = table([robot, "easy"]), table([robot, ann])
    for address in ("/lobby/", "/lobby/lists/"):
        assert listed(client, address, tables) == [False, True]
        assert listed(client, f"{address}?bot_games=true", tables) == [True, True]
    assert "/lobby/lists/?bot_games=true" in client.get("/lobby/?bot_games=true").text
    assert listed(client, "/api/v1/tables/", tables) == [True, True]
    client.force_login(robot)
    assert listed(client, "/lobby/", tables) == [True, True]


def test_the_archive_lists_them_only_when_asked(client, players):
    ann, robot = players
    tables = finished_table([robot, "easy"]), finished_table([robot, ann])
    assert listed(client, "/replays/", tables) == [False, True]
    for address in ("/replays/?bot_games=on", "/replays/?player=robot", "/api/v1/games/"):
        assert listed(client, address, tables) == [True, True]


def test_the_migration_marks_games_that_were_already_stored(players):
    ann, robot = players
    seatings = [robot, "easy"], [robot, ann], [ann, "easy"]
    tables = [finished_table(seating) for seating in seatings]
    Game.objects.update(bots_only=False)
    import_module("games.migrations.0009_bots_only").mark(apps, None)
    assert [game.pk for game in Game.objects.filter(bots_only=True)] == [tables[0].id]
