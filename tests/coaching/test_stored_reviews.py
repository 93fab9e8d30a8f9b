import json
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from importlib import import_module
from unittest.mock import Mock

import pytest
from django.core import serializers
from django.core.management import call_command
from django.db import connection
from django.utils import timezone
from pebble import ProcessExpired

from games import review
from games.coaching import reviews, sentences
from games.common import analysis
from games.common.refusals import Refusal
from games.models import Action, Figures, Game, Review
from games.ratings import players
from tests.factories import finished_table
from tests.replays.helpers import short_game

compressing = import_module("games.migrations.0020_reviews_compressed")


def end_every_lease():
    Review.objects.update(claimed_until=timezone.now() - timedelta(seconds=1))


def test_a_review_is_made_once_and_follows_a_change_of_name(people, jobs):
    ann = people[0]
    table = finished_table([ann, "easy"])
    first = reviews.review_of(table.id)
    assert len(first["moves"]) == table.moves
    assert any("ann" in remark["text"] for move in first["moves"] for remark in move["remarks"])
    jobs.clear()

    ann.is_deleted = True
    ann.save()
    second = reviews.review_of(table.id)
    assert (jobs, reviews.review_pending(5)) == ([], 0)
    assert not re.search(r"\bann\b", str([second, Review.objects.get().data]))


def test_figures_come_to_exist_with_nobody_asking(people):
    ann, ben, _ = people
    games = [short_game([ann, ben, "easy"], moves=15, seed=seed) for seed in (1, 2, 3)]
    assert [reviews.review_pending(2) for _ in range(3)] == [2, 1, 0]
    assert Figures.objects.count() == 6
    figures, player = ann.figures.get(game=games[0]), reviews.review_of(games[0].pk)["players"][0]
    assert figures.finished_at == games[0].finished_at
    assert figures.asks > 0
    for name in (
        "asks",
        "hits",
        "expected_hits",
        "likely_hits",
        "sure_offered",
        "sure_taken",
        "accuracy",
    ):
        assert getattr(figures, name) == player[name]


def test_moves_made_by_the_clock_stay_out_of_the_figures(people):
    game = short_game(people[:2], moves=10)
    own = Action.objects.filter(table=game.pk, data__seat=0).order_by("seq")
    Action.objects.filter(pk=own[0].pk).update(made_by="timeout")
    assert reviews.review_of(game.pk)["moves"][0]["by"] == "timeout"
    assert people[0].figures.get().asks == own.count() - 1


def test_an_assisted_game_has_a_review_but_no_figures(people):
    game = short_game([people[0], "easy"], practice=True)
    assert reviews.review_pending(5) == 0
    assert len(reviews.review_of(game.pk)["moves"]) == 6
    assert not Figures.objects.exists()


def test_a_new_version_replaces_old_reviews(people, monkeypatch):
    game = short_game(people[:2])
    reviews.review_pending(1)
    count = Figures.objects.count()
    monkeypatch.setattr(review, "VERSION", review.VERSION + 1)
    assert reviews.review_pending(5) == 1
    assert Review.objects.get(game=game).version == review.VERSION
    assert Figures.objects.count() == count


def test_a_released_review_and_its_figures_stay_until_they_are_replaced(people, monkeypatch):
    ann = people[0]
    game = finished_table([ann, "easy"])
    now = reviews.review_of(game.id)["players"][0]
    old = {"version": 1, "moves": [{"remarks": [{"text": "Lucky."}]}], "players": []}
    Review.objects.update(version=1, data=old)
    Game.objects.update(review_version=1)
    Figures.objects.update(accuracy=None, likely_hits=None)

    with monkeypatch.context() as patch:
        patch.setattr(reviews, "_compute", lambda game_id: 1 / 0)
        assert reviews.review_pending(5) == 0
    assert Review.objects.get().data == old
    figures = players.figures_of(ann)
    assert (figures.hits, figures.accuracy) == (now["hits"], None)
    assert figures.likely_hits == now["expected_hits"]

    end_every_lease()
    assert reviews.review_pending(5) == 1
    assert reviews.review_of(game.id)["players"][0] == now
    assert players.figures_of(ann).accuracy == now["accuracy"] > 0


def test_an_old_review_is_served_for_as_long_as_it_cannot_be_made_again(people, monkeypatch):
    game = short_game(people[:2])
    move = {"chance": 0.2, "remarks": [{"text": "{0} was lucky, at 20%."}]}
    old = {"version": 1, "moves": [move], "players": [{"seat": 0, "expected_hits": 0.2}]}
    old = compressing.with_every_field(old)
    Review.objects.create(game=game, version=1, data=old)
    monkeypatch.setattr(reviews, "_compute", lambda game_id: 1 / 0)
    for _ in range(reviews.MAX_ATTEMPTS + 1):  # The last finds it resting.
        Review.objects.filter(attempts__lt=reviews.MAX_ATTEMPTS).update(claimed_until=None)
        served = sentences.review_in_parts(reviews.review_of(game.pk))
        [remark], [player] = served["moves"][0]["remarks"], served["players"]
        assert remark["text"] == f"{player['name']} was lucky, at 20%."
        assert remark["parts"] == [{"seat": 0}, {"text": " was lucky, at 20%."}]
        assert (served["win_chance"], player["accuracy"]) == (None, None)
    assert Review.objects.get().data == old


def test_an_old_sentence_that_has_gone_is_quoted_as_it_was_stored():
    remark = {"kind": "sure_card_left", "text": "{0} was sure.", "says": [{"code": "sure_cards"}]}
    old = {"version": 3, "win_chance": None, "moves": [{"remarks": [remark]}], "players": []}
    [served] = sentences.worded(old, ["Ann"])["moves"][0]["remarks"]
    assert (served["text"], served["theme"]) == ("Ann was sure.", "listening")


def test_a_review_is_stored_small_and_survives_dumpdata(people):
    reviews.review_of(finished_table([people[0], "easy"]).id)
    data = Review.objects.get().data
    with connection.cursor() as cursor:
        cursor.execute("SELECT length(data) FROM games_review")
        assert cursor.fetchone()[0] < len(json.dumps(data)) / 5
    (loaded,) = serializers.deserialize("json", serializers.serialize("json", Review.objects.all()))
    assert loaded.object.data == data


@pytest.mark.django_db(transaction=True)
def test_compressing_carries_on_after_it_is_cut_off_and_changes_no_answer(people, monkeypatch):
    games = sorted(short_game(people[:2]).pk for _ in range(4))
    answers = [reviews.review_of(game) for game in games[:3]]
    old = {"version": 1, "moves": [], "players": []}
    Review.objects.create(game_id=games[3], version=1, data=old)
    migrate = partial(call_command, "migrate", verbosity=0, backup=False)
    monkeypatch.setattr(compressing, "BATCH", 2)
    try:
        migrate("games", "0018")
        with monkeypatch.context() as patch, connection.cursor() as cursor:
            patch.setattr(compressing, "with_every_field", lambda stored: 1 / 0)
            with pytest.raises(ZeroDivisionError):
                migrate()
            cursor.execute("SELECT count(plain), count(data) FROM games_review")
            assert cursor.fetchone() == (2, 2)
    finally:
        migrate()
    monkeypatch.setattr(reviews, "_compute", lambda game_id: 1 / 0)
    assert [reviews.review_of(game) for game in games[:3]] == answers
    assert reviews.review_of(games[3])["win_chance"] is None


def test_a_review_in_hand_elsewhere_is_left_alone_until_its_lease_ends(people, jobs, monkeypatch):
    game = short_game(people[:2])
    lease = timezone.now() + reviews.LEASE / 2
    Review.objects.create(game=game, version=review.VERSION, attempts=1, claimed_until=lease)
    monkeypatch.setattr(reviews, "WAIT_SECONDS", 0)
    with pytest.raises(Refusal) as refused:
        reviews.review_of(game.pk)
    assert (refused.value.code, reviews.review_pending(5), jobs) == ("busy", 0, [])
    end_every_lease()
    assert reviews.review_pending(5) == 1


def test_a_game_that_cannot_be_reviewed_is_given_up(people, jobs, monkeypatch, caplog):
    game, other = short_game(people[:2]), short_game(people[:2], moves=2)
    judge_seat = review.judge_seat

    def fail_on_the_long_game(replay, *args):
        return judge_seat(replay, *args) if len(replay.actions) == 2 else 1 / 0

    monkeypatch.setattr(review, "judge_seat", fail_on_the_long_game)
    assert reviews.review_pending(5) == 1
    assert Review.objects.get(game=other).data
    for _ in range(reviews.MAX_ATTEMPTS - 1):
        end_every_lease()
        assert reviews.review_pending(5) == 0
    assert caplog.text.count("could not be reviewed") == reviews.MAX_ATTEMPTS
    jobs.clear()
    with pytest.raises(Refusal) as refused:
        reviews.review_of(game.pk)
    end_every_lease()
    assert (refused.value.code, reviews.review_pending(5), jobs) == ("review_failed", 0, [])

    monkeypatch.setattr(review, "judge_seat", judge_seat)
    assert len(reviews.review_of(game.pk)["moves"]) == Game.objects.get(pk=game.pk).moves


@pytest.mark.parametrize("kills", [1, reviews.MAX_ATTEMPTS])
def test_a_review_whose_worker_is_killed_gives_back_its_lease(people, jobs, monkeypatch, kills):
    game = short_game(people[:2])
    with monkeypatch.context() as patch:
        patch.setattr(analysis, "compute", Mock(side_effect=ProcessExpired("Killed", code=-9)))
        for _ in range(kills):
            with pytest.raises(Refusal, match="thinking about other games"):
                reviews.review_of(game.pk)
    if kills == reviews.MAX_ATTEMPTS:
        assert reviews.review_pending(5) == 0
        end_every_lease()
    assert reviews.review_pending(5) == 1


def test_a_server_that_is_stopping_leaves_the_work_for_the_next(people, monkeypatch, caplog):
    short_game(people[:2])
    stopped = ThreadPoolExecutor()
    stopped.shutdown()
    with monkeypatch.context() as patch:
        patch.setattr(analysis, "submit", stopped.submit)
        assert reviews.review_pending(5) == 0
    assert (caplog.text, Review.objects.get().attempts) == ("", 0)
    assert reviews.review_pending(5) == 1


def test_a_server_that_is_killed_uses_up_no_attempt(people, monkeypatch):
    short_game(people[:2])

    def die(*args):
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(analysis, "submit", die)
        for _ in range(reviews.MAX_ATTEMPTS + 1):
            with pytest.raises(SystemExit):
                reviews.review_pending(5)
            end_every_lease()
    assert reviews.review_pending(5) == 1
    assert Figures.objects.count() == 2
