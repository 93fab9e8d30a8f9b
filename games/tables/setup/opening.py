"""Opening a table."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models import Count
from django.utils.translation import ngettext

from accounts.limits import RateLimit
from accounts.models import User
from games.common.refusals import Reason, Refusal
from games.engine.messages import gettext as _
from games.live import notices
from games.models import OPEN_STATUSES, Origin, Seat, Table
from games.tables import inputs
from games.tables.setup import eligibility
from games.tables.setup.table_settings import TableSettings
from games.tables.state import loading, queries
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
    check_room_for_another_table(host.pk)
    if wait := OPENINGS.spend(str(host.pk)):
        detail = ngettext(
            "You have opened a great many tables. Try again in %(count)s second.",
            "You have opened a great many tables. Try again in %(count)s seconds.",
            wait,
        )
        raise Refusal("too_many_openings", detail % {"count": wait}, 429, retry_after=wait)
    hosted_by = host if origin.has_host else None
    return make_table(settings, [host.pk, *levels], origin, host=hosted_by, practice=practice)


@transaction.atomic
def make_table(
    settings: TableSettings,
    line_up: Sequence[int | str | None],
    origin: Origin = Origin.PERSON,
    **columns: object,
) -> Snapshot:
    """`line_up` is by seat: a user's id, a bot's level, or None for a free seat."""
    columns = {"starts_itself": not origin.has_host} | settings.columns() | columns
    table = Table.objects.create(origin=origin, **columns)
    Seat.objects.bulk_create(
        Seat(
            table=table, number=number, **{"bot_level" if isinstance(who, str) else "user_id": who}
        )
        for number, who in enumerate(line_up)
        if who is not None
    )
    Table.objects.filter(pk=table.pk).update(**rating_columns(table.pk))
    if not settings.private:
        notices.announce_lobby_change()
    return loading.read(table.pk)


def rating_columns(table_id: str) -> dict[str, str]:
    """Whether a game would be rated with those now seated, as columns of its table."""
    table, seats = loading.row_of(table_id), queries.seats(table_id)
    pool, unrated_reason = eligibility.pool_and_code(table, seats)
    return {"pool": pool, "unrated_reason": unrated_reason}


def at_too_many_tables(user_ids: Collection[int]) -> list[int]:
    seats = Seat.objects.filter(
        user__in=user_ids, over=False, resigned=False, table__status__in=OPEN_STATUSES
    )
    full = seats.values("user").annotate(tables=Count("pk")).filter(tables__gte=MAX_OPEN_TABLES)
    return list(full.values_list("user", flat=True))


def check_room_for_another_table(user_id: int) -> None:
    if at_too_many_tables([user_id]):
        raise Refusal(*TOO_MANY_TABLES)
