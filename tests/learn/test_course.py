"""The lessons, and progress through them."""

import json

import pytest
from bs4 import BeautifulSoup
from django.test import Client

from accounts import lifecycle, signals
from accounts.models import User
from benchmarks.brute_force.explanations import follows
from games.engine import Replay, action_from_json
from games.models import LessonStep, Solver
from games.puzzles import course, receivers
from games.puzzles.finding import position_in
from tests.puzzles.test_solving import browser, get, send

pytestmark = pytest.mark.django_db


def solve(client, step_id):
    solution = course.STEPS[step_id].make()[1]["solutions"][0]
    return send(client, step_id, solution).json()


def texts(client, address, selector):
    page = BeautifulSoup(client.get(address, follow=True).text, "html.parser")
    return [" ".join(each.text.split()) for each in page.select(selector)]


@pytest.mark.parametrize("lesson", course.LESSONS.values(), ids=course.LESSONS)
def test_a_lesson_ends_in_drills_and_teaches_nothing_that_the_review_would_fault(client, lesson):
    steps = [*lesson.steps.values()]
    assert (steps[0].is_drill, steps[-2].is_drill, steps[-1].is_drill) == (False, True, True)
    for name, step in lesson.steps.items():
        game, puzzle = step.make()
        game = Replay(game.rules, game.deal, game.actions[: puzzle["position"]])
        judge = position_in(game, puzzle["position"]).judge
        assert not any(judge.lapse(action_from_json(each)) for each in puzzle["solutions"]), name
        assert puzzle["kind"] == course.TOLD or follows(game, puzzle), name
        assert game.rules.variant.name == lesson.variant
        posed = get(client, name)
        assert (posed["rating"], posed["view"]["turn"]) == (None, posed["view"]["seat"])
        assert solve(client, name)["correct"]


def test_no_two_steps_are_the_same_puzzle():
    made = [step.make() for step in course.STEPS.values()]
    assert len({(game.deal, p["position"], str(p["solutions"])) for game, p in made}) == len(made)
    assert len(made) == sum(len(lesson.steps) for lesson in course.LESSONS.values())


def test_only_a_right_answer_counts_and_none_is_rated(ann):
    client = browser(ann)
    assert not send(client, "first-ask-1", {"type": "ask", "target": 2, "rank": "K"}).json()[
        "correct"
    ]
    assert not LessonStep.objects.exists()
    assert [solve(client, "first-ask-1")["rating"] for _ in range(2)] == [None, None]
    assert texts(client, "/learn/", "[aria-current=step]") == [
        "Your first ask 1/5",
        "Ask for a card",
    ]
    assert texts(client, "/learn/first-ask/", "[aria-current=step]") == ["Make a book"]
    for name in course.LESSONS["first-ask"].steps:
        solve(client, name)
    assert texts(client, "/learn/", "#quartets .badge") == ["1 of 6 done"]
    assert "You have finished this lesson" in client.get("/learn/first-ask/").text
    assert not Solver.objects.exists()


def test_a_guests_progress_follows_them_is_exported_and_goes_with_the_account(ann):
    client = Client()
    client.post("/puzzles/guest/")
    for solver, name in [(client, "lesson-1"), (client, "lesson-2"), (browser(ann), "lesson-1")]:
        solve(solver, name)
    guest = User.objects.get(is_guest=True)
    signals.guest_logged_in.send(sender=None, guest_id=guest.pk, user_id=ann.pk)
    rows = map(json.loads, receivers.files_of(ann)["lessons.ndjson"])
    assert sorted(row["step"] for row in rows) == ["lesson-1", "lesson-2"]
    lifecycle.delete_account(ann)
    assert not LessonStep.objects.exists()


@pytest.mark.parametrize(
    ("place", "to"),
    [
        ("happy-families/listening/", "/learn/listen/"),
        ("authors/turn/", "/learn/turn/"),
        ("canadian-fish/claiming/", "/learn/when-to-claim/"),
        ("canadian-fish/turn/drills/", "/puzzles/run/?variant=canadian-fish&theme=turn"),
        ("russian-fish/hiding/drills/", "/puzzles/run/?variant=literature&theme=hiding"),
    ],
)
def test_a_theme_leads_to_its_lesson_and_to_drills_in_the_nearest_game(client, place, to):
    assert client.get(f"/learn/{place}").url == to


@pytest.mark.parametrize(
    "place", ["chess/", "chess/turn/", "go-fish/claiming/", "go-fish/x/drills/"]
)
def test_there_is_no_other_lesson(client, place):
    assert client.get(f"/learn/{place}").status_code == 404
