"""Who has a page in front of them. Being online is not enough: a tab may be hidden.

A page says so on its own socket every ten seconds, and at once when that stops being true.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from games.common import sql
from games.live import database
from games.models import Look, Subscription

LEASE = timedelta(seconds=25)
BETWEEN_PAGES = timedelta(seconds=3)
KEPT_FOR = timedelta(hours=1)
LONGEST_PAGE = 100
AT_A_TIME = 150  # to a statement


class Report(NamedTuple):
    connection: str
    user_id: int
    page: str
    seen_at: datetime
    until: datetime


_kept: dict[str, Report] = {}


def report(connection: str, user_id: int, page: str, *, goes_on: bool) -> Report:
    now = timezone.now()
    path = page[:LONGEST_PAGE] if page.isascii() and page.isprintable() else ""
    return Report(connection, user_id, path, now, now + (LEASE if goes_on else BETWEEN_PAGES))


def cut_short(last: Report) -> Report:
    """Its socket has closed, which does not say when they last looked."""
    return last._replace(until=min(last.until, timezone.now() + BETWEEN_PAGES))


def keep(newest: Report) -> None:
    """On the event loop. All that come within a second are stored together."""
    _kept[newest.connection] = newest


async def store_kept() -> None:
    reports = list(_kept.values())
    _kept.clear()
    for start in range(0, len(reports), AT_A_TIME):
        await database.call(record, reports[start : start + AT_A_TIME])


def record(reports: Collection[Report]) -> None:
    """It writes nothing about those who get no notifications."""
    ids = {each.user_id for each in reports}
    query = f"SELECT user_id FROM {Subscription._meta.db_table} WHERE user_id IN ({sql.marks(ids)})"
    subscribers = {user_id for (user_id,) in sql.rows(query, *ids)}
    if kept := sorted(each for each in reports if each.user_id in subscribers):
        sql.change(
            f"INSERT INTO {Look._meta.db_table} (connection, user_id, page, seen_at, until)"
            f" VALUES {', '.join(['(%s, %s, %s, %s, %s)'] * len(kept))}"
            " ON CONFLICT (connection) DO UPDATE"
            " SET page = excluded.page, seen_at = excluded.seen_at, until = excluded.until",
            *(value for each in kept for value in each),
        )


def record_request(user_id: int, page: str) -> None:
    """For someone who has just subscribed, and whose page's reports have so far been dropped."""
    record([report(f"request:{user_id}", user_id, page, goes_on=False)])


def of(user_ids: Collection[int]) -> defaultdict[int, list[Look]]:
    found = defaultdict(list)
    for look in Look.objects.filter(user__in=user_ids):
        found[look.user_id].append(look)
    return found


def clean_up() -> None:
    Look.objects.filter(until__lt=timezone.now() - KEPT_FOR).delete()
