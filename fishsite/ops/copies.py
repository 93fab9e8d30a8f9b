"""The backups that the site makes unasked: where they are, how many stay, and room for more."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from fishsite.ops import backups

SPARE_BYTES = 100 * 2**20
_DATE = "????-??-??"
_MOMENT = "%Y-%m-%d-%H%M%S-%f"


@dataclass(frozen=True)
class Series:
    """Only files named just as the site names them are ever deleted."""

    pattern: str

    def files(self) -> list[Path]:
        """The oldest first."""
        return sorted(settings.DATA_DIR.glob(self.pattern))

    def newest_time(self) -> datetime | None:
        return max(map(made_at, self.files()), default=None)


@dataclass(frozen=True)
class LastFailure:
    """Why a job last failed. It is in a file, since `check --deploy` is another process."""

    filename: str

    def read(self) -> str:
        """Blank if the last try did not fail."""
        with suppress(FileNotFoundError):
            return (folder() / self.filename).read_text()
        return ""

    def write(self, error: Exception) -> None:
        with suppress(OSError):  # The disk may be what failed.
            (folder() / self.filename).write_text(str(error))

    def clear(self) -> None:
        (folder() / self.filename).unlink(missing_ok=True)


DAILY = Series(f"backups/daily-{_DATE}.sqlite3")
BEFORE_MIGRATION = Series(f"backups/before-migration-{_DATE}-??????-??????-at-*.sqlite3")
BEFORE_RESTORE = Series(f"before-restore-{_DATE}-??????-??????.sqlite3")
_MOST = {BEFORE_MIGRATION: 3, BEFORE_RESTORE: 5}


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


@contextmanager
def taking_turns() -> Iterator[None]:
    folder().mkdir(mode=0o700, exist_ok=True)
    with (folder() / ".lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        for draft in folder().glob("tmp*/draft.sqlite3"):  # Left by a process that was killed.
            shutil.rmtree(draft.parent)
        yield


def bytes_lacking(place: Path) -> int:
    """A copy must leave the site room to double, as a migration may need, and `SPARE_BYTES`."""
    size = backups.site_bytes()
    return max(0, size + max(size, SPARE_BYTES) - shutil.disk_usage(place).free)


def check_room(place: Path) -> None:
    if lacking := bytes_lacking(place):
        megabytes = lacking // 2**20 + 1
        raise backups.BackupError(f"The disk is too full: free {megabytes} MB in {place}.")


def save_before_migration() -> Path:
    """One copy a schema, so that a migration which fails at every restart pushes out no other."""
    ending = f"-at-{len(MigrationRecorder(connection).applied_migrations())}.sqlite3"
    with taking_turns():
        check_room(folder())
        alike = [file for file in BEFORE_MIGRATION.files() if file.name.endswith(ending)]
        saved = folder() / f"before-migration-{timezone.now():{_MOMENT}}{ending}"
        backups.back_up(saved, even_if_damaged=True)
        for file in alike:
            delete(file)
        _trim(BEFORE_MIGRATION)
    return saved


def name_before_restore() -> Path:
    return Path(settings.DATA_DIR, f"before-restore-{timezone.now():{_MOMENT}}.sqlite3")


def delete_old() -> None:
    """Of those from before a migration or a restore. They hold what people have since deleted."""
    cutoff = timezone.now() - timedelta(days=settings.SAFETY_COPY_DAYS)
    for series in _MOST:
        for file in series.files():
            if made_at(file) < cutoff:
                delete(file)
        _trim(series)


def _trim(series: Series) -> None:
    """The oldest stays: after several tries, it is the one from before them all."""
    for file in series.files()[1 : 1 - _MOST[series]]:
        delete(file)


def made_at(file: Path) -> datetime:
    return datetime.fromtimestamp(file.stat().st_mtime, UTC)


def delete(file: Path) -> None:
    for suffix in ("", "-wal", "-shm"):  # A damaged database is set aside with these.
        Path(f"{file}{suffix}").unlink(missing_ok=True)
