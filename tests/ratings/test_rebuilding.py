from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command

from games import bots
from games.models import Game, Rating, RatingChange
from games.ratings import recount
from games.ratings.recount import rebuild, set_voided
from games.tables.outcome.results import changes_in
from tests.ratings.helpers import all_numbers, rating_of, shown, store_game


@pytest.fixture
def season(six, monkeypatch):
    """Both families, both pools, leavers and unrated games, read in several batches."""
    monkeypatch.setattr(recount, "_BATCH", 7)
    random, games = Random(1), []
    for _ in range(40):
        variant, seats = random.choice([("go-fish", 2), ("go-fish", 4), ("russian-fish", 6)])
        players = random.sample(six, seats)
        if random.random() < 0.3:
            players[-1] = random.choice(bots.LEVELS)
        scores = [random.randrange(5) for _ in players]
        how = {"leavers": {0} if random.random() < 0.2 else (), "rated": random.random() < 0.9}
        games.append(store_game(players, scores, variant, **how))
    return games


def run(*arguments):
    output = StringIO()
    call_command("rebuild_ratings", *arguments, stdout=output)
    return output.getvalue()


def test_from_nothing_but_the_games_it_arrives_at_exactly_the_same_numbers(season):
    before = all_numbers()
    Rating.objects.all().delete()
    run()
    assert all_numbers() == before
    assert run("--check").count("all as stored") == 12


def test_refitting_the_bots_leaves_old_games_alone(season, monkeypatch):
    before = all_numbers()
    monkeypatch.setattr(bots, "bot_rating", lambda variant, level: 3000.0)
    run()
    assert all_numbers() == before


def test_check_finds_damage_and_a_rebuild_mends_it(season, six):
    before = all_numbers()
    Rating.objects.filter(pk=rating_of(six[0]).pk).update(value=2400)
    Rating.objects.create(user=six[0], variant="authors", pool="people", value=2400)
    RatingChange.objects.first().delete()
    damaged = all_numbers()
    with pytest.raises(CommandError, match="differ"):
        run("--check")
    assert all_numbers() == damaged
    assert "authors, people: games 0, ratings 0; corrected: games 0, ratings 1" in run()
    assert all_numbers() == before


def test_a_rated_game_that_was_never_applied_is_found(six):
    store_game([six[0], "easy"], [7, 6], rate=False)
    with pytest.raises(CommandError, match="differ"):
        run("--check")
    run()
    assert rating_of(six[0], pool="bots").wins == 1


def test_voiding_is_as_if_the_game_had_never_been_rated(six):
    ann, ben, cleo, dev, *_ = six
    unfair = store_game([ann, ben], [7, 6])
    store_game([ann, cleo], [7, 6])
    store_game([cleo, dev], [7, 6])
    assert set_voided([unfair], True) == [unfair]
    assert shown([ann, cleo, dev]) == [1520, 1501, 1479]
    assert rating_of(dev).value == pytest.approx(1500 - 40 / (1 + 10**-0.05))
    assert (rating_of(ann).games, rating_of(ann).opponents) == (1, [cleo.pk])
    assert (changes_in(unfair.pk), ben.ratings.count()) == ({}, 0)


def test_voiding_agrees_with_a_rebuild_and_can_be_undone(season):
    before = all_numbers()
    set_voided(season[3:9], True)
    voided = all_numbers()
    assert voided != before
    Rating.objects.all().delete()
    run()
    assert all_numbers() == voided
    set_voided(Game.objects.all(), False)
    assert all_numbers() == before


def meanwhile(monkeypatch, happening):
    """Let something happen once, between a recount's long read and its write."""
    everyone, pending = recount._Recount.everyone, [happening]

    def interrupted(self):
        while pending:
            pending.pop()()
        return everyone(self)

    monkeypatch.setattr(recount._Recount, "everyone", interrupted)


def test_a_game_that_ends_during_a_recount_is_counted_on_the_new_numbers(six, monkeypatch):
    unfair = store_game(six[:2], [7, 6])
    meanwhile(monkeypatch, lambda: store_game([six[0], six[2]], [7, 6]))
    set_voided([unfair], True)
    assert shown([six[0], six[2]]) == [1520, 1480]
    assert rebuild("go-fish", "people", write=False) == (1, 2, 0, 0)


def test_two_operators_voiding_at_once_both_get_their_way(six, monkeypatch):
    first, second, _ = (store_game(six[:2], [7, 6]) for _ in range(3))
    meanwhile(monkeypatch, lambda: set_voided([second], True))
    set_voided([first], True)
    assert shown(six[:2]) == [1520, 1480]
