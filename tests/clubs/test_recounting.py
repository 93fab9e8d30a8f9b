"""A ladder moves without a recount, and a recount gives way to everything else."""

from importlib import import_module
from random import Random
from threading import Thread
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from games.clubs import by_hand, ladder, recounting
from games.clubs.by_hand import Side
from games.common.locks import lock_ratings
from games.engine import VARIANTS
from games.models import ClubGame, ClubResult, Season, Standing
from tests.accounts.helpers import client_of
from tests.clubs.helpers import enter, make_club, ratings

pytestmark = pytest.mark.django_db
GO_FISH = VARIANTS["go-fish"]


@pytest.fixture
def long_seasons(monkeypatch):
    """Every recount is left to the job, which reads and writes a few rows at a time."""
    for name, value in {"MOST_GAMES_AT_ONCE": 0, "_GAMES_A_READ": 3, "_ROWS_A_WRITE": 2}.items():
        monkeypatch.setattr(recounting, name, value)


def play(boss, people, count):
    random = Random(1)
    return [enter(boss, *zip(random.sample(people, 2), (9, 4), strict=True)) for _ in range(count)]


def figures():
    changes = ClubResult.objects.order_by("pk").values_list("change", flat=True)
    standings = Standing.objects.order_by("member").values_list("rating", "wins", "losses")
    return [change and round(change, 1) for change in changes], list(standings)


def counted_from_nothing():
    standings, changes = {}, {}
    for game in ClubGame.objects.order_by("turn"):
        ladder.count(game, results := list(game.results.all()), standings)
        changes |= {result.pk: result.change and round(result.change, 1) for result in results}
    rows = [(s.rating, s.wins, s.losses) for _, s in sorted(standings.items())]
    return [change for _, change in sorted(changes.items())], rows


def test_nothing_that_a_member_can_do_recounts_or_costs_more_in_a_long_season():
    boss, people = make_club(4)
    a, b = people[:2]

    def cost():
        early, withdrawn = (enter(a, (a, 9), (b, 4)) for _ in "12")
        play(boss, people, 8)
        with CaptureQueriesContext(connection) as queries:
            by_hand.correct(a, early.pk, GO_FISH, [Side([a.me.pk], 8), Side([b.me.pk], 5)])
            by_hand.confirm(b, early.pk)
            by_hand.strike(a, withdrawn.pk)
        assert ClubGame.objects.latest("pk").turn < ClubGame.objects.get(pk=early.pk).turn
        return len(queries)

    assert cost() == cost()
    assert Season.objects.get().revision == 0
    assert figures() == counted_from_nothing()


def test_a_long_season_is_recounted_by_the_job_and_says_so_meanwhile(long_seasons):
    boss, people = make_club(4)
    oldest, *_ = play(boss, people, 9)
    before, browser = figures(), client_of(boss.me.user)
    by_hand.strike(boss, oldest.pk)
    assert figures() == before
    assert "being counted again" in browser.get(f"/clubs/{boss.club.pk}/ladder/").text
    assert browser.get(f"/api/v1/clubs/{boss.club.pk}/ladder/").json()["recounting"]
    recounting.recount_due()
    assert before != figures() == counted_from_nothing()
    assert "being counted again" not in browser.get(f"/clubs/{boss.club.pk}/ladder/").text
    by_hand.confirm(boss, oldest.pk)  # It takes its old turn.
    recounting.recount_due()
    assert figures() == before


@pytest.mark.parametrize("pause", range(3))
@pytest.mark.parametrize("what", ["game", "correction", "another server"])
def test_whatever_happens_part_way_through_a_recount(long_seasons, monkeypatch, what, pause):
    boss, people = make_club(3)
    games = play(boss, people, 7)
    by_hand.strike(boss, games[0].pk)
    events = {
        "game": lambda: play(boss, people, 1),
        "correction": lambda: by_hand.strike(boss, games[1].pk),
        "another server": lambda: (recounting.recount_due(), play(boss, people, 1)),
    }
    steps = iter([*[lambda: None] * pause, events[what]])
    monkeypatch.setattr(recounting, "let_pages_go_first", lambda: next(steps, lambda: None)())
    recounting.recount_due()
    assert Season.objects.get().is_being_recounted == (what == "correction")
    if what == "correction":
        recounting.recount_due()
    assert figures() == counted_from_nothing()


@pytest.mark.django_db(transaction=True)
def test_games_are_recounted_outside_any_transaction(monkeypatch):
    boss, people = make_club(2)
    oldest, _ = play(boss, people, 2)
    count, in_transaction = ladder.count, []

    def watched(*args):
        in_transaction.append(connection.in_atomic_block)
        count(*args)

    monkeypatch.setattr(ladder, "count", watched)
    client_of(boss.me.user).post(
        f"/clubs/{boss.club.pk}/games/", {"do": "strike", "game": oldest.pk}
    )
    assert in_transaction == [False, False]


@pytest.mark.cluster
@pytest.mark.django_db(transaction=True)
def test_a_correction_and_its_recount_do_without_the_lock_of_the_site_s_ratings():
    boss, people = make_club(2)
    oldest, _ = play(boss, people, 2)

    def strike():
        by_hand.strike(boss, oldest.pk)
        connection.close()

    with transaction.atomic():
        lock_ratings()
        (other := Thread(target=strike)).start()
        other.join(20)
        assert sorted(ratings(boss.club).values()) == [1480, 1520]


def test_a_stored_ladder_keeps_its_figures_when_it_is_next_recounted():
    boss, (a, b, c) = make_club(3)
    waiting = enter(a, (a, 9), (b, 4))
    by_hand.strike(boss, play(boss, [a, b, c], 6)[2].pk)
    stored = figures()
    ClubGame.objects.update(turn=None)
    migration = import_module("games.migrations.0024_ladder_turns")
    migration.keep_the_order(apps, SimpleNamespace(connection=connection))
    recounting.ask_for(waiting.season_id)
    recounting.recount_due()
    assert figures() == stored
    assert by_hand.confirm(b, waiting.pk).turn == ClubGame.objects.latest("pk").pk + 1
