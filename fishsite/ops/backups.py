"""Backups. Whatever database a site runs on, its backup is one SQLite file.

So one file restores into either kind, and that is also how a site moves to PostgreSQL.
"""

import os
import shutil
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import (
    DEFAULT_DB_ALIAS,
    DataError,
    IntegrityError,
    OperationalError,
    connection,
    connections,
    transaction,
)
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState
from django.db.models import Model

from fishsite.ops import secret_key

FILE_ALIAS = "backup"
BATCH_ROWS = 500  # Before its migration, a review takes over 100 KB.
LOCK_WAIT_SECONDS = 60
TOO_BUSY = "The database is too busy. Stop the site, then try again."


class BackupError(Exception):
    """Why nothing was changed, as a sentence for the operator."""


def back_up(destination: Path, *, even_if_damaged: bool = False) -> None:
    """Write the site as it is at one moment. The file appears whole or not at all."""
    if destination.exists():
        raise BackupError(f"{destination} exists already. Choose another name.")
    if not has_site():
        raise BackupError("There is no site here. Check FISH_DATA_DIR and DATABASE_URL.")
    with TemporaryDirectory(dir=destination.parent) as folder:
        draft = Path(folder) / "draft.sqlite3"
        if connection.vendor == "sqlite":
            _copy_pages(_live_file(), draft)
        else:
            _export_rows(draft)
        if not even_if_damaged:
            _applied_migrations(draft, name="The database")
        with closing(sqlite3.connect(draft)) as database:
            database.execute("PRAGMA journal_mode=DELETE")  # Leaves no companion files.
            with suppress(*([sqlite3.DatabaseError] if even_if_damaged else [])):
                secret_key.pack(database, settings.SECRET_KEY_FILE, settings.SECRET_KEY)
        draft.chmod(0o600)
        draft.rename(destination)


@contextmanager
def checked_copy(backup: Path) -> Iterator[Path]:
    """A sound copy of `backup`, migrated to this release. The original is only read."""
    with TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        copy = Path(folder) / "restoring.sqlite3"
        shutil.copyfile(backup, copy)
        applied = _applied_migrations(copy, name=str(backup))
        known = MigrationLoader(None, replace_migrations=False).disk_migrations.keys()
        if applied - known:
            raise BackupError(f"{backup} comes from a newer release. Upgrade this site first.")
        if known - applied:
            _migrate(copy)
        yield copy


def replace_site_with(copy: Path) -> str:
    """Swap in everything from a `checked_copy`, in one transaction. Returns its key, if any."""
    with closing(sqlite3.connect(copy)) as database:
        key = secret_key.unpack(database)
    if connection.vendor == "sqlite":
        _copy_pages(copy, _live_file())
    else:
        call_command("migrate", interactive=False, verbosity=0, backup=False)
        with _attached(copy), transaction.atomic():
            connections[FILE_ALIAS].check_constraints()  # Unlike a commit, this names the row.
            _lock_out_servers()
            _copy_rows(apps, FILE_ALIAS, DEFAULT_DB_ALIAS)
    return key


def site_bytes() -> int:
    """About the size of a backup, and seldom less."""
    if connection.vendor == "sqlite":
        parts = (Path(f"{_live_file()}{suffix}") for suffix in ("", "-wal"))
        return sum(part.stat().st_size for part in parts if part.exists())
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def has_site() -> bool:
    return "django_migrations" in connection.introspection.table_names()


def has_pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def set_aside_damaged_file(destination: Path) -> None:
    connection.close()
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{_live_file()}{suffix}")).exists():
            shutil.move(part, f"{destination}{suffix}")
    destination.touch()  # It is kept for a time from now, however long ago it was last written.


def _live_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def _applied_migrations(path: Path, name: str) -> set[tuple[str, str]]:
    """Refuses anything but a sound database of a Fish site."""
    try:
        with closing(sqlite3.connect(path)) as database:
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
            applied = set(database.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.DatabaseError as error:
        raise BackupError(f"{name} is damaged, or does not hold a site: {error}.") from error
    if verdict != "ok":
        raise BackupError(f"{name} is damaged: {verdict}")
    if not any(app == "games" for app, _ in applied):
        raise BackupError(f"{name} is not a backup of a Fish site.")
    return applied


def _migrate(path: Path) -> None:
    """In another process, so that no migration can mistake the live database for its own."""
    done = subprocess.run(
        [sys.executable, "-m", "fishsite", "migrate", "--no-input", "--no-backup"],
        env=os.environ | {"DATABASE_URL": f"sqlite:///{quote(str(path.resolve()))}"},
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise BackupError(f"Migrating the backup failed:\n{done.stderr}")


def _copy_pages(source: Path, destination: Path) -> None:
    def give_up_if_locked(status: int, remaining: int, total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):  # Python would wait again.
            raise BackupError(TOO_BUSY)

    with (
        closing(sqlite3.connect(source, timeout=LOCK_WAIT_SECONDS)) as reader,
        closing(sqlite3.connect(destination, timeout=LOCK_WAIT_SECONDS)) as writer,
    ):
        writer.execute("PRAGMA fullfsync=ON")
        reader.backup(writer, progress=give_up_if_locked)


def _lock_out_servers() -> None:
    """Servers lock tables in other orders, so give way and try again rather than deadlock."""
    tables = ", ".join(map(connection.ops.quote_name, connection.introspection.table_names()))
    give_up_at = time.monotonic() + LOCK_WAIT_SECONDS
    while time.monotonic() < give_up_at:
        with suppress(OperationalError), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(f"SET LOCAL lock_timeout = '200ms'; LOCK TABLE {tables}")
            return
    raise BackupError(TOO_BUSY)


def _export_rows(path: Path) -> None:
    """In the schema that the database has, which before a migration is not this release's."""
    loader = MigrationLoader(connection, replace_migrations=False)
    if loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise BackupError("The database comes from a newer release. Back it up with that one.")
    state = loader.project_state(list(loader.applied_migrations))
    with _attached(path):
        _create_tables(state)
        recorder = MigrationRecorder(connections[FILE_ALIAS])
        for app, name in loader.applied_migrations:
            recorder.record_applied(app, name)
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            _copy_rows(state.apps, DEFAULT_DB_ALIAS, FILE_ALIAS)


def _create_tables(state: ProjectState) -> None:
    with connections[FILE_ALIAS].schema_editor() as editor:
        for model in state.apps.get_models():
            if model._meta.managed and not model._meta.proxy:
                editor.create_model(model)


@contextmanager
def _attached(path: Path) -> Iterator[None]:
    config = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections.settings[FILE_ALIAS] = connections.configure_settings(config)["default"]
    try:
        yield
    finally:
        connections[FILE_ALIAS].close()
        del connections[FILE_ALIAS], connections.settings[FILE_ALIAS]


def _copy_rows(registry: Apps, source: str, destination: str) -> None:
    """Make `destination` hold just what `source` does. Foreign keys are checked at the commit."""
    models = [
        model
        for model in registry.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    database = connections[destination]
    with transaction.atomic(destination), database.cursor() as cursor:
        for sql in database.ops.sql_flush(no_style(), [m._meta.db_table for m in models]):
            cursor.execute(sql)
        for model in models:
            _copy_table(model, source, destination)
        for sql in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(sql)


def _copy_table(model: type[Model], source: str, destination: str) -> None:
    """By SQL: `bulk_create` would restamp times, and `dumpdata` would round them."""
    database = connections[destination]
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    columns = ", ".join(database.ops.quote_name(field.column) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    table = database.ops.quote_name(model._meta.db_table)
    sql = f"INSERT INTO {table} ({columns}) VALUES ({marks})"
    stored = model._base_manager.using(source).order_by().values_list(*(f.attname for f in fields))
    rows = (
        [field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)]
        for row in stored.iterator(BATCH_ROWS)
    )
    with database.cursor() as cursor:
        while batch := list(islice(rows, BATCH_ROWS)):
            try:
                with transaction.atomic(destination):
                    cursor.executemany(sql, batch)
            except (DataError, IntegrityError):
                for row in batch:  # Again, one at a time, to find which.
                    try:
                        cursor.execute(sql, row)
                    except (DataError, IntegrityError) as error:
                        raise BackupError(
                            f"The row in table '{model._meta.db_table}' with primary key "
                            f"'{row[fields.index(model._meta.pk)]}' was refused: {error}"
                        ) from error
