import pytest

from games.engine import VARIANTS
from games.models import Action, Table
from tests.api.helpers import Api, abandoned_game, first_ask, refusal
from tests.factories import started_table, waiting_table

GO_FISH = {"variant": "go-fish", "seats": 2}


def test_two_programs_play_a_rated_game_and_reach_the_leaderboard(ann, bob):
    players = [Api(ann), Api(bob)]
    opened = players[0].post("tables/", GO_FISH | {"rated": True})
    table = opened["Location"]
    assert (opened.status_code, opened.json()["seat"]) == (201, 0)
    assert players[1].post(f"{table}join/").json()["seat"] == 1
    view = players[0].post(f"{table}start/").json()
    while view["status"] == "playing":
        mover = players[view["turn"]]
        view = view if view["legal"] else mover.get(table).json()
        view = mover.post(f"{table}actions/", first_ask(view)).json()

    assert Api().get(f"games/{view['id']}/").json()["result"]["scores"] == view["scores"]
    board = Api().get("leaderboards/go-fish/").json()["results"]
    assert [(row["rating"], row["rank"], row["games"], row["provisional"]) for row in board] == [
        (1520, None, 1, True),
        (1480, None, 1, True),
    ]
    assert board[0]["username"] == ["ann", "bob"][view["winners"][0]]


def test_every_listed_game_can_be_opened_with_its_defaults(ann):
    api = Api(ann)
    variants = list(api.everything("variants/"))
    assert [variant["id"] for variant in variants] == list(VARIANTS)
    for variant in variants:
        view = api.post("tables/", {"variant": variant["id"], "seats": variant["seats"][0]}).json()
        assert view["options"] == {each["name"]: each["default"] for each in variant["options"]}
        assert (view["rated"], view["private"], view["history"]) == (False, False, "full")


def test_settings_reach_the_table(ann):
    settings = {"private": True, "turn_seconds": 15, "history": "last", "pace": "fast"}
    view = Api(ann).post("tables/", GO_FISH | settings | {"bots": ["hard"]}).json()
    assert view | settings == view
    assert view["players"][1]["level"] == "hard"


@pytest.mark.parametrize(("clock", "expected"), [({}, 60), ({"turn_seconds": None}, None)])
def test_null_for_the_clock_differs_from_leaving_it_out(ann, bob, clock, expected):
    table = Api(ann).post("tables/", GO_FISH | clock)["Location"]
    assert Api(bob).post(f"{table}join/").json()["turn_seconds"] == expected


def test_the_pace_is_the_host_s_preference(ann):
    ann.saved_preferences = {"bot_pace": "slow"}
    ann.save()
    assert Api(ann).post("tables/", GO_FISH).json()["pace"] == "slow"


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"variant": "snap"}, "variant"),
        ({"seats": 9}, "2, 3, 4, 5 or 6"),
        ({"seats": None}, "seats"),
        ({"options": {"book": 3}}, "book"),
        ({"options": {"ask": "card", "extra_turn": False}}, "back and forth"),
        ({"bots": ["easy", "easy"]}, "room for"),
        ({"bots": ["genius"]}, "bots.0"),
        ({"turn_seconds": 5}, "15"),
        ({"privat": True}, "privat"),
    ],
)
def test_a_bad_table_is_refused_with_the_reason(ann, change, said):
    response = Api(ann).post("tables/", GO_FISH | change)
    assert refusal(response)[0] == 400
    assert said in response.json()["detail"]
    assert not Table.objects.exists()


def test_a_move_is_played_once_and_a_bad_one_not_at_all(ann, bob):
    table = f"tables/{started_table([ann, bob]).id}/"
    api = Api(ann)
    view = api.get(table).json()
    move, actions = first_ask(view), f"{table}actions/"
    not_held = next(rank for rank in "23456789TJQKA" if rank not in view["legal"]["ask"]["wanted"])

    illegal = api.post(actions, move | {"action": move["action"] | {"rank": not_held}})
    assert refusal(illegal) == (400, "must_hold")
    assert refusal(api.post(actions, {"action": move["action"]})) == (400, "malformed_action")
    assert refusal(api.post(actions, move | {"action": "ask"})) == (400, "malformed_action")
    assert refusal(Api(bob).post(actions, move)) == (400, "not_your_turn")
    assert not Action.objects.exists()

    played = api.post(actions, move)
    assert (played.json()["seq"], played["Cache-Control"]) == (view["seq"] + 1, "no-store")
    assert refusal(api.post(actions, move)) == (409, "stale")
    assert Action.objects.count() == 1


def test_a_call_makes_a_player_present(ann, bob):
    table = f"tables/{started_table([ann, bob]).id}/"
    assert Api().get(table).json()["present"] == []
    assert Api(bob).get(table).json()["present"] == [1]


def test_the_list_has_open_public_tables_and_your_own(ann, bob):
    abandoned_game([ann, "easy"])
    waiting = waiting_table([ann, None, None], "authors").id
    playing = started_table([bob, "easy"]).id
    private = waiting_table([ann, None], private=True).id

    def listed(query, user=None):
        return [row["id"] for row in Api(user).everything(f"tables/?limit=1&{query}")]

    assert listed("") == listed("variant=&status=", ann) == [playing, waiting]
    assert listed("status=playing") == listed("variant=go-fish") == [playing]
    assert listed("mine=true", ann) == [private, waiting]
    assert refusal(Api().get("tables/?mine=true")) == (401, "not_signed_in")


def test_a_table_opened_between_pages_repeats_no_row(ann):
    ids = [waiting_table([ann, None]).id for _ in range(3)]
    first = Api().get("tables/?limit=2").json()
    waiting_table([ann, None])
    rows = first["results"] + list(Api().everything(first["next"]))
    assert [row["id"] for row in rows] == ids[::-1]
