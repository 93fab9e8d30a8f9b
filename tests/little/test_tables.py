from datetime import timedelta

import pytest
from django.test import Client

from accounts import lifecycle
from accounts.models import User
from games import engine
from games.common.refusals import Refusal
from games.exports import files_of
from games.little import tables
from games.models import Seat, Table
from games.tables import clocks
from games.tables.commands import perform
from games.tables.setup.table_settings import TableSettings
from games.tables.state import loading
from games.tables.wire.presenting import table_view
from tests.factories import make_move, make_users, play_on, started_table, waiting_table

pytestmark = pytest.mark.django_db

LITTLE = {"private": True, "little_ones": True}


def faces(table):
    players = table_view(loading.load(table.id), None)["players"]
    return [player and player["face"] for player in players]


def pick(client, table, face):
    return client.post(f"/tables/{table.id}/pictures/", {"face": face})


def test_the_button_opens_one_private_game_of_pairs_however_often_it_is_pressed(client):
    first, second = (client.post("/little-ones/") for _ in range(2))
    table = loading.load(Table.objects.get().id)
    assert first.url == second.url == f"/tables/{table.id}/pictures/"
    assert (table.rules.variant.name, table.rules.book, table.pace) == ("go-fish", 2, "slow")
    assert table.private
    assert not table.rated
    assert table.settings.clock(3, rated=False) is None


def test_the_link_opens_in_pictures_until_that_browser_chooses_otherwise(client):
    pictures = client.post("/little-ones/").url
    link = pictures.removesuffix("pictures/")
    assert client.get(link).url == pictures
    page = client.post(link + "cards/", {"cards": "ordinary"}, follow=True)
    assert not page.redirect_chain[1:]
    assert b"/little" not in page.content
    assert Client().get(link).url == pictures
    client.post("/little-ones/")
    assert client.get(link).url == pictures


def test_pictures_at_an_ordinary_table_are_not_kept_for_the_next(client):
    table = waiting_table([*make_users("ann"), None])
    link = f"/tables/{table.id}/"
    assert client.post(link + "cards/", {"cards": "pictures"}).url == link + "pictures/"
    assert client.get(link).status_code == 200


def test_a_visitor_sits_down_with_a_free_face_or_not_at_all(client):
    (ann,) = make_users("ann")
    table = tables.sit_down(tables.open_table(ann).id, ann.pk, "cat")
    assert pick(client, table, "dragon").status_code == 400
    assert User.objects.count() == 1
    refused = pick(client, table, "cat")
    assert refused.status_code == 409
    assert "has that face" in refused.json()["detail"]
    assert faces(table) == ["cat", None, None]
    assert loading.load(table.id).free_seats == [1, 2]
    assert pick(client, table, "frog").status_code == 204
    assert faces(table) == ["cat", "frog", None]


def test_a_late_device_takes_a_bots_seat_and_its_face_leaves_with_it():
    ann, bob = make_users("ann", "bob")
    table = started_table([ann, "easy"], late_arrivals=True, **LITTLE)
    assert faces(tables.sit_down(table.id, bob.pk, "pig")) == [None, "pig"]
    assert faces(perform(table.id, bob.pk, "leave")) == [None, None]


def test_a_rematch_keeps_the_mode_and_the_faces():
    ann, bob = make_users("ann", "bob")
    table = started_table([ann, "easy", bob], **LITTLE)
    tables.sit_down(table.id, ann.pk, "cat")
    old = play_on(tables.sit_down(table.id, bob.pk, "dog"))
    for user in (bob, ann):
        old = perform(old.id, user.pk, "rematch")
    new = loading.load(old.rematch_id)
    assert new.settings.little_ones
    assert faces(new) == ["cat", None, "dog"]


@pytest.mark.parametrize("change", [{"variant": "authors"}, {"private": False}])
def test_only_private_go_fish_is_for_little_ones(change):
    assert not tables.SETTINGS.changed(**change).little_ones
    with pytest.raises(Refusal, match="private game of Go Fish"):
        TableSettings.checked(**{"variant": "go-fish", "seats": 3} | LITTLE | change)


def test_the_hosts_form_leaves_the_mode_alone(client):
    link = client.post("/little-ones/").url.removesuffix("pictures/")
    assert client.post(link + "settings/", {"seats": 2, "private": "on"}).status_code == 204
    assert Table.objects.values_list("seat_count", "little_ones").get() == (2, True)


@pytest.mark.parametrize(("settings", "seconds"), [({}, 4.5), (LITTLE, 10)])
def test_slow_bots_leave_a_child_time_to_fish(settings, seconds):
    table = started_table([*make_users("ann"), "easy"], pace="slow", **settings)
    theirs = {card[0] for card in table.state.hands[1]}
    asks = engine.legal_asks(engine.view_of(table.state, 0))
    table = make_move(table, next(ask for ask in asks if ask.wanted not in theirs))
    assert clocks.due_at(table) - table.moved_at == timedelta(seconds=seconds)


def test_a_face_is_exported_and_goes_with_its_account(django_capture_on_commit_callbacks):
    (ann,) = make_users("ann")
    play_on(tables.sit_down(started_table([ann, "easy"]).id, ann.pk, "panda"))
    assert "panda" in "".join(files_of(ann)["tables.ndjson"])
    with django_capture_on_commit_callbacks(execute=True):
        lifecycle.delete_account(ann)
    assert not Seat.objects.exclude(face="").exists()
