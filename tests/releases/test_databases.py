import gzip

import pytest

from tests.harness.clients import Http, Socket
from tests.harness.visiting import cookie_header, log_in, play_until_the_bot_moves
from tests.releases.store_database import RELEASES

STORED = sorted(RELEASES.glob("*.sqlite3.gz"))


def test_the_first_release_is_stored():
    assert RELEASES / "1.0.0.sqlite3.gz" in STORED


@pytest.mark.parametrize("stored", STORED, ids=lambda path: path.name)
def test_the_site_of_an_earlier_release_migrates_and_plays_on(new_site, stored):
    site = new_site(FISH_COLLECT_STATIC="false")
    (site.folder / "data").mkdir()
    (site.folder / "data/fish.sqlite3").write_bytes(gzip.decompress(stored.read_bytes()))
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
