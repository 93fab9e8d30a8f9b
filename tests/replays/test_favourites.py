import json

import pytest

from accounts import signals
from accounts.models import User
from games.common.refusals import Refusal
from games.engine import replay_to_json
from games.models import Favourite, Game, Recording
from games.recordings import importing
from games.replays import archive, favourites, receivers, recorded, replays
from tests.replays.helpers import short_game
from tests.replays.test_archive import listed_game


def kept(user):
    return [game.pk for game in favourites.games_of(favourites.kept_by(user))]


def test_keeping_and_dropping_leads_back_to_the_same_place(client, people):
    game = listed_game(people[:2])
    url = f"/replays/{game.pk}/favourite/?move=3"
    assert client.post(url).url == f"/replays/{game.pk}/?move=3"  # A visitor becomes a guest.
    client.post(url)
    assert client.get("/replays/favourites/").text.count('class="game-row"') == 1
    assert kept(people[0]) == []
    client.post(url, {"do": "drop"})
    assert "No favourites yet" in client.get("/replays/favourites/").text


def test_a_favourite_never_opens_what_has_been_closed(client, people):
    ann, ben, cy = people
    by_link, at_a_club = short_game([ann, ben], private=True), listed_game([ann, ben])
    sheet = replay_to_json(replays.record_of(by_link.pk).replay)
    recording = importing.store(ann, importing.read_game(sheet))
    Recording.objects.update(shared=True)
    ids = [by_link.pk, at_a_club.pk, recording.pk]
    for user in (ann, cy):
        for each in reversed(ids):
            favourites.keep(user, recorded.game_for(each, user))
    assert kept(cy) == ids

    Game.objects.update(private=True)
    Recording.objects.update(shared=False)
    assert (kept(ann), kept(cy)) == (ids, [by_link.pk])
    rows = map(json.loads, receivers.files_of(cy)["favourites.ndjson"])
    assert [row.get("game") or row.get("recording") for row in rows] == [by_link.pk, None, None]
    client.force_login(cy)
    assert client.post(f"/replays/{recording.pk}/favourite/").status_code == 404


def test_they_follow_a_guest_end_with_the_account_and_have_a_limit(people, monkeypatch):
    ann = people[0]
    guest = User.objects.create(username="guest-1", is_guest=True)
    both, guests, extra = (archive.finished_game(listed_game(people[1:]).pk) for _ in range(3))
    for user, game in ((ann, both), (guest, both), (guest, guests)):
        favourites.keep(user, game)
    signals.guest_logged_in.send(sender=None, guest_id=guest.pk, user_id=ann.pk)
    monkeypatch.setattr(favourites, "MOST", 2)
    with pytest.raises(Refusal, match="Remove one first"):
        favourites.keep(ann, extra)
    assert (kept(ann), kept(guest)) == ([guests.pk, both.pk], [])
    signals.account_deleted.send(sender=None, user_id=ann.pk)
    assert not Favourite.objects.exists()
