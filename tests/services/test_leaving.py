"""Resigning, stand-ins and expiry, and who counts as a leaver."""

from datetime import timedelta

from django.utils import timezone

from games.models import Game, RatingChange, Table
from games.services import cleanup, ending, loading, presence
from games.services.commands import perform
from games.services.playing import play
from games.services.presenting import table_view
from tests.factories import play_on, started_table, waiting_table


def outcomes(table):
    return [(player["outcome"], player["leaver"]) for player in table.result["players"]]


def verdict(table, user=None):
    return table_view(table, user and user.pk)["result"]["verdict"]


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
    phone = presence.Connection("phone", table.id, bob.pk)
    presence.connect(phone)
    assert refused(perform, table.id, ann.pk, "hand-over", {"seat": 1}) == ("still_here", 409)
    presence.disconnect(phone)
    assert not loading.load(table.id).seats[1].stand_in
    assert perform(table.id, ann.pk, "hand-over", {"seat": 1}).seats[1].stand_in
    assert Table.objects.get().due_at
    assert not presence.connect(phone._replace(id="again")).seats[1].stand_in
    assert Table.objects.get().due_at is None
    clocked = started_table([ann, bob])
    assert refused(perform, clocked.id, ann.pk, "hand-over", {"seat": 1}) == ("has_clock", 409)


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
