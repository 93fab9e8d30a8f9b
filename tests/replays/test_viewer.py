import pytest

from accounts.models import User
from games.coaching import knowledge, reviews, views
from games.common import analysis
from games.common.refusals import Refusal
from games.models import Review, Table
from tests.factories import play_on, started_table, waiting_table
from tests.replays.helpers import short_game

PAGES = ["", "download/", "review/", "knowledge/?move=0&seat=1"]


def test_nothing_can_be_had_for_a_game_in_play(client, people, jobs):
    ann, ben, _ = people
    playing, waiting = play_on(started_table([ann, ben]), 3), waiting_table([ann, None])
    for user in (None, ann):
        if user:
            client.force_login(user)
        for table_id in (playing.id, waiting.id, "nosuchgame00", "%00"):
            assert [client.get(f"/replays/{table_id}/{p}").status_code for p in PAGES] == [404] * 4
            assert (
                client.post(f"/replays/{table_id}/play/", {"move": 0, "seat": 1}).status_code == 404
            )
        assert playing.id not in client.get("/replays/").text
    assert reviews.review_pending(5) == 0
    assert (jobs, Review.objects.count(), Table.objects.count()) == ([], 0, 2)


def test_a_private_game_opens_by_its_link(client, people):
    game = short_game(people[:2], private=True)
    assert [client.get(f"/replays/{game.pk}/{page}").status_code for page in PAGES] == [200] * 4
    assert "noindex" in client.get(f"/replays/{game.pk}/").text
    assert game.pk not in client.get("/replays/").text


def test_frames_say_who_saw_each_draw(client, people):
    game = short_game(people, moves=12)
    frames = client.get(f"/replays/{game.pk}/").context["data"]["frames"]
    assert len(frames) == 13
    draws = [e for frame in frames for e in frame["events"] if e["public"]["type"] == "drew"]
    secret = [draw for draw in draws if not draw["public"]["lucky"]]
    assert secret
    for draw in secret:
        assert draw["public"]["cards"] is None
        assert draw["whole"]["cards"]
        assert draw["seen_by"] == [draw["public"]["seat"]]


def test_a_name_stays_text(client, people):
    guest = User.objects.create_user("guest-1", nickname="</script><i>", is_guest=True)
    game = short_game([guest, "easy"])
    for page in ("/replays/", f"/replays/{game.pk}/"):
        text = client.get(page).text
        assert "&lt;/script&gt;&lt;i&gt;" in text
        assert "<i>" not in text


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ("", "invalid"),
        ("move=-1", "invalid"),
        ("move=²", "invalid"),
        ("move=7", "no_such_move"),
        ("move=1&seat=2", "no_such_seat"),
        ("move=1&subject=KH&holder=0", "not_in_deck"),
        ("move=1&subject=K&holder=9", "no_such_seat"),
        ("move=1&subject=K", "invalid"),
    ],
)
def test_a_question_that_makes_no_sense_is_refused_without_work(client, people, jobs, query, code):
    response = client.get(f"/replays/{short_game(people[:2]).pk}/knowledge/?{query}")
    assert (response.status_code, response.json()["code"], jobs) == (400, code, [])


def test_visitors_cannot_queue_work_without_bound(client, people, jobs, monkeypatch):
    url = f"/replays/{short_game(people[:2]).pk}/knowledge/?move=1"
    monkeypatch.setattr(knowledge, "_replay_visitors", places := analysis.Semaphore(1))
    with places.take():
        busy = client.get(url)
        with pytest.raises(Refusal), places.take():
            pass
    assert (busy.status_code, busy.json()["code"], jobs) == (202, "busy", [])
    assert "max-age" not in busy.get("Cache-Control", "")
    assert "max-age" in client.get(url)["Cache-Control"]

    monkeypatch.setattr(views, "QUESTIONS", views.RateLimit("few", uses=1, seconds=60))
    assert client.get(url).status_code == 200
    refused = client.get(url)
    assert refused.status_code == 429
    assert int(refused["Retry-After"]) > 0
