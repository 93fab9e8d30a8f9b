"""Downloading everything, deleting the account, and guests who never came back."""

import io
import json
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core import serializers
from django.test import Client
from django.utils import timezone

from accounts.guests import delete_stale_guests
from accounts.models import User
from accounts.tokens import create_token
from games.engine import replay_from_json
from games.tables.state import loading
from tests.accounts.helpers import PASSWORD, become_guest, make_account, sign_up, streamed, who
from tests.api.helpers import abandoned_game
from tests.factories import finished_table, play_on, started_table, waiting_table

pytestmark = pytest.mark.django_db


def exported(client):
    archive = ZipFile(io.BytesIO(streamed(client.get("/accounts/export/"))))
    return {name: archive.read(name).decode() for name in archive.namelist()}


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


def test_the_download_has_everything_of_yours_and_no_secret(client, ann):
    bob = make_account("bob", email="bob@example.com")
    token = create_token(ann, "my bot")
    finished = finished_table([ann, bob], rated=True, private=True)
    playing = started_table([ann, bob])
    abandoned_game([bob, "easy"])

    files = exported(client)
    account = json.loads(files["account.json"])
    assert (account["email"], account["tokens"][0]["name"]) == ("ann@example.com", "my bot")
    (game,) = rows(files["games.ndjson"])
    assert replay_from_json(game).final_state() == finished.state
    assert [row["table"] for row in rows(files["tables.ndjson"])] == [finished.id, playing.id]
    (rating,), (change,) = rows(files["ratings.ndjson"]), rows(files["rating-changes.ndjson"])
    assert (change["before"], change["after"]) == (1500, rating["value"])
    for secret in (token, ann.tokens.get().digest, ann.password, bob.email):
        assert secret not in "".join(files.values())


def test_downloads_are_limited_and_say_when_to_retry(client, ann):
    *allowed, refused = [client.get("/accounts/export/") for _ in range(11)]
    assert {response.status_code for response in allowed} == {200}
    assert (refused.status_code, int(refused["Retry-After"]) > 3000) == (429, True)


def test_a_guest_who_signs_up_still_has_their_games(client):
    table = abandoned_game([become_guest(client, "Jo"), "easy"])
    sign_up(client, "joanna")
    (game,) = client.get("/api/v1/games/?player=joanna").json()["results"]
    assert (game["id"], game["players"][0]["name"]) == (table.id, "joanna")


def test_deleting_takes_the_password(client, ann):
    assert "not your password" in client.post("/accounts/delete/", {"password": "wrong"}).text
    assert who(client) == ann


def test_deleting_erases_the_person_and_leaves_other_people_s_games_whole(
    client, django_capture_on_commit_callbacks
):
    sign_up(client, "zebedee", email="zebedee@example.com")
    leaver, bob = who(client), make_account("bob")
    create_token(leaver, "zebedee's bot")
    finished = finished_table([leaver, bob], rated=True)
    playing = play_on(started_table([leaver, bob]), 2)
    ratings = list(bob.ratings.values())
    client.get(f"/api/v1/tables/{finished.id}/")

    with django_capture_on_commit_callbacks(execute=True):
        client.post("/accounts/delete/", {"password": PASSWORD})

    assert not who(client).is_authenticated
    for model in apps.get_models():
        assert "zebedee" not in serializers.serialize("json", model.objects.all())
    game = client.get(f"/api/v1/games/{finished.id}/").json()
    assert [player["name"] for player in game["players"]] == ["Deleted player", "bob"]
    assert replay_from_json(game).final_state() == finished.state
    assert list(bob.ratings.values()) == ratings
    assert loading.load(playing.id).seats[0].resigned
    assert sign_up(client, "zebedee").status_code == 302


@pytest.mark.django_db(transaction=True)
def test_a_finished_table_forgets_a_deleted_name_at_once(client, ann):
    table = f"/api/v1/tables/{abandoned_game([ann, 'easy']).id}/"
    assert client.get(table).json()["players"][0]["name"] == "ann"
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert client.get(table).json()["players"][0]["name"] == "Deleted player"


def test_a_guest_can_delete_themselves(client):
    guest = become_guest(client, "Jo")
    client.post("/accounts/delete/")
    guest.refresh_from_db()
    assert (guest.is_deleted, guest.nickname) == (True, "")


def test_only_guests_who_never_played_and_no_longer_come_are_cleared_away():
    idle, played, seated = (become_guest(Client(), name) for name in ("Idle", "Played", "Seated"))
    abandoned_game([played, "easy"])
    waiting_table([seated, None])
    account = make_account()
    Session.objects.update(expire_date=timezone.now())
    regular = become_guest(Client(), "Regular")
    User.objects.update(date_joined=timezone.now() - timedelta(days=400))
    new = become_guest(Client(), "New")

    assert delete_stale_guests() == 1
    assert set(User.objects.all()) == {played, seated, account, regular, new}
    assert idle not in User.objects.all()
