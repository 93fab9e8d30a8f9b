"""Resigning, stand-ins and expiry, and who counts as a leaver."""

import json
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from games import engine
from games.models import Action, Game, Pulse, RatingChange, Seat, Table
from games.ratings import recount
from games.tables import cleanup, clocks
from games.tables.commands import perform
from games.tables.outcome import ending, verdicts
from games.tables.play.playing import play
from games.tables.presence import connections
from games.tables.state import cache, loading
from games.tables.state.changes import record_change
from games.tables.wire.presenting import table_view
from tests.factories import (
    any_move,
    connect,
    disconnect,
    make_move,
    play_on,
    started_table,
    waiting_table,
)
from tests.tables.leaving import expire, hand_to_a_bot, time_out

ANN_WINS = 8  # With this seed for the deal and the play, seat 0 ends with most books.


def outcomes(table):
    return [(player["outcome"], player["leaver"]) for player in table.result["players"]]


def verdict(table, user=None):
    return table_view(table, user and user.pk)["result"]["verdict"]


def reasons(table):
    return [(reason["code"], reason["seats"]) for reason in verdict(table)["reasons"]]


def ratings_after(table):
    return [player["rating"] and player["rating"]["after"] for player in table.result["players"]]


def play_with_help(table, is_made_for, seed=1):
    """To the end. A bot makes the moves that `is_made_for(table)` picks, but never the last."""
    random = Random(seed)
    while table.playing:
        action, seat = any_move(table.state, random), table.on_turn
        if is_made_for(table) and not engine.apply(table.state, action)[0].finished:
            table = make_move(hand_to_a_bot(table, seat.number), action)
            table = perform(table.id, seat.user_id, "return")
        else:
            table = make_move(table, action)
    return table


def test_someone_who_resigns_watches_a_bot_and_loses_whatever_it_scores(people, refused):
    ann, bob = people[:2]
    for seed in range(4, 9):
        table = perform(started_table([ann, bob], seed=seed).id, ann.pk, "leave")
        assert (table.seats[0].bot_level, table_view(table, ann.pk)["legal"]) == ("medium", {})
        assert refused(play, table.id, ann.pk, table.seq, {}) == ("resigned", 403)
        assert refused(perform, table.id, ann.pk, "return") == ("resigned", 403)
        assert outcomes(play_on(table)) == [("loss", True), ("win", False)]
    assert any(game.results.get(seat=0).score > 6 for game in Game.objects.all())


def test_the_win_can_be_taken_once_every_opponent_has_resigned(people, refused):
    table = started_table(people, "russian-fish", rated=True)
    for opponent in people[1::2]:
        assert refused(perform, table.id, people[0].pk, "take-win") == ("opponents_remain", 409)
        perform(table.id, opponent.pk, "leave")
    table = perform(table.id, people[0].pk, "take-win")
    view = table_view(table, None)
    assert (view["status"], view["winners"], view["turn"]) == ("finished", [0, 2, 4], None)
    assert [p["rating"]["after"] for p in view["result"]["players"]] == [1520, 1480] * 3


def test_a_leavers_team_keeps_its_real_result(people):
    table = play_on(perform(started_table(people, "canadian-fish").id, people[0].pk, "leave"))
    ours, theirs = ("win", "loss") if 0 in table.state.winners else ("loss", "win")
    assert outcomes(table)[:3] == [("loss", True), (theirs, False), (ours, False)]


def test_resigning_alone_against_bots_says_so_and_keeps_the_replay(people):
    table = play_on(started_table([people[0], "easy"], rated=True), 4)
    table = perform(table.id, people[0].pk, "leave")
    assert outcomes(table) == [("loss", True), ("win", False)]
    assert verdict(table, people[0])["headline"] == "You resigned"
    assert (Game.objects.get().moves, Table.objects.get().due_at) == (4, None)
    assert table.result["players"][0]["rating"]["after"] < 1500


def test_with_no_clock_the_others_can_hand_an_absent_seat_to_a_bot(people, refused):
    ann, bob = people[:2]
    table = started_table([ann, bob], turn_seconds=None, first=1)
    phone = connections.Connection("phone", table.id, bob.pk)
    connect(phone)
    assert refused(perform, table.id, ann.pk, "hand-over", {"seat": 1}) == ("still_here", 409)
    disconnect(phone)
    assert not loading.load(table.id).seats[1].stand_in
    assert perform(table.id, ann.pk, "hand-over", {"seat": 1}).seats[1].stand_in
    assert Table.objects.get().due_at
    assert not connect(phone._replace(id="again")).seats[1].stand_in
    assert Table.objects.get().due_at is None
    clocked = started_table([bob, people[2]])
    assert refused(perform, clocked.id, bob.pk, "hand-over", {"seat": 1}) == ("has_clock", 409)


def test_a_table_idle_for_seven_days_expires(people):
    ann, bob = people[:2]
    waiting, running, recent = (
        waiting_table([ann, None]),
        *(started_table([ann, bob]) for _ in "12"),
    )
    Table.objects.update(active_at=timezone.now() - timedelta(days=7, minutes=1))
    Table.objects.filter(pk=recent.id).update(active_at=timezone.now() - timedelta(days=6))
    cleanup.clean_up()
    statuses = [loading.load(table.id).status for table in (waiting, running, recent)]
    assert statuses == ["abandoned", "abandoned", "playing"]
    assert outcomes(loading.load(running.id)) == [("tie", False)] * 2

    Table.objects.filter(status="abandoned").update(active_at=timezone.now() - timedelta(days=8))
    cleanup.clean_up()
    assert set(Table.objects.values_list("pk", flat=True)) == {running.id, recent.id}


def test_a_table_that_an_operator_closes_costs_no_rating(people):
    table = ending.close_table(started_table(people[:2], rated=True).id)
    assert (table.status, table.rated, RatingChange.objects.count()) == ("abandoned", False, 0)


@pytest.mark.parametrize("rated", [False, True])
def test_someone_who_is_back_for_the_end_gets_the_result_that_the_cards_give(people, rated):
    ann = people[0]
    table = started_table(people[:2], rated=rated, seed=ANN_WINS)
    table = play_with_help(table, lambda t: t.on_turn.number == 0 and t.moves % 5 < 2, ANN_WINS)
    mine = Action.objects.filter(data__seat=0)
    assert max(3, mine.count() / 4) < mine.filter(made_by="bot").count() <= mine.count() / 2
    assert table.state.winners == (0,)
    assert outcomes(table) == [("win", False), ("loss", False)]
    assert (verdict(table, ann)["headline"], verdict(table)["reasons"]) == ("You won!", [])
    assert ratings_after(table) == ([1520, 1480] if rated else [None, None])


def test_with_most_moves_made_for_one_a_rating_can_fall_but_not_rise(people):
    table = started_table(people, "russian-fish", rated=True)
    table = play_with_help(table, lambda t: t.on_turn.number < 2)
    winner = table.state.winners[0]
    assert outcomes(table)[winner] == ("win", False)
    assert ratings_after(table)[winner::2] == [1500, 1520, 1520]
    assert ratings_after(table)[1 - winner :: 2] == [1480] * 3
    assert reasons(table)[-1] == ("capped", [0, 1])


def test_the_table_warns_from_the_first_move_made_for_one(people):
    def warning(table, user):
        return (table_view(table, user.pk)["rating_warning"] or {}).get("code")

    ann, bob = people[:2]
    table = started_table([ann, bob], rated=True)
    assert warning(table, ann) is None
    table = time_out(table)
    assert (warning(table, ann), warning(table, bob)) == ("capped", None)
    while table.on_turn.number != 0:
        table = play_on(table, 1)
    assert warning(play_on(table, 1), ann) == "at_risk"  # Half is not more than half.
    assert warning(time_out(started_table([ann, bob])), ann) is None


def test_the_warning_tells_of_the_loss_that_being_away_can_bring_at_this_table(people):
    ann = people[0]
    table = hand_to_a_bot(started_table(people, "russian-fish", rated=True), 0)
    text = table_view(table, ann.pk)["rating_warning"]["text"]
    assert "you lose even if your team wins" in text
    assert "your rating cannot rise" in text

    table = time_out(started_table(people[:2], rated=True))
    text = table_view(table, ann.pk)["rating_warning"]["text"]
    assert "you lose whatever the score" in text
    assert "team" not in text


def test_a_tie_between_teams_is_not_said_twice(people):
    table = play_on(started_table(people, "russian-fish"))
    players = [player | {"outcome": "tie", "score": 4} for player in table.result["players"]]
    result = table.result | {"players": players, "ending": "complete"}
    verdict = verdicts.tell(table.rules, result, list("abcdef"), you=0)
    assert (verdict["headline"], verdict["text"]) == (
        "It’s a tie!",
        "The teams finished level, 4–4.",
    )


def test_moves_made_for_someone_are_marked_live_and_after_a_reload(notices, people):
    ann = people[0]
    table = time_out(started_table([ann, "easy"], turn_seconds=60))
    assert json.loads(notices[-1]["texts"][str(ann.pk)])["events"][0]["made_by"] == "timeout"
    table = play_on(hand_to_a_bot(table, 0), 8)
    table = play_on(perform(table.id, ann.pk, "return"), 8)
    cache.forget(table.id)
    asks = [e for e in table_view(loading.load(table.id), ann.pk)["log"] if e["type"] == "asked"]
    stored = Action.objects.order_by("seq").values_list("made_by", flat=True)
    marks = [(ask["seat"], ask.get("made_by"), by) for ask, by in zip(asks, stored, strict=True)]
    assert set(marks) == {
        *((0, "timeout", "timeout"), (0, "bot", "bot"), (0, None, "person")),
        (1, None, "bot"),
    }


@pytest.mark.parametrize("then", ["resigns", "goes away", "lets it expire"])
def test_whoever_outlasts_a_resignation_has_won(people, then):
    ann, bob = people[:2]
    table = perform(started_table([bob, ann], rated=True, seed=ANN_WINS).id, bob.pk, "leave")
    table = {
        "resigns": lambda: perform(table.id, ann.pk, "leave"),
        "goes away": lambda: play_on(hand_to_a_bot(table, 1), seed=ANN_WINS),
        "lets it expire": lambda: expire(table),
    }[then]()
    assert outcomes(table) == [("loss", True), ("win", False)]
    assert (ratings_after(table), verdict(table)["winners"]) == ([1480, 1520], [1])


def test_of_two_who_resign_the_earlier_is_below_the_later(people):
    table = started_table(people[:3], rated=True)
    for user in (people[2], people[0], people[1]):
        table = perform(table.id, user.pk, "leave")
    assert (ratings_after(table), verdict(table)["order"]) == ([1500, 1520, 1480], [1, 0, 2])
    assert verdict(table)["text"] == "bob won. cat and ann resigned."


def test_a_team_whose_opponents_all_resigned_wins_though_it_loses_to_their_bots(people):
    table = started_table(people, "russian-fish", rated=True)
    beaten = play_on(started_table(people, "russian-fish")).state.winners
    for seat in beaten:
        table = perform(table.id, people[seat].pk, "leave")
    table = play_on(table)
    assert table.state.winners == beaten
    assert ratings_after(table) == [1480 if seat in beaten else 1520 for seat in range(6)]
    assert [code for code, _ in reasons(table)] == ["resigned", "overruled"]


@pytest.mark.parametrize("rated", [False, True])
def test_a_bot_in_ones_seat_at_the_end_loses_only_a_rated_game(people, rated):
    table = started_table(people[:2], rated=rated, seed=ANN_WINS)
    table = play_on(hand_to_a_bot(table, 0), seed=ANN_WINS)
    assert table.state.winners == (0,)
    assert outcomes(table)[0] == (("loss", True) if rated else ("win", False))
    assert reasons(table)[0] == ("away" if rated else "stand_in", [0])


def test_looking_at_a_game_does_not_put_off_its_expiry(people):
    table = started_table([people[0], "easy"], rated=True)
    Table.objects.update(moved_at=timezone.now() - timedelta(days=7, minutes=1))
    connect(connections.Connection("phone", table.id, people[0].pk))
    perform(table.id, people[0].pk, "pace", {"pace": "slow"})
    cleanup.expire_idle_tables()
    table = loading.load(table.id)
    assert outcomes(table) == [("loss", True), ("win", False)]
    assert ratings_after(table)[0] < 1500


def test_an_outage_does_not_count_towards_expiry(people):
    table = started_table(people[:2])
    long_ago = timezone.now() - timedelta(days=8)
    Table.objects.update(moved_at=long_ago, active_at=long_ago)
    Pulse.objects.create(pk=1, at=timezone.now() - timedelta(days=2))
    clocks.pulse()
    cleanup.expire_idle_tables()
    assert loading.load(table.id).playing


@pytest.mark.parametrize(("variant", "seats"), [("go-fish", 3), ("russian-fish", 6)])
def test_a_seat_taken_over_from_a_bot_is_unrated_and_changes_nothing_for_others(
    people, variant, seats
):
    ann, bob, late = people[:3]
    bots = ["hard"] * (seats - 1)
    alone = play_on(started_table([ann, *bots], variant, rated=True))
    table = started_table([bob, *bots], variant, rated=True)
    Seat.objects.filter(table=table.id, number=1).update(
        user=late, bot_level="", took_over_from="hard"
    )
    joined = play_on(record_change(table))
    assert outcomes(joined) == outcomes(alone)
    assert ratings_after(joined) == ratings_after(alone)
    assert ("took_over", [1]) in reasons(joined)
    assert not late.ratings.exists()
    assert recount.rebuild(variant, "bots", write=False)[2:] == (0, 0)


def test_a_bot_has_its_seat_back_when_whoever_took_it_over_leaves(people):
    ann, late = people[:2]
    table = started_table([ann, "hard"])
    Seat.objects.filter(number=1).update(user=late, bot_level="", took_over_from="hard")
    table = perform(record_change(table).id, late.pk, "leave")
    assert (table.playing, table.seats[1].level) == (True, "hard")
    assert "take-win" not in table_view(table, ann.pk)["can"]
