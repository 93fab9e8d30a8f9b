"""Puzzles over REST: what is shown, what is accepted, and what an answer changes."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from unittest.mock import Mock
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts import lifecycle, signals
from accounts.models import User
from games import engine
from games.common import analysis
from games.common.refusals import Refusal
from games.models import DailyResult, Puzzle, PuzzleAttempt, Solver
from games.puzzles import choosing, mining, receivers, scoring, stock, wording
from games.puzzles.finding import position_in
from games.puzzles.refuting import why_not

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("small_stock", "no_workers")]


def browser(user):
    client = Client()
    client.force_login(user)
    return client


def get(client, name):
    return client.get(f"/api/v1/puzzles/{name}/").json()


def send(client, puzzle_id, action):
    address = f"/api/v1/puzzles/{puzzle_id}/answer/"
    return client.post(address, {"action": action}, content_type="application/json")


def answer(client, posed, right=True):
    solutions = Puzzle.objects.get(pk=posed["id"]).solutions
    if right:
        return send(client, posed["id"], solutions[0]).json()
    asks = posed["view"]["legal"]["ask"]
    legal = (
        {"seat": posed["view"]["seat"], "type": "ask", "target": target, asks["by"]: wanted}
        for target in asks["targets"]
        for wanted in asks["wanted"]
    )
    action = next(each for each in legal if each not in solutions)
    return send(client, posed["id"], action).json()


def test_a_visitor_gets_a_puzzle_at_once_which_shows_one_hand_and_no_solution(client):
    posed = get(client, "next")
    view = posed["view"]
    assert posed.keys() == {
        "id",
        "kind",
        "theme",
        "wanted",
        "title",
        "question",
        "rating",
        "daily",
        "view",
        "stretch",
    }
    assert [seat for seat, hand in enumerate(view["log"][0]["hands"]) if hand] == [view["seat"]]
    assert {frame["after"]["seat"] for frame in posed["stretch"]} == {view["seat"]}
    assert view["turn"] == view["seat"]
    assert get(client, posed["id"]) == posed


def test_every_right_answer_is_accepted_however_it_is_written(client):
    mining.load_stock()
    assert Puzzle.objects.filter(kind="claim").exists()
    for puzzle in Puzzle.objects.all():
        for solution in puzzle.solutions[:3]:
            action = {name: value for name, value in solution.items() if name != "seat"}
            if "holders" in action:
                action["holders"] = dict(reversed(action["holders"].items()))
            reply = send(client, puzzle.pk, action).json()
            assert (reply["correct"], reply["solutions"]) == (True, puzzle.solutions)
    assert not PuzzleAttempt.objects.exists()


def test_a_wrong_answer_is_played_and_told_why_it_fails_and_then_the_proof(client):
    reply = send(client, "lesson-3", {"type": "ask", "target": 3, "card": "7H"}).json()
    assert not reply["correct"]
    assert (reply["played"]["events"][0]["cards"], reply["played"]["after"]["turn"]) == ([], 3)
    assert [step["text"] for step in reply["why_not"]] == [
        "You asked Pearl for the 7 of hearts.",
        "Coral took the 7 of hearts, and still has it.",
        "Pearl cannot have the 7 of hearts.",
    ]
    assert reply["explanation"] == (
        "Move 3: Coral took the 7 of hearts, and still has it. So ask Coral for the 7 of hearts."
    )


def test_a_wrong_answer_that_hits_is_called_luck(client):
    reply = send(client, "lesson-3", {"type": "ask", "target": 1, "card": "3C"}).json()
    assert reply["played"]["events"][0]["cards"] == ["3C"]
    assert reply["why_not"][-1]["text"].startswith("It happened to work this time")


def test_a_busy_site_still_marks_a_wrong_answer(client, monkeypatch):
    monkeypatch.setattr(analysis, "compute", Mock(side_effect=Refusal(*analysis.BUSY)))
    reply = send(client, "lesson-3", {"type": "ask", "target": 3, "card": "7H"}).json()
    assert (reply["correct"], len(reply["why_not"])) == (False, 1)


def test_every_legal_ask_gets_a_reason_in_every_kind_of_puzzle():
    kinds = {each["kind"]: (game, each) for game in stock.read() for each in game["puzzles"]}
    for kind, (game, puzzle) in kinds.items():
        at = position_in(engine.replay_from_json(game["replay"]), puzzle["position"])
        for ask in at.chances:
            if engine.action_to_json(ask) not in puzzle["solutions"]:
                assert wording.in_words(why_not(at, kind, ask)[-1]["says"], "ABCDEF")


def test_a_run_keeps_to_a_game_and_a_theme(ann, monkeypatch):
    monkeypatch.setattr(mining, "stock", stock)
    client, wanted = browser(ann), {"variant": "russian-fish", "theme": "claiming"}
    for _ in range(3):
        posed = client.get("/api/v1/puzzles/next/", wanted).json()
        assert (posed["view"]["variant"], posed["theme"]) == ("russian-fish", "claiming")
        answer(client, posed)
    page = client.get("/puzzles/run/", wanted).text
    assert "/puzzles/run/?variant=russian-fish&amp;theme=claiming" in page


@pytest.mark.parametrize("query", ["variant=go-fish&theme=claiming", "theme=<b>", "variant=chess"])
def test_a_theme_that_is_not_offered_is_refused(client, query):
    assert client.get(f"/api/v1/puzzles/next/?{query}").status_code == 400
    assert "no puzzles of that theme" in client.get(f"/puzzles/run/?{query}", follow=True).text


@pytest.mark.parametrize("action", [None, "7H", {"type": "ask", "target": 99, "card": "7H"}])
def test_an_illegal_action_is_refused_and_is_no_attempt(ann, action):
    client = browser(ann)
    assert send(client, get(client, "next")["id"], action).status_code == 400
    assert not PuzzleAttempt.objects.exists()


def test_only_the_first_answer_moves_the_two_ratings(ann):
    client = browser(ann)
    posed = get(client, "next")
    assert get(client, "next")["id"] == posed["id"]
    Puzzle.objects.filter(pk=posed["id"]).update(rating=1500)
    assert answer(client, posed, right=False)["rating"] == {"before": 1500, "after": 1480}
    assert answer(client, posed)["rating"] is None
    assert (Solver.objects.get().rating, get(client, posed["id"])["rating"]) == (1480, 1520)
    assert get(client, "next")["id"] != posed["id"]


def test_two_answers_at_once_count_once(transactional_db, ann):
    puzzle = choosing.next_for(ann)

    def record(_):
        try:
            return scoring.record(ann, puzzle, True)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert len(list(filter(None, threads.map(record, range(4))))) == 1
    assert Solver.objects.get().attempts == Puzzle.objects.get(pk=puzzle.pk).attempts == 1


def test_the_run_never_repeats_until_it_must_and_then_goes_on(ann, bob):
    client, seen = browser(ann), set()
    choosing.daily(choosing.today())
    for _ in range(Puzzle.objects.count() - 1):
        puzzle = choosing.next_for(ann)
        assert puzzle.pk not in seen
        seen.add(puzzle.pk)
        scoring.record(ann, puzzle, True)
    assert get(client, "next")["id"]
    scoring.record(bob, puzzle, False)
    ranked, provisional = scoring.leaders()
    assert ([ranked[0].user], [provisional[0].user]) == ([ann], [bob])
    assert (scoring.rank_of(ranked[0]), scoring.rank_of(provisional[0])) == (1, None)
    assert "bob" in client.get("/puzzles/leaderboard/").text


def test_a_streak_grows_by_the_day_and_ends_with_a_miss_or_a_gap(ann, monkeypatch):
    client, noon, dailies = browser(ann), timezone.now().replace(hour=12), set()

    def streak_on(day, right):
        monkeypatch.setattr(timezone, "now", lambda: noon + timedelta(days=day))
        posed = get(client, "daily")
        assert get(Client(), "daily")["id"] == posed["id"]
        dailies.add(posed["id"])
        return answer(client, posed, right)["daily"]["streak"]

    days = [(0, True), (1, True), (1, False), (3, True), (4, False), (4, True), (5, True)]
    assert [streak_on(day, right) for day, right in days] == [1, 2, 2, 1, 0, 0, 1]
    assert len(dailies) == 5


@pytest.mark.parametrize(
    "visits",
    [
        [("America/Los_Angeles", 4, 15), ("America/Los_Angeles", 5, 17)],
        [("Australia/Sydney", 4, 23), ("Australia/Sydney", 5, 1), ("Australia/Sydney", 6, 23)],
        [("UTC", 4, 22), ("Australia/Sydney", 6, 9)],  # The 5th in Sydney began on their 4th.
    ],
)
def test_a_streak_goes_by_the_solvers_own_day(ann, monkeypatch, visits):
    for number, (zone, day, hour) in enumerate(visits, 1):
        now = datetime(2027, 1, day, hour, tzinfo=ZoneInfo(zone))
        monkeypatch.setattr(timezone, "now", lambda now=now: now)
        client = browser(ann)
        client.cookies["time_zone"] = zone
        daily = answer(client, get(client, "daily"))["daily"]
        assert daily == {"day": f"2027-01-0{day}", "correct": True, "streak": number}
        assert f"Streak: {number} day" in client.get("/puzzles/").text


def test_a_guests_results_follow_them_are_exported_and_go_with_the_account(ann):
    client = Client()
    assert client.post("/puzzles/guest/").status_code == 204
    rating = answer(client, get(client, "daily"))["rating"]["after"]
    guest = User.objects.get(is_guest=True)
    assert scoring.leaders() == ([], [])
    signals.guest_logged_in.send(sender=None, guest_id=guest.pk, user_id=ann.pk)
    assert get(browser(ann), "daily")["daily"]["streak"] == 1
    files = {name: list(map(json.loads, rows)) for name, rows in receivers.files_of(ann).items()}
    assert round(files["puzzle-rating.ndjson"][0]["rating"]) == rating
    assert len(files["puzzle-answers.ndjson"]) == len(files["daily-puzzles.ndjson"]) == 1
    lifecycle.delete_account(ann)
    assert not any(model.objects.exists() for model in (Solver, PuzzleAttempt, DailyResult))
