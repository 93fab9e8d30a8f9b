import json
from random import Random

import pytest
from django.db import IntegrityError, OperationalError

from games import engine
from games.common.refusals import Refusal
from games.models import Action, Game, MadeBy, RatingChange, Table
from games.ratings import ratings
from games.tables import hooks
from games.tables.commands import perform
from games.tables.play import playing
from games.tables.play.playing import Move, play, play_all
from games.tables.state import cache, loading
from games.tables.wire.presenting import table_view
from tests.factories import any_move, make_users, play_on, started_table, submit, waiting_table


def next_move(table):
    action = any_move(table.state, Random(0))
    data = engine.action_to_json(action)
    return Move(table.id, table.seq, data, table.seats[action.seat].user_id)


def test_the_log_alone_gives_the_position(people):
    table = play_on(started_table(people, "russian-fish"), 30)
    cache.forget(table.id)
    assert loading.load(table.id) == table
    assert set(Action.objects.values_list("made_by", flat=True)) == {MadeBy.PERSON}


def test_two_copies_of_a_move_play_once(people, refused):
    move = next_move(started_table(people[:2]))
    first, second = play_all([move, move])
    assert (first.moves, second.code) == (1, "stale")
    assert refused(submit, move) == ("stale", 409)
    assert Action.objects.count() == 1


def test_the_database_itself_refuses_a_second_action_at_one_seq(people):
    table = play_on(started_table(people[:2]), 1)
    with pytest.raises(IntegrityError):
        Action.objects.create(table_id=table.id, seq=table.seq, data={}, made_by=MadeBy.BOT)


def test_a_change_that_is_not_a_move_makes_no_move_stale(people):
    table = started_table(people[:2])
    perform(table.id, people[1].pk, "pace", {"pace": "slow"})
    assert submit(next_move(table)).seq == table.seq + 2


def test_refused_moves_change_nothing(people, refused):
    ann, bob, cat = people[:3]
    table = started_table([ann, bob])
    good = next_move(table).action
    assert refused(play, table.id, bob.pk, table.seq, good) == ("not_your_turn", 400)
    assert refused(play, table.id, cat.pk, table.seq, good) == ("not_seated", 403)
    assert refused(play, table.id, None, table.seq, good) == ("not_seated", 403)
    assert refused(play, table.id, ann.pk, table.seq + 1, good) == ("stale", 409)
    assert refused(play, table.id, ann.pk, str(table.seq), good) == ("malformed_action", 400)
    assert refused(play, table.id, ann.pk, table.seq, "ask") == ("malformed_action", 400)
    assert refused(play, "nowhere\0", ann.pk, 0, good) == ("not_found", 404)
    assert refused(play, waiting_table([ann, bob]).id, ann.pk, 1, good) == ("not_started", 409)
    assert loading.load(table.id) == table


def test_a_move_is_made_from_the_senders_seat_whatever_it_says(people, refused):
    table = started_table(people[:2])
    action = next_move(table).action | {"seat": 0}
    assert refused(play, table.id, people[1].pk, table.seq, action)[0] == "not_your_turn"


def test_one_refusal_spoils_no_other_move_in_its_commit(people):
    one, two = started_table(people[:2]), started_table(people[2:4])
    outcomes = play_all([next_move(one), Move(one.id, 0, {}, people[0].pk), next_move(two)])
    assert [isinstance(outcome, Refusal) for outcome in outcomes] == [False, True, False]


def test_nothing_is_announced_or_cached_unless_it_is_committed(notices, monkeypatch):
    table = started_table(make_users("ann", "bob"))
    notices.clear()
    announce = playing.announcing.announce_change

    def announce_then_fail(*args):
        announce(*args)
        raise OperationalError("disk full")

    monkeypatch.setattr(playing.announcing, "announce_change", announce_then_fail)
    with pytest.raises(OperationalError):
        submit(next_move(table))
    assert (notices, Action.objects.count(), loading.load(table.id)) == ([], 0, table)


def test_the_last_move_the_result_and_the_ratings_stand_or_fall_together(people, monkeypatch):
    def rate_then_fail(game):
        ratings.rate_game(game)
        raise OperationalError("disk full")

    table = started_table(people[:2], rated=True)
    monkeypatch.setattr(hooks, "when_a_game_ends", [rate_then_fail])
    with pytest.raises(OperationalError):
        play_on(table)
    assert (Game.objects.count(), RatingChange.objects.count()) == (0, 0)
    monkeypatch.undo()
    table = play_on(loading.load(table.id))
    after = sorted(player["rating"]["after"] for player in table.result["players"])
    assert (after, Table.objects.get().status) == ([1480, 1520], "finished")


def test_a_cached_table_catches_up_with_another_process(notices):
    early = play_on(started_table(make_users("ann", "bob")), 3)
    late = play_on(early, 5)
    cache.remember(early)
    assert loading.load(early.id) == late


def test_a_move_costs_the_same_few_queries_early_and_late(notices, django_assert_num_queries):
    table = started_table(make_users(*"abcdef"), "russian-fish")
    for _ in range(2):
        with django_assert_num_queries(5):  # begin, check the cache, insert, update, commit
            table = submit(next_move(table))
        table = play_on(table, 30)


def test_updates_merged_into_a_view_give_the_next_view(notices):
    ann, bob = make_users("ann", "bob")
    table = waiting_table([ann, None], rated=True)
    view, log = json.loads(json.dumps(table_view(table, ann.pk))), []
    perform(table.id, bob.pk, "join")
    table = play_on(perform(table.id, ann.pk, "start"))
    for notice in notices:
        if "texts" in notice:
            view |= json.loads(notice["texts"][str(ann.pk)])
            log += view["events"]
    final = json.loads(json.dumps(table_view(table, ann.pk)))
    assert final.pop("log") == log
    assert all(view[field] == final[field] for field in final.keys() - {"now"})


@pytest.mark.parametrize(("history", "asks"), [("full", 12), ("recent", 3), ("last", 1)])
def test_the_server_keeps_back_what_the_history_setting_hides(people, history, asks):
    table = play_on(started_table(people[:3], history=history), 12)
    for viewer in (people[0].pk, people[5].pk, None):
        log = table_view(table, viewer)["log"]
        assert [event["type"] for event in log].count("asked") == asks
        assert log[0]["type"] == ("dealt" if history == "full" else "asked")
