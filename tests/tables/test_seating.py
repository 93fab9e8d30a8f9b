from dataclasses import replace

import pytest

from accounts import signals
from games.common.refusals import Refusal
from games.models import Game, Table
from games.tables.commands import COMMANDS, perform
from games.tables.presence import connections
from games.tables.setup import opening
from games.tables.state import loading
from games.tables.wire.presenting import table_view
from tests.factories import finished_table, open_table, started_table, waiting_table


def names(table):
    return [seat and (seat.level or seat.name) for seat in table.seats]


def test_the_host_takes_seat_0_and_others_the_lowest_free_seat(people, refused):
    ann, bob, cat, dan = people[:4]
    table = open_table(ann, "go-fish", 4, bots=["hard"])
    assert refused(perform, table.id, bob.pk, "join", {"seat": 1}) == ("seat_taken", 409)
    assert refused(perform, table.id, bob.pk, "join", {"seat": -1}) == ("no_such_seat", 400)
    perform(table.id, bob.pk, "join", {"seat": 3})
    table = perform(table.id, cat.pk, "join")
    assert names(table) == ["ann", "hard", "cat", "bob"]
    assert perform(table.id, cat.pk, "join") == table
    assert refused(perform, table.id, dan.pk, "join") == ("table_full", 409)


def test_only_the_host_arranges_and_starts(people, refused):
    ann, bob = people[:2]
    table = waiting_table([ann, bob, None, None])
    for command in ("add-bot", "fill", "remove", "swap", "start"):
        assert refused(perform, table.id, bob.pk, command) == ("not_host", 403)
    assert refused(perform, table.id, ann.pk, "start") == ("free_seats", 409)
    perform(table.id, ann.pk, "swap", {"seat": 1, "other": 2})
    perform(table.id, ann.pk, "fill", {"level": "easy"})
    perform(table.id, ann.pk, "add-bot", {"level": "hard", "seat": 3})
    table = perform(table.id, ann.pk, "start")
    assert (names(table), table.status) == (["ann", "easy", "bob", "hard"], "playing")
    assert refused(perform, table.id, ann.pk, "start") == ("already_started", 409)


def test_someone_removed_cannot_sit_down_again(people, refused):
    ann, bob = people[:2]
    table = perform(waiting_table([ann, bob]).id, ann.pk, "remove", {"seat": 1})
    assert refused(perform, table.id, bob.pk, "join") == ("removed", 403)
    assert refused(perform, table.id, ann.pk, "remove", {"seat": 0}) == ("own_seat", 409)


def test_the_next_person_becomes_host_and_the_last_closes_the_table(people):
    ann, bob = people[:2]
    table = perform(waiting_table([ann, "easy", bob]).id, ann.pk, "leave")
    assert table_view(table, None)["host"] == 2
    table = perform(table.id, bob.pk, "leave")
    assert (table.status, table.result, Game.objects.count()) == ("abandoned", None, 0)


@pytest.mark.parametrize(
    ("other", "settings", "seconds"),
    [
        ("easy", {}, None),
        ("easy", {"rated": True, "turn_seconds": None}, None),
        ("easy", {"turn_seconds": 15}, 15),
        ("person", {}, 60),
        ("person", {"turn_seconds": None}, None),
        ("person", {"turn_seconds": None, "rated": True}, 60),
        ("person", {"turn_seconds": 300, "rated": True}, 300),
    ],
)
def test_which_tables_have_a_clock(people, other, settings, seconds):
    table = started_table([people[0], people[1] if other == "person" else other], **settings)
    assert (table.turn_seconds, table.deadline is None) == (seconds, seconds is None)


@pytest.mark.parametrize(
    "settings",
    [
        {"turn_seconds": 14},
        {"turn_seconds": 301},
        {"history": "none"},
        {"bots": ["random"]},
        {"bots": ["easy", "easy"]},
        {"options": {"book": 3}},
    ],
)
def test_bad_settings_open_no_table(people, refused, settings):
    assert refused(open_table, people[0], "go-fish", 2, **settings)[1] == 400
    assert not Table.objects.exists()


def test_an_account_has_a_limit_of_open_tables(people, refused, monkeypatch):
    monkeypatch.setattr(opening, "MAX_OPEN_TABLES", 2)
    ann, bob = people[:2]
    first, _, bobs = (open_table(host, "go-fish", 2) for host in (ann, ann, bob))
    assert refused(open_table, ann, "go-fish", 2) == ("too_many_tables", 409)
    assert refused(perform, bobs.id, ann.pk, "join") == ("too_many_tables", 409)
    perform(first.id, ann.pk, "leave")
    assert perform(bobs.id, ann.pk, "join").seat_of(ann.pk)


def test_a_rematch_is_a_new_table_that_starts_when_everyone_is_back(people):
    ann, bob = people[:2]
    old = finished_table([ann, "hard", bob], history="last", private=True)
    old = perform(old.id, bob.pk, "rematch")
    assert names(loading.load(old.rematch_id)) == [None, "hard", "bob"]
    connections.visit(old.rematch_id, bob.pk)
    new = loading.load(perform(old.id, ann.pk, "rematch").rematch_id)
    assert (names(new), new.status) == (names(old), "playing")
    assert (new.history, new.private, new.moves) == ("last", True, 0)
    assert new.events[0] != old.events[0]
    assert perform(old.id, ann.pk, "rematch").rematch_id == new.id


def test_a_rematch_that_was_given_up_can_be_asked_for_again(people):
    ann, bob = people[:2]
    old = perform(finished_table([ann, bob]).id, ann.pk, "rematch")
    perform(old.rematch_id, ann.pk, "leave")
    assert perform(old.id, bob.pk, "rematch").rematch_id != old.rematch_id


def test_talk_is_fixed_phrases_and_off_in_rated_team_games(people, refused):
    ann = people[0]
    casual, rated = (started_table(people, "literature", rated=rated) for rated in (False, True))
    assert refused(perform, rated.id, ann.pk, "say", {"phrase": "hello"}) == ("no_talk", 403)
    assert refused(perform, casual.id, ann.pk, "say", {"phrase": "I have 2C"}) == ("invalid", 400)
    for _ in range(6):
        perform(casual.id, ann.pk, "say", {"phrase": "hello"})
    assert refused(perform, casual.id, ann.pk, "say", {"phrase": "hello"}) == ("too_chatty", 429)


def test_a_command_that_the_view_does_not_offer_is_refused(people):
    ann, bob, cat = people[:3]
    for table in (waiting_table([ann, bob]), started_table([ann, bob]), finished_table([ann, bob])):
        for user in (ann, bob, cat):
            for command in set(COMMANDS) - set(table_view(table, user.pk)["can"]):
                with pytest.raises(Refusal):
                    perform(table.id, user.pk, command, {"seat": 1, "other": 0, "level": "easy"})
        assert loading.load(table.id) == table


def test_a_closed_account_leaves_its_tables(people):
    ann, bob = people[:2]
    waiting, running = waiting_table([ann, bob]), started_table([ann, bob])
    signals.account_closed.send(None, user_id=bob.pk)
    assert names(loading.load(waiting.id)) == ["ann", None]
    assert loading.load(running.id).seats[1].resigned


def test_tables_cannot_be_opened_without_end(people, refused, monkeypatch):
    monkeypatch.setattr(opening, "OPENINGS", replace(opening.OPENINGS, uses=1))
    perform(open_table(people[0], "go-fish", 2).id, people[0].pk, "leave")
    assert refused(open_table, people[0], "go-fish", 2) == ("too_many_openings", 429)
