from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db.models import F
from pebble import ProcessExpired

from games.clubs import clubs
from games.common.refusals import Refusal
from games.engine import Ask
from games.models import ClubTable, Game, Puzzle, PuzzleSource
from games.puzzles import choosing, mining
from games.puzzles.course import STEPS
from games.puzzles.course.teams import GAME
from tests.factories import finished_table, make_move, play_on, started_table
from tests.puzzles.test_solving import answer, browser, get

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("no_workers", "small_stock")]


def later():
    Game.objects.update(finished_at=F("finished_at") - timedelta(minutes=2))


def test_the_job_searches_each_public_finished_game_once(ann, bob, client):
    public = finished_table([ann, bob, "easy"])
    finished_table([ann, bob, "easy"], private=True)
    playing = play_on(started_table([ann, bob, "easy"]), moves=20)
    assert mining.mine_pending(5) == 0
    later()
    assert (mining.mine_pending(5), mining.mine_pending(5)) == (1, 0)
    stored = Puzzle.objects.count()
    mining.mine(public.id)
    assert Puzzle.objects.count() == stored
    assert {puzzle.source.game_id for puzzle in choosing.shared()} == {public.id}
    with pytest.raises(Refusal):
        mining.mine(playing.id)

    puzzle = choosing.shared().first()
    posed = get(client, puzzle.pk)
    assert public.id not in str(posed)
    assert not {"ann", "bob"} & {player["name"] for player in posed["view"]["players"]}
    assert answer(client, posed)["game"] == public.id
    Game.objects.update(private=True)
    assert get(client, puzzle.pk)["code"] == "not_found"


@pytest.mark.parametrize("kind", ["private", "practice", "club"])
def test_other_games_give_only_your_own_mistakes_and_only_to_you(ann, bob, client, kind):
    settings = {} if kind == "club" else {kind: True}
    table = started_table([ann, bob, *["easy"] * 4], "russian-fish", deal=GAME.deal, **settings)
    for action in (*GAME.actions[:4], Ask(0, 1, card="AS")):  # The 7 of hearts was sure.
        table = make_move(table, action)
    play_on(table)
    if kind == "club":
        ClubTable.objects.create(table_id=table.id, club=clubs.found(ann, "Anglers").club)
    later()
    mining.mine_pending(5)
    page = browser(ann).get("/puzzles/mistakes/").text
    assert PuzzleSource.objects.filter(game=table.id).exists()
    assert not choosing.shared().exists()

    mistake = choosing.mistakes_of(ann).first()
    assert mistake.pk in page
    assert (mistake.solutions, mistake.proofs) == ([], [])  # until it is opened
    posed = get(browser(ann), mistake.pk)
    assert (posed["view"]["seat"], posed["view"]["moves"]) == (0, mistake.position)
    reply = answer(browser(ann), posed)
    assert (reply["correct"], reply["rating"]) == (True, None)
    for other in (client, browser(bob)):
        assert get(other, mistake.pk)["code"] == answer(other, posed)["code"] == "not_found"
        assert other.get(f"/puzzles/{mistake.pk}/").status_code == 404
        assert mistake.pk not in other.get("/puzzles/mistakes/").text


def test_a_game_that_cannot_be_searched_does_not_hold_up_the_rest(ann, monkeypatch, caplog):
    finished_table([ann, "easy"])
    later()
    monkeypatch.setattr(mining, "find_puzzles", lambda *_: 1 / 0)
    assert (mining.mine_pending(5), mining.mine_pending(5)) == (1, 0)
    assert "could not be searched" in caplog.text
    monkeypatch.setattr(mining, "find_puzzles", lambda *_: [])
    PuzzleSource.objects.update(retry_at=F("retry_at") - mining.REST_AFTER_A_FAILURE)
    assert (mining.mine_pending(5), mining.mine_own(ann, 0)) == (1, 0)


@pytest.mark.parametrize("blow", [ProcessExpired("Killed", code=-9), TimeoutError()])
def test_a_search_whose_worker_is_killed_is_tried_again(ann, bob, monkeypatch, blow):
    table = started_table([ann, bob, *["easy"] * 4], "russian-fish", deal=GAME.deal)
    for action in (*GAME.actions[:4], Ask(0, 1, card="AS")):
        table = make_move(table, action)
    play_on(table)
    # Careless play leaves so many sure cards that no position makes a puzzle for everyone.
    monkeypatch.setattr(mining, "find_puzzles", lambda *_: [STEPS["lesson-3"].make()[1]])
    with monkeypatch.context() as patch:
        patch.setattr(mining, "find_mistakes", Mock(side_effect=blow))
        assert "has not been searched yet" in browser(ann).get("/puzzles/mistakes/").text
    assert not Puzzle.objects.exists()
    page = browser(ann).get("/puzzles/mistakes/").text
    assert "has not been searched yet" not in page
    assert choosing.mistakes_of(ann).first().pk in page
    assert choosing.shared().exists()


def test_a_game_that_kills_every_worker_is_put_off(ann, monkeypatch):
    finished_table([ann, "easy"])
    later()
    monkeypatch.setattr(mining, "find_puzzles", Mock(side_effect=ProcessExpired("Killed", code=-9)))
    assert [mining.mine_pending(5) for _ in range(4)] == [1, 1, 1, 0]
