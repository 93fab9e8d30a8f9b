"""Tables that no person opened, and what happens when any game ends."""

import pytest
from django.utils import timezone

from games.models import Origin, Table
from games.ratings.ratings import rate_game
from games.tables import clocks, commands, hooks
from games.tables.presence import connections
from games.tables.setup import starting
from games.tables.setup.opening import make_table
from games.tables.setup.table_settings import TableSettings
from tests.factories import finished_table

FOR_THREE = TableSettings.checked(variant="go-fish", seats=3)
ended = []


def note_the_end(game):
    ended.append((game.pk, game.results.count(), game.rating_changes.count()))


def test_a_table_with_no_host_starts_once_its_people_are_there(people, refused):
    ann, bob, *_ = people
    table = make_table(FOR_THREE, ["easy", ann.pk, bob.pk], Origin.QUEUE)
    assert [seat.level or seat.name for seat in table.seats] == ["easy", "ann", "bob"]
    assert connections.visit(table.id, ann.pk).status == "waiting"
    for command in ("start", "remove", "settings"):
        assert refused(commands.perform, table.id, ann.pk, command) == ("not_host", 403)
    table = connections.visit(table.id, bob.pk)
    assert (table.status, table.host_id) == ("playing", None)


@pytest.mark.parametrize(
    ("origin", "rests"), [("person", True), ("queue", False), ("event", False)]
)
def test_the_origin_says_whether_a_deserted_table_rests(people, origin, rests):
    line_up = [people[0].pk, people[1].pk, "easy"]
    table = starting.begin(make_table(FOR_THREE, line_up, Origin(origin)).id)
    Table.objects.update(due_at=timezone.now())
    assert [due.id for due in clocks.take_due_tables(9)] == ([] if rests else [table.id])


def test_each_handler_hears_once_of_a_games_end_and_in_order(people, monkeypatch):
    assert hooks.when_a_game_ends[0] is rate_game
    monkeypatch.setattr(hooks, "when_a_game_ends", [*hooks.when_a_game_ends, note_the_end])
    table = finished_table(people[:2], rated=True)
    assert ended == [(table.id, 2, 2)]
