"""Opening a table."""

from collections.abc import Collection, Mapping, Sequence

from django.db import transaction
from django.db.models import Count
from django.utils.translation import ngettext

from accounts.limits import RateLimit
from accounts.models import User
from games.common.refusals import Reason, Refusal
from games.engine.messages import gettext as _
from games.live import notices
from games.models import OPEN_STATUSES, Origin, Reservation, Seat, Table
from games.tables import inputs
from games.tables.setup import eligibility
from games.tables.setup.table_settings import TableSettings
from games.tables.state import cache, reading
from games.tables.state.snapshots import Snapshot

MAX_OPEN_TABLES = 50
TOO_MANY_TABLES = Reason(
    "too_many_tables",
    _("You are at %(limit)s tables already. Finish or leave one first.", limit=MAX_OPEN_TABLES),
    409,
)
OPENINGS = RateLimit("open-table", uses=300, seconds=600)


@transaction.atomic
def create(
    host: User,
    settings: TableSettings,
    bots: Sequence[str] = (),
    *,
    practice: bool = False,
    origin: Origin = Origin.PERSON,
) -> Snapshot:
    """Whoever opens it takes seat 0, and any bots the seats after it."""
    if len(bots) > (room := settings.seats - 1):
        detail = ngettext(
            "There is room for %(count)s bot at most, beside you.",
            "There is room for %(count)s bots at most, beside you.",
            room,
        )
        raise Refusal("too_many_bots", detail % {"count": room})
    levels = [inputs.bot_level(level) for level in bots]
    check_may_open(host.pk, settings.by_days)
    hosted_by = host if origin.has_host else None
    return make_table(settings, [host.pk, *levels], origin, host=hosted_by, practice=practice)


def check_may_open(user_id: int, by_days: bool) -> None:
    """It counts as one of their openings."""
    check_room_for_another_table(user_id, by_days)
    if wait := OPENINGS.spend(str(user_id)):
        detail = ngettext(
            "You have opened a great many tables. Try again in %(count)s second.",
            "You have opened a great many tables. Try again in %(count)s seconds.",
            wait,
        )
        raise Refusal("too_many_openings", detail % {"count": wait}, 429, retry_after=wait)


@transaction.atomic
def make_table(
    settings: TableSettings,
    line_up: Sequence[int | str | None],
    origin: Origin = Origin.PERSON,
    *,
    faces: Mapping[int, str] | None = None,
    reserved: Sequence[Reservation] = (),
    **columns: object,
) -> Snapshot:
    """`line_up` is by seat: a user's id, a bot's level, or None for a free seat."""
    columns = {"starts_itself": not origin.has_host} | settings.columns() | columns
    table_id = Table.objects.create(origin=origin, **columns).pk
    Seat.objects.bulk_create(
        Seat(
            table_id=table_id,
            number=number,
            face=(faces or {}).get(number, ""),
            **{"bot_level" if isinstance(who, str) else "user_id": who},
        )
        for number, who in enumerate(line_up)
        if who is not None
    )
    for reservation in reserved:
        reservation.table_id = table_id
    Reservation.objects.bulk_create(reserved)
    table, seats = reading.rows_of(table_id)
    table.pool, table.unrated_reason = eligibility.pool_and_code(table, seats)
    table.save(update_fields=["pool", "unrated_reason"])
    if reserved or not settings.private:
        notices.announce_lobby_change()
    return cache.remember(reading.snapshot_of(table, seats))


def at_too_many_tables(user_ids: Collection[int], by_days: bool = False) -> list[int]:
    """Each kind is counted apart, so that games by days never keep anyone from a live one."""
    seats = Seat.objects.filter(
        user__in=user_ids, companion=0, over=False, resigned=False, table__status__in=OPEN_STATUSES
    ).filter(table__by_days=by_days)
    full = seats.values("user").annotate(tables=Count("pk")).filter(tables__gte=MAX_OPEN_TABLES)
    return list(full.values_list("user", flat=True))


def check_room_for_another_table(user_id: int, by_days: bool) -> None:
    if at_too_many_tables([user_id], by_days):
        raise Refusal(*TOO_MANY_TABLES)
