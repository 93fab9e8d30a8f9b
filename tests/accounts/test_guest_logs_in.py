"""A guest who logs in to an account takes their seats, hosting and games along."""

import pytest
from django.core.management import call_command

from games.models import Figures, Rating, Result, Seat, Table
from games.tables import commands, permissions
from games.tables.state import loading
from tests.accounts.helpers import become_guest, log_in, make_account
from tests.factories import finished_table, make_users, play_on, started_table, waiting_table

pytestmark = pytest.mark.django_db


@pytest.fixture
def guest(client):
    return become_guest(client, "Jo")


@pytest.fixture
def ann():
    return make_account("ann")


@pytest.fixture
def bob():
    return make_users("bob")[0]


@pytest.fixture
def logs_in(client, django_capture_on_commit_callbacks):
    def go(*password):
        with django_capture_on_commit_callbacks(execute=True):
            log_in(client, "ann", *password)

    return go


def names_at(table):
    return [seat and seat.name for seat in loading.load(table.id).seats]


def test_seats_and_hosting_follow(guest, ann, bob, logs_in):
    waiting = waiting_table([guest, bob])
    playing = play_on(started_table([bob, guest]), moves=3)
    logs_in("wrong")
    assert names_at(waiting) == ["Jo", "bob"]
    logs_in()
    assert (names_at(waiting), names_at(playing)) == (["ann", "bob"], ["bob", "ann"])
    assert loading.load(waiting.id).host_id == ann.pk
    table = loading.load(waiting.id)
    assert "start" in permissions.open_commands(table, table.seat_of(ann.pk))
    carried_on = loading.load(playing.id)
    assert carried_on.state == playing.state
    assert not play_on(carried_on).rated
    assert ann.results.count() == 1


def test_finished_games_follow_and_no_result_or_rating_changes(guest, ann, bob, logs_in, client):
    finished_table([ann, bob], rated=True)
    game = finished_table([guest, bob], private=True)
    Figures.objects.create(
        game_id=game.id,
        seat=0,
        user=guest,
        variant="go-fish",
        finished_at=game.active_at,
        **dict.fromkeys(["asks", "hits", "expected_hits", "sure_offered", "sure_taken"], 1),
    )

    def stored():
        results = Result.objects.order_by("pk").values_list("score", "outcome", "leaver")
        return list(results), list(Rating.objects.order_by("pk").values())

    before = stored()
    assert len(before[1]) == 2
    logs_in()
    assert stored() == before
    call_command("rebuild_ratings", check=True)
    assert game.id in client.get("/replays/?player=ann").text
    assert names_at(game) == ["ann", "bob"]
    assert not any(model.objects.filter(user=guest) for model in (Seat, Result, Figures))
    assert not Table.objects.filter(host=guest)


def test_where_both_sit_the_account_never_holds_two_seats(guest, ann, bob, logs_in):
    waiting = waiting_table([guest, bob, ann])
    playing = started_table([guest, ann])
    finished = finished_table([guest, ann])
    logs_in()
    assert names_at(waiting) == [None, "bob", "ann"]
    assert loading.load(waiting.id).host_id == ann.pk
    assert names_at(playing) == names_at(finished) == ["Jo", "ann"]
    assert loading.load(playing.id).playing
    assert (guest.results.count(), ann.results.count()) == (1, 1)


def test_an_account_that_the_host_removed_does_not_come_back_this_way(guest, ann, bob, logs_in):
    table = waiting_table([bob, ann, guest])
    commands.perform(table.id, bob.pk, "remove", {"seat": 1})
    logs_in()
    assert names_at(table) == ["bob", None, None]
