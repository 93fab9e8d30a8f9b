import gzip
import json
import re
import sqlite3
import zlib
from contextlib import closing

import pytest

from fishsite import __version__
from games.review.themes import THEMES
from tests.harness.clients import Http, Socket
from tests.harness.visiting import cookie_header, log_in, play_until_the_bot_moves
from tests.releases import weekly_nights
from tests.releases.store_database import RELEASES

STORED = sorted(RELEASES.glob("*.sqlite3.gz"))
TABLES = "SELECT name FROM sqlite_master WHERE type = 'table'"


@pytest.mark.parametrize("version", ["1.0.0", __version__])
def test_the_first_release_and_this_one_are_stored(version):
    assert RELEASES / f"{version}.sqlite3.gz" in STORED
    assert (RELEASES / f"{version}.txt").exists()


def row_counts(path):
    with closing(sqlite3.connect(path)) as database:
        return {
            name: database.execute(f"SELECT count(*) FROM {name}").fetchone()[0]
            for (name,) in database.execute(TABLES).fetchall()
        }


def reviews_in(path):
    with closing(sqlite3.connect(path)) as database:
        return dict(database.execute("SELECT game_id, data FROM games_review"))


def holds(whole, part):
    """`whole` is `part`, but for fields added to its objects."""
    if isinstance(part, dict):
        return all(holds(whole[name], value) for name, value in part.items())
    if isinstance(part, list):
        return all(holds(*pair) for pair in zip(whole, part, strict=True))
    return whole == part


@pytest.mark.parametrize("stored", STORED, ids=lambda path: path.name)
def test_the_site_of_an_earlier_release_migrates_and_plays_on(new_site, stored):
    site = new_site(FISH_COLLECT_STATIC="false")
    (site.folder / "data").mkdir()
    database = site.folder / "data/fish.sqlite3"
    database.write_bytes(gzip.decompress(stored.read_bytes()))
    chained = stored.name == "1.1.0.sqlite3.gz"
    if chained:
        weekly_nights.store_in(database)
    with closing(sqlite3.connect(database)) as old, old:  # Or its week of waiting would be over.
        old.execute(
            "UPDATE games_table SET moved_at = datetime(), active_at = datetime()"
            " WHERE status = 'waiting'"
        )
    before, reviews = row_counts(database), reviews_in(database)
    assert site.manage("migrate").returncode == 0
    after = row_counts(database)
    assert [table for table, rows in before.items() if after[table] < rows] == []
    assert reviews
    for game_id, packed in reviews_in(database).items():
        review, old = json.loads(zlib.decompress(packed)), reviews[game_id]
        assert holds(review, json.loads(old if isinstance(old, str) else zlib.decompress(old)))
        assert all({"says", "reveals"} <= set(r) for m in review["moves"] for r in m["remarks"])
    ann = log_in(Http(site.start()), "ann")

    (game,) = ann.get("/api/v1/games/").json()["results"]
    replay = ann.get(f"/api/v1/games/{game['id']}/").json()
    assert sum(replay["result"]["scores"]) == 13
    assert len(ann.get(f"/api/v1/games/{game['id']}/review/").json()["moves"]) == len(
        replay["actions"]
    )
    board = ann.get("/api/v1/leaderboards/go-fish/").json()["results"]
    assert [row["rating"] for row in board] == [1520, 1480]

    tables = {
        table["status"]: table["id"] for table in ann.get("/api/v1/tables/").json()["results"]
    }
    assert ann.post(f"/api/v1/tables/{tables['waiting']}/join/").json()["seat"] == 1
    with Socket(site, tables["playing"], headers=cookie_header(ann)) as socket:
        play_until_the_bot_moves(socket)

    if "games_club" in before:
        owner = log_in(Http(site), "club-owner")
        club = re.search(r'href="/clubs/(\w{12})/"', owner.get("/clubs/").text)[1]
        ladder = owner.get(f"/api/v1/clubs/{club}/ladder/").json()["results"]
        assert sorted((rung["name"], rung["games"]) for rung in ladder) == [
            ("club00", 2),
            ("club01", 2),
        ]
        if chained:
            weekly_nights.check_in(owner, club)
        assert "club00" in owner.get("/friends/").text
        assert "club-owner" in ann.get("/puzzles/leaderboard/").text
        with closing(sqlite3.connect(database)) as migrated:
            [(solved,)] = migrated.execute("SELECT puzzle_id FROM games_puzzleattempt")
        assert ann.get(f"/api/v1/puzzles/{solved}/").json()["theme"] in THEMES
