import sqlite3
from contextlib import closing

import pytest

from fishsite.ops import checklist, daily_backups
from fishsite.ops.daily_backups import back_up_if_due
from tests.factories import make_users
from tests.harness.waiting import wait_until

OLD = ["daily-2020-01-01.sqlite3", "daily-2020-01-02.sqlite3", "my-own.sqlite3"]


def with_old_backups(data):
    (data / "backups").mkdir(parents=True)
    for name in OLD:
        (data / "backups" / name).touch()
    return lambda: sorted(file.name for file in (data / "backups").glob("*.sqlite3"))


def test_one_setting_makes_todays_backup_and_drops_the_oldest(make_server):
    make_users("ann")
    server = make_server(env={"FISH_DAILY_BACKUPS": "2"})
    names = with_old_backups(server.folder / "data")
    server.start()
    wait_until(lambda: OLD[0] not in names(), timeout=120)
    kept, new, own = names()
    assert [kept, own] == OLD[1:]
    with closing(sqlite3.connect(server.folder / "data/backups" / new)) as backup:
        assert backup.execute("SELECT username FROM accounts_user").fetchall() == [("ann",)]


@pytest.mark.parametrize("keep", [0, 1])
def test_nothing_goes_if_backups_are_off_or_the_new_one_fails(
    keep, db, settings, tmp_path, monkeypatch, caplog
):
    settings.DATA_DIR, settings.DAILY_BACKUPS = tmp_path, keep
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path}/empty.sqlite3")
    names = with_old_backups(tmp_path)
    back_up_if_due()
    assert names() == OLD
    assert ("daily backup failed" in caplog.text) == bool(keep)


@pytest.mark.cluster  # For rsync.
def test_backups_are_copied_elsewhere_and_a_new_machine_deletes_none(
    db, settings, tmp_path, monkeypatch
):
    monkeypatch.setattr(daily_backups, "_back_up", lambda file: file.write_text(str(file)))
    there = tmp_path / "there"
    settings.DATA_DIR, settings.BACKUP_TO = tmp_path / "old", str(there)
    names = with_old_backups(settings.DATA_DIR)
    back_up_if_due()
    (fault,) = checklist.faults()
    assert (fault.id, "No such file" in fault.hint) == ("fish.offsite_failed", True)

    there.mkdir()
    back_up_if_due()
    (folder,) = there.iterdir()
    assert sorted(file.name for file in folder.iterdir()) == names()[:-1]
    assert list(checklist.faults()) == []
    settings.DAILY_BACKUPS = 2
    back_up_if_due()
    kept = {file.name: file.read_text() for file in folder.iterdir()}
    assert sorted(kept) == [OLD[1], names()[1]]

    settings.DATA_DIR = tmp_path / "new"
    settings.DATA_DIR.mkdir()
    back_up_if_due()
    assert {file.name: file.read_text() for file in folder.iterdir()} == kept
    assert len(list(there.glob("*/daily-*"))) == 3
