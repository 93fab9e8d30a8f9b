"""Telling a banned player why they are logged out.

A ban leaves their session and tokens in place, where they sign nobody in but still say who asks.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import User


@dataclass(frozen=True)
class Ban:
    until: datetime | None  # None if there is no logging in again, as for a guest

    def __str__(self) -> str:
        if self.until is None:
            return _("A moderator has banned you.")
        until = timezone.localtime(self.until)
        time = f"{date_format(until, 'DATETIME_FORMAT')} {until.tzname()}"
        return _("A moderator has banned you until %(time)s.") % {"time": time}


def ban_of(user: User) -> Ban | None:
    if user.is_active or user.is_deleted:
        return None
    return Ban(None if user.is_guest else user.banned_until)


def ban_of_id(user_id: int) -> Ban | None:
    user = User.objects.filter(pk=user_id).first()
    return ban_of(user) if user else None


def ban_behind(session: Mapping[str, Any]) -> Ban | None:
    """For a session that signs nobody in. One from before a change of password learns nothing."""
    if SESSION_KEY not in session:
        return None
    user = User.objects.filter(pk=session[SESSION_KEY], is_active=False).first()
    if user is None:
        return None
    hashes = session.get(HASH_SESSION_KEY, ""), user.get_session_auth_hash()
    held, current = (each.partition(":")[0] for each in hashes)  # The ban raised the epoch.
    return ban_of(user) if constant_time_compare(held, current) else None
