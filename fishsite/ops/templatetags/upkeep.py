"""What the admin's first page says of the site's set-up, and of the work that it does unasked."""

import shutil

from django import template
from django.conf import settings

from accounts import outbox
from fishsite.ops import checklist, copies

register = template.Library()


@register.inclusion_tag("admin/checklist.html")
def still_to_do() -> dict[str, object]:
    return {
        "faults": [item for item in checklist.faults() if not item.is_silenced()],
        "missing": [item for item in checklist.missing() if not item.is_silenced()],
    }


@register.inclusion_tag("admin/backups.html")
def backup_state() -> dict[str, object]:
    daily = copies.DAILY.files()
    others = copies.BEFORE_MIGRATION.files() + copies.BEFORE_RESTORE.files()
    return {
        "newest": copies.DAILY.newest_time(),
        "daily": len(daily),
        "others": len(others),
        "size": sum(file.stat().st_size for file in daily + others),
        "free": shutil.disk_usage(settings.DATA_DIR).free,
        "folder": copies.folder(),
    }


@register.inclusion_tag("admin/mail.html")
def mail_state() -> dict[str, object]:
    return {"has_server": outbox.has_server(), "state": outbox.state()}
