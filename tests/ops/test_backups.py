import sqlite3
from contextlib import closing

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from accounts.models import User
from games import engine
from games.coaching import reviews
from games.models import Action, Seat, Table
from games.tables.state import loading
from tests.factories import finished_table, make_users, play_on, started_table
from tests.harness.clients import Http, Socket
from tests.harness.play import Club, move_message
from tests.harness.server import serve_after
from tests.harness.visiting import sign_up


def every_row():
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
    }


def succeeded(done):
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "a backup.sqlite3"


def test_a_backup_made_during_play_is_of_one_moment(server, backup):
    with Club([server]) as club:
        club.play(5)
        acknowledged = {(p.table_id, seq) for p in club.players for seq in p.acknowledged}
        succeeded(server.manage("backup", backup))
    assert backup.stat().st_mode & 0o077 == 0
    assert [path.name for path in backup.parent.glob("a backup*")] == [backup.name]

    server.kill()
    succeeded(server.manage("restore", backup))
    assert acknowledged <= set(Action.objects.values_list("table", "seq"))
    for table in Table.objects.filter(actions__isnull=False).distinct():
        assert table.actions.latest("seq").seq == table.seq


@pytest.mark.server_settings(FISH_HEARTBEAT_SECONDS=0.5)
def test_a_running_site_goes_back_and_its_players_carry_on(server, backup):
    server.may_log_errors = True  # A poll can give up waiting for the restore.
    users = make_users("ann", "ben")
    then = play_on(started_table(users, turn_seconds=300), moves=3)
    with Socket(server, then.id, users[then.state.turn]) as socket:
        view = socket.until("view")
        succeeded(server.manage("backup", backup))
        later = play_on(loading.load(then.id), moves=5)
        make_users("latecomer")
        socket.until(lambda message: message["seq"] == later.seq)

        said = succeeded(server.manage("restore", backup))

        again = socket.until(lambda message: message["type"] == "view" and message["moves"] == 3)
        assert (again["seq"], again["hand"]) == (view["seq"], view["hand"])
        socket.send(move_message(again))
        assert socket.until("ok")["seq"] == then.seq + 1
    assert not User.objects.filter(username="latecomer").exists()
    (saved,) = (server.folder / "data").glob("before-restore-*")
    assert str(saved) in said
    with closing(sqlite3.connect(saved)) as database:
        assert ("latecomer",) in database.execute("SELECT username FROM accounts_user")


@pytest.mark.cluster
def test_a_site_moves_from_postgresql_to_sqlite_and_back_unchanged(make_server, backup, tmp_path):
    ann, ben = make_users("ann", "ben")
    finished = finished_table([ann, ben], rated=True)
    reviews.review_of(finished.id)
    playing = play_on(started_table([ann, *["easy"] * 5], "russian-fish"), moves=30)
    rows = every_row()
    postgres, sqlite = make_server(), make_server({"DATABASE_URL": None, "REDIS_URL": None})
    succeeded(postgres.manage("backup", tmp_path / "there"))
    succeeded(sqlite.manage("restore", tmp_path / "there"))
    call_command("flush", interactive=False)

    succeeded(sqlite.manage("backup", backup))
    succeeded(postgres.manage("restore", backup))

    assert every_row() == rows
    replays = [
        Http(site.start()).get(f"/api/v1/games/{finished.id}/") for site in (postgres, sqlite)
    ]
    assert replays[0].json() == replays[1].json()
    sign_up(Http(postgres), "cat")  # New ids carry on from the old.
    hand = Http(postgres, ann).get(f"/api/v1/tables/{playing.id}/").json()["hand"]
    assert hand == list(engine.view_of(playing.state, 0).hand)


def test_a_backup_replaces_a_ruined_database(make_server, new_site, backup):
    users = make_users("ann", "ben")
    game = finished_table(users)
    succeeded(make_server().manage("backup", backup))
    site = new_site(FISH_COLLECT_STATIC="false")
    (site.folder / "data").mkdir()
    (site.folder / "data/fish.sqlite3").write_text("ruined" * 1000)
    assert "damaged" in succeeded(site.manage("restore", backup))
    assert Http(site.start()).get(f"/api/v1/games/{game.id}/").status_code == 200


def test_a_backup_from_an_older_schema_is_migrated(new_site, backup):
    old = new_site()
    succeeded(old.manage("migrate", "games", "0001"))
    succeeded(old.manage("backup", backup))
    site = new_site()
    succeeded(site.manage("restore", backup))
    succeeded(site.manage("migrate", "--check"))


def test_bad_files_are_refused_and_nothing_changes(make_server, backup, tmp_path):
    make_users("ann")
    succeeded(make_server().manage("backup", backup))
    rows, sound = every_row(), backup.read_bytes()

    def refusal(command, path):
        with pytest.raises(CommandError) as refused:
            call_command(command, path)
        return str(refused.value)

    assert "exists already" in refusal("backup", backup)
    assert "no folder" in refusal("backup", tmp_path / "nowhere" / "backup")
    assert "no file" in refusal("restore", tmp_path / "missing")
    with closing(sqlite3.connect(backup)) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (9999, 'games', '9999_later', '')")
    assert "newer release" in refusal("restore", backup)
    for content in (b"", b"Dear diary", sound[: len(sound) // 2]):
        backup.write_bytes(content)
        assert "damaged" in refusal("restore", backup)
    assert every_row() == rows


def test_a_damaged_site_gives_no_backup_but_can_be_restored(make_server, new_site, backup):
    finished_table(make_users("ann", "ben"))
    succeeded(make_server().manage("backup", backup))
    site = new_site()
    (site.folder / "data").mkdir()
    live = site.folder / "data/fish.sqlite3"
    with closing(sqlite3.connect(backup)) as database:
        (size,) = database.execute("PRAGMA page_size").fetchone()
        find = "SELECT rootpage FROM sqlite_master WHERE name = 'games_action'"
        (page,) = database.execute(find).fetchone()
    content = bytearray(backup.read_bytes())
    content[(page - 1) * size : page * size] = b"x" * size
    live.write_bytes(content)

    refused = site.manage("backup", "tuesday")
    assert (refused.returncode, "damaged" in refused.stderr) == (1, True)
    assert not (site.folder / "tuesday").exists()

    succeeded(site.manage("restore", backup))
    assert len(list(live.parent.glob("before-restore-*"))) == 1
    succeeded(site.manage("backup", "tuesday"))


def test_a_restore_gives_up_on_a_database_that_stays_locked(make_server, backup):
    site = make_server()
    succeeded(site.manage("backup", backup))
    make_users("ann")
    impatient = "from fishsite.ops import backups; backups.LOCK_WAIT_SECONDS = 0.1"
    site.command = serve_after(impatient)
    with closing(connection.copy()) as other, other.cursor() as cursor:
        cursor.execute("BEGIN")
        cursor.execute("UPDATE accounts_user SET email = 'ann@example.org'")
        assert "too busy" in site.manage("restore", backup).stderr
        cursor.execute("ROLLBACK")
    assert User.objects.count() == 1


@pytest.mark.cluster
def test_a_row_that_postgresql_refuses_is_named(make_server, backup):
    _, ben, _ = users = make_users("ann", "ben", "cat")
    started_table(users)
    seat = Seat.objects.get(user=ben)
    site = make_server()
    succeeded(site.manage("backup", backup))
    rows, sound = every_row(), backup.read_bytes()
    for change, row in [
        (f"accounts_user SET username = '{'b' * 200}'", ben),
        ("games_seat SET user_id = 999999", seat),
    ]:
        backup.write_bytes(sound)
        with closing(sqlite3.connect(backup)) as database, database:
            database.execute(f"UPDATE {change} WHERE id = {row.pk}")
        named = f"row in table '{row._meta.db_table}' with primary key '{row.pk}'"
        assert named in site.manage("restore", backup).stderr
    assert every_row() == rows
