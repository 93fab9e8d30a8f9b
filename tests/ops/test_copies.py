"""The copies that a site takes unasked, and that they cannot fill its disk."""

import gzip
import os
import shutil
import sqlite3
import time
from contextlib import closing
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from accounts import lifecycle
from fishsite.ops import backups, copies, daily_backups
from tests.accounts.helpers import client_of, make_account
from tests.factories import finished_table, make_users
from tests.harness.clients import Http
from tests.harness.server import ROOT
from tests.harness.visiting import submit
from tests.harness.waiting import wait_until
from tests.ops.test_backups import every_row, succeeded
from tests.releases.store_database import RELEASES

MIGRATIONS = "SELECT app, name FROM django_migrations ORDER BY 1, 2"


def query(path, sql):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql).fetchall()


@pytest.fixture
def data(transactional_db, django_db_blocker, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (tmp_path / "backups").mkdir()
    with django_db_blocker.unblock():  # PostgreSQL is copied through a second connection.
        yield tmp_path


@pytest.fixture
def disk(data, monkeypatch):
    """One on which the backups' folder can hold `disk.size` bytes."""
    disk = SimpleNamespace(size=0)

    def usage(_):
        return SimpleNamespace(free=disk.size - sum(f.stat().st_size for f in copies.DAILY.files()))

    monkeypatch.setattr(shutil, "disk_usage", usage)
    return disk


def admin_page():
    return client_of(make_account(f"boss{time.monotonic_ns()}", is_staff=True)).get("/admin/").text


def test_with_no_settings_an_upgrade_is_copied_first_and_the_day_is_backed_up(new_site):
    assert "\nFISH_DAILY_BACKUPS" not in (ROOT / "deploy/fishsite.env").read_text()
    site = new_site(FISH_COLLECT_STATIC="false", FISH_DAILY_BACKUPS=None)
    folder = site.folder / "data/backups"
    folder.parent.mkdir()
    live = folder.parent / "fish.sqlite3"
    live.write_bytes(gzip.decompress((RELEASES / "1.1.0.sqlite3.gz").read_bytes()))
    before = query(live, MIGRATIONS)
    site.start()
    (copy,) = folder.glob("before-migration-*")
    assert query(copy, MIGRATIONS) == before != query(live, MIGRATIONS)
    assert str(copy) in site.log
    wait_until(lambda: list(folder.glob("daily-*")), timeout=120)
    succeeded(site.manage("migrate"))
    assert list(folder.glob("before-migration-*")) == [copy]


def test_plain_migrate_copies_the_old_schema_and_the_copy_restores(make_server, disk):
    finished_table(make_users("ann", "ben"), rated=True)
    rows = every_row()
    call_command("migrate", "post_office", "0009", verbosity=0, backup=False)  # Two columns fewer.
    try:
        with pytest.raises(CommandError, match=r"Nothing was migrated.*too full"):
            call_command("migrate", verbosity=0)
        assert backups.has_pending_migrations()
        disk.size = 10**12
        call_command("migrate", verbosity=0)
    finally:
        call_command("migrate", verbosity=0, backup=False)
    (copy,) = copies.BEFORE_MIGRATION.files()
    assert max(name for app, name in query(copy, MIGRATIONS) if app == "post_office") < "0010"
    make_users("latecomer")
    connection.close()
    succeeded(make_server().manage("restore", copy))
    assert every_row() == rows


def test_a_migration_that_fails_at_every_start_pushes_no_copy_out(data):
    first = data / "backups/before-migration-2020-01-01-000000-000000-at-1.sqlite3"
    first.touch()
    *_, last = (copies.save_before_migration() for _ in range(4))
    assert copies.BEFORE_MIGRATION.files() == [first, last]


def test_copies_go_by_number_and_by_age_and_the_operator_s_own_stay(data, settings):
    settings.DAILY_BACKUPS = 0
    made = [data / f"before-restore-2020-01-0{day}-000000-000000.sqlite3" for day in range(1, 9)]
    own = [data / "before-restore-mine.sqlite3", data / "backups/monday.sqlite3"]
    for file in made + own:
        file.touch()
    for file in (made[0], *own):
        os.utime(file, (0, time.time() - 31 * 24 * 3600))
    daily_backups.back_up_if_due()
    assert set(data.rglob("*.sqlite3")) == {made[1], *made[4:], *own}


def test_a_full_disk_costs_the_oldest_backups_and_then_is_reported(disk, monkeypatch):
    monkeypatch.setattr(daily_backups, "_back_up", lambda file: file.touch())
    monkeypatch.setattr(backups, "site_bytes", lambda: 1000)
    old = [copies.folder() / f"daily-2020-01-0{day}.sqlite3" for day in (1, 2, 3)]
    for file in old:
        file.write_bytes(bytes(1000))

    disk.size = copies.SPARE_BYTES + 1999
    daily_backups.back_up_if_due()
    assert copies.DAILY.files() == old
    assert "The disk is too full" in admin_page()

    disk.size = copies.SPARE_BYTES + 3000
    daily_backups.back_up_if_due()
    assert copies.DAILY.files()[:-1] == old[1:]
    page = admin_page()
    assert "Kept: 3 daily" in page
    assert "errornote" not in page


def test_a_guest_is_still_known_after_a_restore_on_a_new_machine(new_site, tmp_path):
    old, new = (new_site(migrated=has, FISH_COLLECT_STATIC="false") for has in (True, False))
    guest = Http(old.start())
    submit(guest, "/clubs/", name="Pond Life", nickname="Jo", time_zone="UTC")
    succeeded(old.manage("backup", tmp_path / "backup"))
    old.kill()
    assert "Restart the site" in succeeded(new.manage("restore", tmp_path / "backup"))
    returning = Http(new.start())
    returning.cookies.update(guest.cookies)
    assert "Pond Life" in returning.get("/clubs/").text
    assert (new.folder / "data/secret_key").stat().st_mode & 0o077 == 0


def test_a_key_that_the_operator_gave_is_in_no_backup(data, settings):
    settings.SECRET_KEY = "kept in a vault"
    assert b"kept in a vault" not in copies.save_before_migration().read_bytes()


def test_a_deleted_account_is_in_no_later_backup(data):
    lifecycle.delete_account(make_account("ann", email="ann@example.com"))
    assert b"ann@example.com" not in copies.save_before_migration().read_bytes()


def test_the_privacy_page_says_how_long_copies_are_kept(db, client, settings):
    page = client.get("/privacy/").text
    assert "keeps the newest 7" in page
    assert "up to 30 days" in page
    settings.DAILY_BACKUPS = 0
    assert "keeps the newest" not in client.get("/privacy/").text
