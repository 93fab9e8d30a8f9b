"""Opening a table."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.limits import RateLimit
from accounts.models import User
from games.common.prepared import prepared
from games.common.refusals import Refusal
from games.live import notices
from games.models import Origin, Seat, Table
from games.tables import inputs
from games.tables.setup import eligibility
from games.tables.setup.table_settings import TableSettings
from games.tables.state import loading, queries
from games.tables.state.snapshots import Snapshot

MAX_OPEN_TABLES = 50
OPENINGS = RateLimit("open-table", uses=300, seconds=600)


@transaction.atomic
def create(
    host: User, settings: TableSettings, bots: Sequence[str] = (), *, practice: bool = False
) -> Snapshot:
    """The host takes seat 0, and any bots the seats after it."""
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
    return make_table(settings, [host.pk, *levels], host=host, practice=practice)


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


def check_room_for_another_table(user_id: int) -> None:
    if len(_open_seats_of(user_id)) >= MAX_OPEN_TABLES:
        detail = _("You are at %(limit)s tables already. Finish or leave one first.")
        raise Refusal("too_many_tables", detail % {"limit": MAX_OPEN_TABLES}, 409)


@prepared
def _open_seats_of(user_id: int) -> QuerySet[Seat, int]:
    return Seat.at_open_tables(user_id).filter(resigned=False).values_list("pk", flat=True)
