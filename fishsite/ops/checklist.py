"""What a site on the internet still needs. `check --deploy` and the admin's first page show it."""

from collections.abc import Iterator
from datetime import timedelta
from email.utils import parseaddr

from django.conf import settings
from django.core import checks
from django.db import DatabaseError
from django.utils import timezone
from django.utils.timesince import timesince

from accounts import outbox
from accounts.models import User
from fishsite.ops import copies, daily_backups, offsite

BACKUP_OVERDUE_AFTER = timedelta(hours=26)


def check_deployment(**_: object) -> list[checks.Warning]:
    return [*faults(), *missing()]


def missing() -> Iterator[checks.Warning]:
    """What the host has not set up."""
    if not settings.HTTPS:
        yield _item(
            "https",
            "The site does not use HTTPS, so passwords travel unencrypted.",
            "Put a proxy such as Caddy in front of it, and set FISH_HTTPS=true.",
        )
    if "*" in settings.ALLOWED_HOSTS:
        yield _item(
            "address",
            "The site does not know its own address, which links in mail need.",
            "Set ALLOWED_HOSTS to its domain name.",
        )
    if not _has_operator():
        yield _item("operator", "The site has no operator.", "Run fishsite createsuperuser.")
    if not settings.CONTACT_EMAIL:
        yield _item(
            "contact",
            "Players and parents have nobody to write to.",
            "Set FISH_CONTACT_EMAIL, and FISH_RUN_BY to say who you are.",
        )
    if not outbox.has_server():
        yield _item(
            "mail_server",
            "There is no mail server, so players cannot reset a forgotten password.",
            "Set EMAIL_URL.",
        )
    if parseaddr(settings.DEFAULT_FROM_EMAIL)[1].partition("@")[2] in ("", "localhost"):
        yield _item(
            "mail_sender",
            "Mail has no real sender, so other servers will refuse it.",
            "Set EMAIL_FROM to an address that your mail server may send from.",
        )
    if settings.DAILY_BACKUPS < 1:
        yield _item("backups", "Daily backups are off.", "Remove FISH_DAILY_BACKUPS, or raise it.")
    elif not settings.BACKUP_TO:
        yield _item(
            "offsite",
            "The backups are only on this machine, and would be lost with it.",
            "Set FISH_BACKUP_TO.",
        )


def faults() -> Iterator[checks.Warning]:
    """What is set up, but does not work."""
    if settings.DAILY_BACKUPS > 0:
        newest = copies.DAILY.newest_time()
        if failure := daily_backups.last_failure.read():
            yield _item(
                "backup_failed", "The daily backup failed, and is tried again each hour.", failure
            )
        elif newest is None or timezone.now() - newest > BACKUP_OVERDUE_AFTER:
            yield _item(
                "backup_overdue",
                "There is no backup from the last day.",
                "The site makes one soon after it starts.",
            )
        if settings.BACKUP_TO and (failure := offsite.last_failure.read()):
            yield _item(
                "offsite_failed",
                "Copying the backups to FISH_BACKUP_TO failed, and is tried again each hour.",
                failure,
            )
    try:
        refusal = outbox.state().failure if outbox.has_server() else None
    except DatabaseError as error:
        yield _item("database", "The database cannot be read. Has the site started?", str(error))
    else:
        if refusal:
            yield _item(
                "mail_failed",
                f"Sending mail failed {timesince(refusal.date)} ago.",
                f"{refusal.exception_type}: {refusal.message}",
            )


def _has_operator() -> bool:
    try:
        return User.objects.filter(is_superuser=True, is_staff=True, is_active=True).exists()
    except DatabaseError:  # The site has not started yet.
        return False


def _item(name: str, trouble: str, hint: str) -> checks.Warning:
    return checks.Warning(trouble, hint, id=f"fish.{name}")
