from accounts import lifecycle
from tests.api.helpers import Api, refusal
from tests.factories import finished_table


def test_a_profile_has_ratings_history_and_rivals(ann, bob):
    table = finished_table([ann, bob], rated=True)
    expected = 1520 if table.state.winners == (0,) else 1480
    profile = Api().get("players/ANN/").json()
    (rating,) = profile["ratings"]
    assert (profile["username"], rating["variant"], rating["pool"]) == ("ann", "go-fish", "people")
    assert [(point["game"], point["rating"]) for point in rating["history"]] == [
        (table.id, expected)
    ]
    assert [(rival["username"], rival["games"]) for rival in profile["rivals"]] == [("bob", 1)]


def test_an_account_marked_as_a_bot_is_labelled_and_plays_in_the_bots_pool(ann, bob):
    lifecycle.mark_as_bot(bob)
    table = finished_table([ann, bob], rated=True)
    api = Api()
    assert list(api.everything("leaderboards/go-fish/")) == []
    rows = api.everything("leaderboards/go-fish/?pool=bots&limit=1")
    assert sorted((row["username"], row["bot"]) for row in rows) == [("ann", False), ("bob", True)]
    assert api.get("players/bob/").json()["bot"]
    for route in ("tables", "games"):
        assert api.get(f"{route}/{table.id}/").json()["players"][1]["kind"] == "program"


def test_a_banned_player_has_no_profile(ann):
    lifecycle.ban(ann)
    for route in ("players/ann/", "players/ann/games/"):
        assert refusal(Api().get(route)) == (404, "not_found")
