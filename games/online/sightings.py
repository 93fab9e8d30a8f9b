"""Who is online: anyone whom a banner can reach, and for a while anyone whom a request recorded."""

import secrets
from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.common import sql
from games.models import Sighting

LEASE = timedelta(seconds=30)  # An open socket's is renewed, so it runs out only after a crash.
BETWEEN_PAGES = timedelta(seconds=3)
KEPT_FOR = timedelta(hours=1)
AT_A_TIME = 250  # to a statement

_THIS_PROCESS = secrets.token_hex(8)
_REQUEST = "request"
_SLACK = timedelta(seconds=1)


def recent() -> QuerySet[Sighting]:
    """Of those seen within the lease, whether or not they have closed their last page since."""
    return Sighting.objects.filter(seen_at__gt=timezone.now() - LEASE, user__is_active=True)


def current() -> QuerySet[Sighting]:
    """Of those who are online now. Filter others by `user__in=current().values("user")`."""
    return recent().filter(Q(left=False) | Q(seen_at__gt=timezone.now() - BETWEEN_PAGES))


def online_among(user_ids: Iterable[int]) -> set[int]:
    return set(current().filter(user__in=list(user_ids)).values_list("user", flat=True))


def record_request(user_id: int) -> None:
    """For a route that says its caller is there, though they may have no socket."""
    fresh = Sighting.objects.filter(source=_REQUEST, seen_at__gt=timezone.now() - _SLACK)
    if not fresh.filter(user=user_id, left=False).exists():
        _save(_REQUEST, [user_id])


def record_sockets(here: Iterable[int], gone: Iterable[int]) -> None:
    """One write for all who have a socket in this process, and one for all who no longer do."""
    _save(_THIS_PROCESS, here)
    if gone := list(gone):
        now = timezone.now()
        Sighting.objects.filter(source=_THIS_PROCESS, user__in=gone).update(seen_at=now, left=True)
        # Their closing the page is newer word than any request that it made.
        Sighting.objects.filter(source=_REQUEST, user__in=gone).update(left=True)


def clean_up() -> None:
    Sighting.objects.filter(seen_at__lt=timezone.now() - KEPT_FOR).delete()


def _save(source: str, user_ids: Iterable[int]) -> None:
    if ids := list(user_ids):
        # An account may have been closed with a page still open.
        sql.change(
            f'INSERT INTO {Sighting._meta.db_table} (user_id, source, seen_at, "left")'
            f" SELECT id, %s, %s, false FROM {User._meta.db_table}"
            f" WHERE id IN ({sql.marks(ids)}) AND is_active ORDER BY id"
            " ON CONFLICT (user_id, source) DO UPDATE"
            ' SET seen_at = excluded.seen_at, "left" = false',
            *(source, timezone.now(), *ids),
        )
