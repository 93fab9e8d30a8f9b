"""Taking over a bot's seat, and arranging teams before the start."""

import re

import pytest
from django.contrib.staticfiles import finders

from games.bots import bot_rating
from games.common.refusals import Refusal
from games.models import Rating, RatingChange, Result
from games.tables import commands, inheriting
from games.tables.setup import taking_over
from games.tables.wire.presenting import table_view
from tests.factories import make_users, play_on, started_table, waiting_table

BOTS = ["easy"] * 5


def refusal(table, user, command="take-over", **fields):
    with pytest.raises(Refusal) as refused:
        commands.perform(table.id, user.pk, command, fields)
    return refused.value.code


def test_a_late_arrival_plays_on_from_a_bot_s_hand_on_the_side_with_nobody(ann, bob):
    table = started_table([ann, *BOTS], "russian-fish", late_arrivals=True, pace="instant")
    table = play_on(table, 10)
    assert "take-over" in table_view(table, bob.pk)["can"]
    table = commands.perform(table.id, bob.pk, "take-over")
    view = table_view(table, bob.pk)
    assert view["seat"] % 2 == 1
    assert tuple(view["hand"]) == table.state.hands[view["seat"]]
    assert (view["pace"], view["turn_seconds"]) == ("fast", 60)
    play_on(table)
    result = Result.objects.get(user=bob)
    assert (result.took_over, result.bot_level) == (True, "easy")


@pytest.mark.parametrize("settings", [{}, {"late_arrivals": True, "rated": True}])
def test_it_takes_a_friendly_table_whose_host_allows_it(ann, bob, settings):
    table = started_table([ann, "easy"], **settings)
    assert "take-over" not in table_view(table, bob.pk)["can"]
    assert refusal(table, bob) == "no_late_arrivals"


def test_nobody_sees_a_second_hand_or_takes_a_person_s(ann, bob):
    cat, dev, eve = make_users("cat", "dev", "eve")
    table = started_table([ann, bob, *BOTS[:4]], "russian-fish", late_arrivals=True)
    assert refusal(table, ann) == "already_started"
    commands.perform(table.id, bob.pk, "leave")
    assert refusal(table, bob) == "resigned"
    assert refusal(table, cat, seat=0) == refusal(table, cat, seat=1) == "seat_taken"
    commands.perform(table.id, cat.pk, "take-over", {"seat": 2})
    assert refusal(table, dev, seat=2) == "seat_taken"
    assert commands.perform(table.id, cat.pk, "leave").seats[2].level == "easy"
    assert refusal(table, cat, seat=3) == "had_a_seat"
    inheriting.inherit(cat.pk, eve.pk)
    assert refusal(table, eve) == "had_a_seat"


def test_an_organiser_seats_a_latecomer_in_a_rated_game_who_alone_is_not_rated(ann, bob):
    table = started_table([ann, "easy"], rated=True)
    play_on(taking_over.seat_latecomer(table.id, bob.pk))
    assert [change.rating.user for change in RatingChange.objects.all()] == [ann]


def test_balancing_evens_the_teams_and_shuffling_loses_nobody(db):
    people = make_users(*"abcdef")
    for user, value in zip(people, (1900, 1100, 1700, 1300, 1500, 1500), strict=True):
        Rating.objects.create(user=user, variant="russian-fish", pool="people", value=value)
    table = waiting_table(people, "russian-fish")
    table = commands.perform(table.id, people[0].pk, "balance")
    assert [sum(s.rating.value for s in table.seats[side::2]) for side in (0, 1)] == [4500, 4500]
    assert commands.perform(table.id, people[0].pk, "balance").seq == table.seq
    orders = set()
    for _ in range(6):
        table = commands.perform(table.id, people[0].pk, "shuffle")
        orders.add(tuple(seat.user_id for seat in table.seats))
    assert len(orders) > 1
    assert {frozenset(order) for order in orders} == {frozenset(user.pk for user in people)}


def test_a_visitor_types_a_name_and_takes_the_seat_that_they_chose(ann, client):
    table = started_table([ann, "easy", "easy"], late_arrivals=True)
    assert client.post(f"/tables/{table.id}/", {"name": "Gran", "seat": "x"}).status_code == 400
    page = client.post(f"/tables/{table.id}/", {"name": "Gran", "seat": 2}, follow=True)
    view = page.context["view"]
    assert (view["seat"], view["players"][2]["name"]) == (2, "Gran")


def test_the_waiting_room_has_ratings_and_its_link_a_preview_that_names_nobody(ann, bob, client):
    Rating.objects.create(user=ann, variant="go-fish", pool="bots", value=1610.4)
    table = waiting_table([ann, bob, "medium", None], rated=True)
    page = client.get(f"/tables/{table.id}/")
    ratings = [each and each["value"] for each in page.context["view"]["ratings"]]
    assert ratings == [1610, None, round(bot_rating("go-fish", "medium")), None]
    tags = dict(re.findall(r'<meta property="og:(\w+)" content="(.*?)">', page.text))
    assert tags["title"] == "Come and play Go Fish"
    assert tags["description"].startswith("A table for 4 players. It is rated")
    assert tags["url"] == f"http://testserver/tables/{table.id}/"
    assert finders.find(tags["image"].removeprefix("http://testserver/static/"))
