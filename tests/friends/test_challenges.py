"""Challenges, through their pages. Time passes by making the rows older."""

from datetime import timedelta

import pytest
from django.db.models import F

from accounts import lifecycle
from games.engine import VARIANTS
from games.friends import banners, challenges
from games.models import Challenge, Status, Table
from games.tables import commands
from games.tables.presence import connections
from games.tables.state import loading
from tests.accounts.helpers import client_of
from tests.factories import make_users

pytestmark = pytest.mark.django_db


def send(challenger, opponent, **fields):
    address = f"/players/{opponent.username}/challenge/"
    return client_of(challenger).post(address, {"variant": "go-fish"} | fields).status_code


def answer(user, how):
    return client_of(user).post(f"/challenges/{Challenge.objects.latest('pk').pk}/{how}/")


def accepted(challenger, opponent, **fields):
    send(challenger, opponent, **fields)
    return answer(opponent, "accept").url.split("/")[2]


def said_to(user):
    return [banner.text for _, banner in banners.banners_for([user.pk])]


def let_pass(**time):
    passed = timedelta(**time)
    Challenge.objects.update(made_at=F("made_at") - passed, until=F("until") - passed)
    challenges.settle()


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_game_starts_only_with_both_there_and_on_opposite_sides(ann, bob, variant):
    table_id = accepted(ann, bob, variant=variant, rated="on")
    table = connections.visit(table_id, bob.pk)
    assert table.status == Status.WAITING
    start = client_of(bob).post(
        f"/api/v1/tables/{table_id}/start/", content_type="application/json"
    )
    assert start.status_code == 403
    assert [banner.table for _, banner in banners.banners_for([ann.pk])] == [table_id]

    table = connections.visit(table_id, ann.pk)
    assert (table.status, table.rated, table.settings.private) == (Status.PLAYING, True, True)
    assert {table.rules.side(each.number) for each in table.people} == {0, 1}
    assert said_to(ann) == said_to(bob) == []
    answer(bob, "decline")
    let_pass(minutes=3)
    assert loading.read(table_id).playing


def test_pressing_twice_makes_one_challenge_and_one_table(ann, bob):
    assert [send(ann, bob), send(ann, bob)] == [302, 302]
    assert said_to(bob) == ["ann challenges you to a friendly game of Go Fish."]
    assert [send(bob, ann), send(ann, bob, variant="authors")] == [409, 409]
    assert answer(ann, "accept").status_code == 404
    assert answer(bob, "accept").url == answer(bob, "accept").url
    assert (Challenge.objects.count(), Table.objects.count()) == (1, 1)


def test_declining_is_told_and_earns_some_peace(ann, bob):
    send(ann, bob)
    answer(bob, "decline")
    assert (said_to(ann), said_to(bob)) == (["bob could not take up your challenge."], [])
    assert answer(bob, "accept").status_code == 409
    assert send(ann, bob) == 429
    let_pass(minutes=10)
    assert send(ann, bob) == 302


def test_a_challenge_expires_and_is_later_forgotten(ann, bob):
    send(ann, bob)
    let_pass(minutes=5)
    assert (said_to(ann), said_to(bob)) == (["bob did not answer your challenge."], [])
    assert answer(bob, "accept").status_code == 409
    let_pass(days=1)
    challenges.clean_up()
    assert not Challenge.objects.exists()


@pytest.mark.parametrize("how", ["never comes", "leaves", "says no", "is banned"])
def test_the_table_is_called_off_without_one_of_them(
    ann, bob, how, django_capture_on_commit_callbacks
):
    table_id = accepted(ann, bob, rated="on")
    connections.visit(table_id, bob.pk)
    with django_capture_on_commit_callbacks(execute=True):
        {
            "never comes": lambda: let_pass(minutes=2),
            "leaves": lambda: commands.perform(table_id, ann.pk, "leave"),
            "says no": lambda: answer(ann, "decline"),
            "is banned": lambda: lifecycle.ban(ann),
        }[how]()
    challenges.settle()
    table = loading.read(table_id)
    assert (table.status, table.state) == (Status.ABANDONED, None)
    assert said_to(bob) == ["Your game with ann is off. It costs nobody anything."]


def test_nobody_can_flood_one_player_or_many(ann, bob):
    for _ in range(challenges.MAX_AN_HOUR_TO_ONE):
        assert send(ann, bob) == 302
        answer(ann, "decline")
    assert send(ann, bob) == 429

    others = make_users(*(f"p{number}" for number in range(challenges.MAX_OPEN + 1)))
    assert [send(ann, other) for other in others] == [302] * challenges.MAX_OPEN + [409]
    assert len(said_to(ann)) == challenges.MAX_OPEN
    for _ in range(4):
        let_pass(minutes=6)
        for other in others[1:]:
            challenges.make(ann, other, "go-fish")
    let_pass(minutes=6)
    assert (Challenge.objects.count(), send(ann, others[0])) == (challenges.MAX_AN_HOUR, 429)


def test_bad_challenges_are_refused(ann, bob):
    assert [send(ann, ann), send(ann, bob, variant="snap\0")] == [403, 400]
    lifecycle.mark_as_bot(bob)
    assert [send(ann, bob), send(bob, ann)] == [403, 403]
    assert client_of(ann).post(f"/challenges/{10**30}/accept/").status_code == 404
    assert not Challenge.objects.exists()
