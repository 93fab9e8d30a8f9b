"""Every page tells the stored result, and says why where the cards say otherwise."""

import gzip
import os
import subprocess
import sys

import pytest
from django.conf import settings

from accounts import lifecycle
from games.models import Game
from games.ratings import players, recount
from games.ratings.leaderboards import Board
from games.replays import archive
from games.tables.commands import perform
from games.tables.outcome import ending
from games.tables.state import loading
from games.tables.wire.presenting import table_view
from tests.factories import play_on, started_table
from tests.guide.helpers import words_of
from tests.ratings.helpers import rating_of, store_game
from tests.releases.store_database import RELEASES
from tests.tables.leaving import expire, hand_to_a_bot


def test_a_leaver_whose_bot_has_most_books_is_crowned_nowhere(admin_client, six):
    table = play_on(perform(started_table(six[:2], seed=8).id, six[0].pk, "leave"), seed=8)
    view = table_view(table, None)
    assert table.state.winners == (0,)
    assert view["winners"] == view["log"][-1]["winners"] == [1]
    told = view["result"]["verdict"]["text"]
    assert told == (
        "ben won. ann resigned. Whoever leaves is placed below the rest, whatever the score."
    )
    for page in (f"/replays/{table.id}/", "/replays/", "/players/ann/", "/admin/games/game/"):
        assert told in words_of(admin_client.get(page).text), page
    for route in ("", "review/"):
        answer = admin_client.get(f"/api/v1/games/{table.id}/{route}").json()
        assert answer["verdict"] == view["result"]["verdict"]


def test_the_admins_list_of_games_names_the_players(admin_client, six):
    store_game([six[0], "easy", six[1]], [5, 4, 4])
    assert "ann, Coral, ben" in admin_client.get("/admin/games/game/").text


def test_a_leaver_is_not_among_the_best_partners(six):
    store_game(six, [5, 3], "russian-fish", leavers={2})
    assert [record.user for record in players.partners_of(six[0])] == [six[4]]


@pytest.mark.parametrize("how", ["expires", "is played out by bots"])
def test_a_game_that_both_abandon_is_a_tie_in_the_record_and_the_filter(six, how):
    ann, ben = six[:2]
    table = started_table([ann, ben], rated=True)
    if how == "expires":
        assert not expire(table).rated
        assert not ann.ratings.exists()
    else:
        play_on(hand_to_a_bot(hand_to_a_bot(table, 0), 1))
        assert (rating_of(ann).ties, rating_of(ann).value) == (1, 1500)
    assert players.record_against(ann, ben)[1:] == (1, 0, 1, 0)
    for player in (ann, None):
        assert len(archive.find_games(archive.Filters(player, result="tie")).games) == 1


def test_a_closed_table_blames_nobody_and_says_who_closed_it(six):
    table = ending.close_table(hand_to_a_bot(started_table(six[:2], rated=True), 0).id)
    result = table_view(table, six[0].pk)["result"]
    assert [(p["outcome"], p["leaver"]) for p in result["players"]] == [("tie", False)] * 2
    assert result["verdict"]["text"] == "It counts as a tie. The site’s operator closed the table."


def test_a_voided_game_says_so_until_it_is_restored(client, six):
    table = perform(started_table(six[:2], rated=True).id, six[0].pk, "leave")
    table = perform(table.id, six[1].pk, "take-win")
    for voided in (True, False):
        recount.set_voided(Game.objects.all(), voided)
        before, table = table, loading.load(table.id)
        view = table_view(table, six[1].pk)
        assert table.seq > before.seq
        assert (view["rated"], view["result"]["voided"]) == (not voided, voided)
        assert ("voided this game" in view["result"]["verdict"]["text"]) == voided
        assert ("voided this game" in client.get(f"/replays/{table.id}/").text) == voided
        assert ("worked out again" in client.get("/players/ben/").text) == voided
        assert (">Voided<" in client.get("/replays/").text) == voided


def test_boards_follow_an_accounts_status(six, django_capture_on_commit_callbacks):
    ann, ben = six[:2]
    store_game([ann, ben], [7, 6])
    store_game([ann, "easy"], [7, 6])

    def boards_after(change):
        with django_capture_on_commit_callbacks(execute=True):
            change(ann)
        return [pool for pool in ("people", "bots") if Board("go-fish", pool).standing_of(ann)]

    assert boards_after(lifecycle.ban) == []
    assert boards_after(lifecycle.lift_ban) == ["people", "bots"]
    assert boards_after(lifecycle.mark_as_bot) == ["bots"]
    assert boards_after(lambda _: recount.rebuild("go-fish", "people")) == ["bots"]
    assert Board("go-fish", "people").count() == 1
    assert boards_after(lifecycle.delete_account) == []


def test_games_stored_under_the_first_releases_rules_keep_their_ratings(six):
    store_game(six[:2], [7, 6], leavers={0})
    store_game(six[:3], [1, 2, 0], leavers={0, 1})
    store_game(six, [5, 0], "russian-fish", leavers={0})
    assert [round(rating_of(user).value) for user in six[:3]] == [1472, 1508, 1520]
    assert round(rating_of(six[0], "russian-fish").value) == 1480
    assert recount.rebuild("go-fish", "people", write=False) == (2, 3, 0, 0)


def test_the_first_releases_database_passes_the_check_of_ratings(tmp_path):
    stored = gzip.decompress((RELEASES / "1.0.0.sqlite3.gz").read_bytes())
    (tmp_path / "fish.sqlite3").write_bytes(stored)
    ours = ("FISH_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
    env = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
    script = (
        "import django; django.setup(); from django.core.management import call_command as run;"
        "run('migrate', verbosity=0); run('rebuild_ratings', '--check')"
    )
    done = subprocess.run(
        [sys.executable, "-c", script],
        env=env | {"FISH_DATA_DIR": str(tmp_path), "DJANGO_SETTINGS_MODULE": "fishsite.settings"},
        cwd=settings.BASE_DIR,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "go-fish, people: games 1, ratings 2; all as stored" in done.stdout
