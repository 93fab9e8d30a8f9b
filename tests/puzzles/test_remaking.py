"""Puzzles that an earlier judge made."""

import pytest

from games.engine import replay_to_json
from games.models import DailyPuzzle, Puzzle, PuzzleAttempt, PuzzleSource
from games.puzzles import choosing, remaking
from games.puzzles.course.teams import GAME
from tests.puzzles.test_solving import answer, get

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("no_workers", "small_stock")]


@pytest.fixture
def old():
    """One that still stands, and one at a position that has no such answer."""
    source = PuzzleSource.objects.create(id="stock-0", replay=replay_to_json(GAME))
    stored = {"start": 0, "solutions": [{"seat": 0}], "proofs": [[]], "rating": 1777, "attempts": 9}
    source.puzzles.create(id="kept", kind="sure_card", position=4, **stored)
    source.puzzles.create(id="gone", kind="safe_ask", position=4, **stored)


def test_they_are_made_again_with_their_ids_ratings_and_answers(old, ann):
    PuzzleAttempt.objects.create(user=ann, puzzle_id="gone", correct=True)
    assert not choosing.shared().exists()
    assert (remaking.remake_pending(5), remaking.remake_pending(5)) == (2, 0)
    kept = choosing.shared().get()
    assert (kept.pk, kept.rating, kept.attempts) == ("kept", 1777, 9)
    assert (kept.variant, kept.theme) == ("russian-fish", "listening")
    assert PuzzleAttempt.objects.count() == 1


def test_a_link_does_not_wait_for_the_job(old, client):
    assert answer(client, get(client, "kept"))["explanation"].startswith("Move 3: Coral took")
    assert get(client, "gone")["code"] == "not_found"
    assert "has been withdrawn" in client.get("/puzzles/gone/", follow=True).text


@pytest.mark.parametrize("name", ["kept", "gone"])
def test_the_days_puzzle_is_replaced_only_if_it_is_withdrawn(old, name):
    DailyPuzzle.objects.create(day=choosing.today(), puzzle_id=name)
    assert (choosing.daily(choosing.today()).pk == name) == (name == "kept")


def test_a_site_with_the_old_stock_gains_the_new(old):
    assert choosing.next_for(None).source_id.startswith("stock-2-")
    assert Puzzle.objects.filter(source="stock-0").count() == 2
