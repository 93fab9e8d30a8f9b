"""What the admin's first page says of the work that the site does unasked."""

import shutil
from datetime import timedelta

from django import template
from django.conf import settings
from django.utils import timezone

from accounts import outbox
from fishsite.ops import copies, daily_backups

register = template.Library()

OVERDUE_AFTER = timedelta(hours=26)


@register.inclusion_tag("admin/backups.html")
def backup_state() -> dict[str, object]:
    daily = copies.DAILY.files()
    others = copies.BEFORE_MIGRATION.files() + copies.BEFORE_RESTORE.files()
    newest = copies.made_at(daily[-1]) if daily else None
    return {
        "is_on": settings.DAILY_BACKUPS > 0,
        "failure": daily_backups.last_failure(),
        "newest": newest,
        "is_overdue": newest is None or timezone.now() - newest > OVERDUE_AFTER,
        "daily": len(daily),
        "others": len(others),
        "size": sum(file.stat().st_size for file in daily + others),
        "free": shutil.disk_usage(settings.DATA_DIR).free,
        "folder": copies.folder(),
    }


@register.inclusion_tag("admin/mail.html")
def mail_state() -> dict[str, object]:
    return {"has_server": outbox.has_server(), "state": outbox.state()}
