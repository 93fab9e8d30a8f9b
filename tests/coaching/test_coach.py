import pytest

from games.coaching import forgetting, reviews
from games.models import Figures, Game, Table
from games.tables.play import playing
from tests.factories import make_move, play_on, started_table, waiting_table
from tests.replays.helpers import short_game
from tests.review.games import constructed

QUESTIONS = [{}, {"hint": "yes"}, {"subject": "K", "holder": 1}]


def ask(client, table_id, fields=None):
    return client.post(f"/tables/{table_id}/coach/", fields or {})


def test_the_coach_is_refused_anywhere_else(client, people, jobs):
    ann, ben, _ = people
    cases = [
        (ann, started_table([ann, "easy"], rated=True).id),
        (ann, started_table([ann, ben, "easy"]).id),
        (ann, waiting_table([ann, "easy"]).id),
        (ann, short_game([ann, "easy"]).pk),
        (ben, started_table([ann, "easy"]).id),
        (None, started_table([ann, "easy"]).id),
    ]
    for user, table_id in cases:
        client.force_login(user) if user else client.logout()
        assert [ask(client, table_id, fields).status_code for fields in QUESTIONS] == [403] * 3
    assert ask(client, "nosuchtable0").status_code == 404
    assert jobs == []
    assert not Table.objects.filter(coached=True).exists()


@pytest.mark.parametrize("fields", QUESTIONS)
def test_any_answer_marks_the_game_as_coached(client, people, fields):
    table = started_table([people[0], "easy"])
    client.force_login(people[0])
    assert ask(client, table.id, fields).status_code == 200
    assert Table.objects.get(pk=table.id).coached


def test_a_hint_can_be_played_and_the_game_stays_out_of_the_figures(client, people):
    ann = people[0]
    table = started_table([ann, "easy"], options={"book": 2})
    client.force_login(ann)
    hint = ask(client, table.id, {"hint": "yes"}).json()["hint"]
    assert hint["advice"].startswith(f"Ask {table.seats[1].name} for")
    play_on(playing.play(table.id, ann.pk, table.seq, hint["action"]))
    reviews.review_of(table.id)
    assert Game.objects.get(pk=table.id).assisted
    assert not Figures.objects.exists()


def test_the_coach_sees_no_more_than_the_player(client, people):
    client.force_login(people[0])
    answers = []
    for hidden in ("KS 5D 6D 7D 8D 9D TD", "QS 5H 6H 7H 8H 9H TH"):
        deal = constructed("go-fish", ["KC KD 2C 3C 4C 5C 6C", hidden], []).deal
        table = started_table([people[0], "easy"], deal=deal)
        answers.append([ask(client, table.id, fields).content for fields in QUESTIONS])
    assert answers[0] == answers[1]


@pytest.mark.parametrize("history", ["full", "recent", "last"])
def test_reasons_quote_no_ask_that_the_log_hides(client, people, history):
    hands = ["2C 9C", "TC", "3C JC", "QC", "4C KC", "7C AC", "2D", "3D"]
    game = constructed("literature", hands, ["2>1 7C", "1>4 9C", "4>3 7C", "3>0 JC"])
    table = started_table([people[0], *["easy"] * 7], "literature", deal=game.deal, history=history)
    for action in game.actions:
        table = make_move(table, action)
    client.force_login(people[0])

    def reasons(card, holder):
        answer = ask(client, table.id, {"subject": card, "holder": holder}).json()
        return [step["move"] for step in answer["events"]], answer["forgotten"]

    assert reasons("7C", 1) == (([1], 0) if history == "full" else ([], 1))
    assert reasons("JC", 3) == ([4], 0)
    likely = ask(client, table.id, {"subject": "5C", "holder": 2}).json()["reading"]
    assert (1 in [step["move"] for step in likely["events"]]) == (history == "full")
    assert bool(likely["parts"]) == (history == "full")


def test_a_hint_quotes_no_ask_that_the_log_hides():
    sure = {"code": "hint_sure_by", "player": 1, "holding": "7C", "count": 2, "moves": [2, 6]}
    asked = {"code": "hint_asked", "player": 1, "group": "K", "count": 1, "move": 5}
    hint = {"says": {"advice": [], "reason": [sure, asked]}}
    assert [forgetting.hint_within(hint, last)["reason"] for last in (1, 2, 5)] == [
        "{1} is sure to have the 7 of clubs, as moves 2 and 6 showed. "
        "{1} asked for the kings at move 5.",
        "{1} is sure to have the 7 of clubs. {1} asked for the kings at move 5.",
        "{1} is sure to have the 7 of clubs.",
    ]
