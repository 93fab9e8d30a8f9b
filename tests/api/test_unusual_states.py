"""The API in states that few games reach. `conformance.py` holds each answer to the schema."""

import json

import pytest
from django.test import Client
from django.utils import timezone

from accounts import lifecycle
from games.clubs import clubs
from games.engine import VARIANTS
from games.models import Cause, Game, Table
from games.ratings.recount import set_voided
from games.tables import cleanup, commands
from games.tables.outcome import ending
from tests.accounts.helpers import become_guest, streamed
from tests.api.conformance import JSON, departures
from tests.api.helpers import Api, abandoned_game
from tests.clubs.helpers import enter, make_club, make_night
from tests.factories import finished_table, make_users, play_on, started_table, waiting_table
from tests.harness.clients import Http

pytestmark = pytest.mark.django_db


def read_everything(viewers, names=()):
    """Every list, table, game and player, by each viewer. Returns the statuses that it met."""
    paths = ["variants/", "online/", "queue/", "tables/", "tables/?mine=true", "games/"]
    paths += [f"tables/{pk}/" for pk in Table.objects.values_list("pk", flat=True)]
    for pk in Game.objects.values_list("pk", flat=True):
        paths += [f"games/{pk}/", f"games/{pk}/review/"]
    paths += [f"leaderboards/{v}/?pool={pool}" for v in VARIANTS for pool in ("people", "bots")]
    paths += [f"players/{name}/{more}" for name in names for more in ("", "games/")]
    return read(viewers, paths)


def read(viewers, paths):
    statuses = set()
    for api in map(Api, viewers):
        for path in paths:
            response = api.get(path)
            if response.streaming:
                streamed(response)
            statuses.add(response.status_code)
    return statuses


def test_an_empty_site(ann):
    assert read_everything([None, ann], ["ann", "nobody"]) == {200, 401, 404}


def test_games_that_ended_oddly(ann, bob):
    guest = become_guest(Client(), "Jo")
    set_voided([Game.objects.get(pk=finished_table([ann, bob], rated=True).id)], True)
    abandoned_game([guest, "easy"], private=True)
    abandoned_game([ann, *["easy"] * 5], "canadian-fish", rated=True)
    commands.perform(started_table([ann, "easy"]).id, ann.pk, "leave")  # Before any move.
    commands.perform(waiting_table([ann, None]).id, ann.pk, "leave")
    won = commands.perform(started_table([ann, bob], rated=True).id, bob.pk, "leave")
    commands.perform(won.id, ann.pk, "take-win")
    commands.perform(won.id, ann.pk, "rematch")
    late = started_table([ann, "easy", "easy"], late_arrivals=True)
    play_on(commands.perform(late.id, guest.pk, "take-over", {"seat": 1}))
    ending.close_table(play_on(started_table([ann, bob], rated=True), 3).id)
    ending.close_table(waiting_table([ann, None]).id)
    started_table([ann, bob], rated=True)
    started_table([ann, "easy"], rated=True)
    started_table([guest, ann, *["easy"] * 4], "literature")
    long_ago = timezone.now() - 2 * cleanup.IDLE_LIMIT
    Table.objects.update(active_at=long_ago, moved_at=long_ago)
    cleanup.expire_idle_tables()
    assert set(Game.objects.values_list("cause", flat=True)) == {"", *Cause.values}
    assert read_everything([None, ann, guest], ["ann", "bob"]) == {200, 401}


@pytest.mark.parametrize("close", [lifecycle.ban, lifecycle.delete_account])
def test_players_who_have_gone(ann, bob, close, django_capture_on_commit_callbacks):
    finished_table([ann, bob], rated=True)
    for players in ([ann, bob], [bob, ann, "easy"], [bob, "easy"]):
        play_on(started_table(players), 2)
        waiting_table([*players, None])
    with django_capture_on_commit_callbacks(execute=True):
        close(bob)
    lifecycle.mark_as_bot(ann)
    assert read_everything([None, ann], ["ann", "bob"]) == {200, 401, 404}


@pytest.mark.parametrize("kind", ["mixer", "swiss", "round-robin"])
def test_a_club_whose_people_go_in_mid_round(kind, django_capture_on_commit_callbacks):
    empty = clubs.found(*make_users("founder"), "Empty")
    boss, people = make_club(5)
    enter(boss, *zip(people[:2], (9, 4), strict=True))
    night, api = make_night(boss, people, format=kind), Api(boss.me.user)
    paths = [f"clubs/{boss.club.pk}/{more}" for more in ("", "ladder/", "results.csv")]
    paths += [f"events/{night.pk}/"]
    assert read([empty.me.user], [f"clubs/{empty.club.pk}/{m}" for m in ("", "ladder/")]) == {200}
    assert api.post(f"events/{night.pk}/rounds/", {}).status_code == 201
    assert read([boss.me.user], paths) == {200}
    with django_capture_on_commit_callbacks(execute=True):
        lifecycle.delete_account(people[1].me.user)
        lifecycle.ban(people[2].me.user)
        Api(people[3].me.user).post(f"events/{night.pk}/leave/")
    assert read([None, boss.me.user, people[3].me.user], paths) == {200, 404}
    assert read_everything([boss.me.user]) == {200}


@pytest.mark.parametrize(
    ("status", "content_type", "body", "complaint"),
    [
        (418, JSON, {}, "status is not declared"),
        (200, "text/html", {}, "'text/html' is not declared"),
        (401, JSON, {"code": "a"}, '"detail" is a required property'),
        (401, JSON, {"code": None, "detail": "a"}, 'null is not of type "string"'),
        (401, JSON, {"code": "a", "detail": "b", "more": 1}, "'more' was unexpected"),
    ],
)
def test_the_check_finds_what_is_outside_the_schema(status, content_type, body, complaint):
    (found,) = departures("GET", "/api/v1/online/", status, content_type, json.dumps(body))
    assert complaint in found


def test_the_check_hears_every_kind_of_client(server, ann, monkeypatch, departures_from_the_schema):
    monkeypatch.setattr("tests.api.conformance.departures", lambda *answer: [len(answer[-1]) > 0])
    abandoned_game([ann, "easy"])
    path = "/api/v1/players/ann/games/"
    Client().get("/api/v1/online/")
    streamed(Client().get(path))
    Http(server).get(path)
    list(Http(server).get(path, stream=True).iter_lines())
    assert [each.endswith("200: True") for each in departures_from_the_schema] == [True] * 4
    departures_from_the_schema.clear()
