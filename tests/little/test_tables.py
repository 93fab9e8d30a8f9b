from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import translation

from accounts import lifecycle
from accounts.models import User
from games import engine
from games.common.refusals import Refusal
from games.exports import files_of
from games.little import tables
from games.models import Face, Result, Seat, Table
from games.replays.replays import export_game
from games.tables import clocks
from games.tables.commands import perform
from games.tables.presence import connections
from games.tables.setup.table_settings import TableSettings
from games.tables.state import loading
from games.tables.wire.presenting import table_view
from tests.factories import make_move, make_users, play_on, started_table, waiting_table

pytestmark = pytest.mark.django_db

LITTLE = {"private": True, "little_ones": True}


def make_guest(name):
    return User.objects.create_user(f"guest~{User.objects.count()}", nickname=name, is_guest=True)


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
    assert not Result.objects.exclude(face="").exists()


def names(players):
    return [player and player["name"] for player in players]


def test_a_face_is_the_seats_name_wherever_the_seat_is_shown(client, settings):
    (ann,), guest = make_users("ann"), make_guest("Merry Guppy")
    table = started_table([ann, guest, "easy"], **LITTLE)
    tables.sit_down(table.id, ann.pk, "bear")
    table = tables.sit_down(table.id, guest.pk, "cat")
    client.force_login(ann)

    def check(address, *expected):
        page = client.get(address).text
        assert "Merry Guppy" not in page
        assert [name for name in expected if name not in page] == [], address

    api = f"/api/v1/tables/{table.id}/"
    assert names(client.get(api).json()["players"]) == ["Bear", "Cat", "Gill"]
    assert names(client.get(api + "?language=fr").json()["players"]) == ["Ours", "Chat", "Gill"]
    check("/lobby/", "Bear", "Cat")
    check("/api/v1/tables/?mine=true", "Cat")
    check(reverse("table-people", args=[table.id]), "Cat")
    play_on(table)
    assert names(export_game(table.id)["players"]) == ["Bear", "Cat", "Gill"]
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "fr"
    with translation.override("fr"):  # It puts the thread's language back.
        check(f"/replays/{table.id}/", "Ours", "Chat")
        check(reverse("replays") + "?player=ann", "Ours", "Chat")


def test_every_face_is_named_by_its_label():
    (ann,) = make_users("ann")
    table = tables.open_table(ann)
    with translation.override("es"):
        for face in Face:
            view = table_view(tables.sit_down(table.id, ann.pk, face.value), None)
            assert view["players"][0]["name"] == str(face.label)


def test_a_face_hides_no_account_from_strangers_and_cannot_be_mistaken_for_a_name():
    (ann,), child, namesake = make_users("ann"), make_guest("Merry Guppy"), make_guest("cat")
    table = waiting_table([ann, namesake, child])
    tables.sit_down(table.id, ann.pk, "bear")
    view = table_view(tables.sit_down(table.id, child.pk, "cat"), None)
    assert names(view["players"]) == ["ann", "cat (2)", "Cat"]


@pytest.fixture
def family():
    """Cat and Frog have finished a game, and Cat has asked for another."""
    cat, frog = make_guest("Merry Guppy"), make_guest("Bright Seal")
    table = started_table([cat, frog, "easy"], late_arrivals=True, **LITTLE)
    tables.sit_down(table.id, cat.pk, "cat")
    old = perform(play_on(tables.sit_down(table.id, frog.pk, "frog")).id, cat.pk, "rematch")
    return cat, frog, old, loading.load(old.rematch_id)


def test_a_rematch_keeps_the_face_of_whoever_it_waits_for(family):
    cat, frog, _, new = family
    assert table_view(new, cat.pk)["reserved"][1] == {"name": "Frog", "face": "frog"}
    with pytest.raises(Refusal, match="has that face"):
        tables.sit_down(new.id, cat.pk, "frog")
    assert faces(perform(new.id, frog.pk, "join")) == ["cat", "frog", None]


def start_without_the_others(table, host):
    perform(table.id, host.pk, "fill", {"level": "easy"})
    return perform(table.id, host.pk, "start")


def tap_the_big_button(client, user, old):
    client.force_login(user)
    first, second = (client.post("/little-ones/", {"after": old.id}).url for _ in range(2))
    assert first == second
    return loading.load(first.split("/")[2])


@pytest.mark.parametrize("finished", [True, False])
def test_after_sitting_out_a_rematch_the_big_button_opens_a_new_game(client, family, finished):
    """Unfinished, it has been left by its only player."""
    cat, frog, old, new = family
    play_on(start_without_the_others(new, cat), moves=None if finished else 2)
    table = tap_the_big_button(client, frog, old)
    assert (table.status, table.host_id) == ("waiting", frog.pk)
    assert faces(table) == ["frog", None, None]


def test_the_big_button_finds_the_others_however_many_games_on_they_are(client, family):
    cat, frog, old, new = family
    third = perform(play_on(start_without_the_others(new, cat)).id, cat.pk, "rematch").rematch_id
    connections.visit(third, cat.pk)
    table = tap_the_big_button(client, frog, old)
    assert (table.id, table.seat_of(frog.pk).name) == (third, "Frog")


def test_the_big_button_leads_no_stranger_to_a_rematch_that_was_made_private(client):
    cat, frog, stranger = (make_guest(name) for name in ("Merry Guppy", "Bright Seal", "Passer"))
    old = play_on(started_table([cat, frog, "easy"], private=False))
    new_id = perform(old.id, cat.pk, "rematch").rematch_id
    perform(new_id, cat.pk, "settings", LITTLE | {"seats": 4})
    connections.visit(new_id, cat.pk)
    assert table_view(loading.load(old.id), stranger.pk)["rematch"] is None
    assert tap_the_big_button(client, stranger, old).id != new_id
    assert tap_the_big_button(client, frog, old).id == new_id
