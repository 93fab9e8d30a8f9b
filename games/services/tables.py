"""Opening a table."""

from collections.abc import Sequence
from typing import Final, Literal

from django.db import transaction

from accounts.limits import RateLimit
from accounts.models import User
from games.engine import InvalidSetup, rules_for
from games.models import OPEN_STATUSES, History, Pace, Seat, Table
from games.services import announcing, eligibility, inputs, loading
from games.services.errors import Refusal
from games.services.snapshots import Snapshot

MAX_OPEN_TABLES = 50
OPENINGS = RateLimit("open-table", uses=300, seconds=600)
MIN_TURN_SECONDS, MAX_TURN_SECONDS = 15, 300
DEFAULT_CLOCK: Final = "default"


@transaction.atomic
def open_table(
    host: User,
    variant: str,
    seats: int,
    *,
    options: object = None,
    bots: Sequence[str] = (),
    rated: bool = False,
    private: bool = False,
    turn_seconds: int | Literal["default"] | None = DEFAULT_CLOCK,
    history: str = History.FULL,
    pace: str = Pace.NORMAL,
    practice: bool = False,
) -> Snapshot:
    """The host takes seat 0 and any bots the seats after it. `turn_seconds=None` is no clock."""
    try:
        rules = rules_for(variant, seats, options)
    except InvalidSetup as error:
        raise Refusal(error.code, str(error)) from None
    if len(bots) >= seats:
        room = "one bot" if seats == 2 else f"{seats - 1} bots"
        raise Refusal("too_many_bots", f"There is room for {room} at most, beside you.")
    levels = [inputs.bot_level(level) for level in bots]
    check_room_for_another_table(host.pk)
    if wait := OPENINGS.spend(str(host.pk)):
        detail = f"You have opened a great many tables. Try again in {wait} seconds."
        raise Refusal("too_many_openings", detail, 429, retry_after=wait)
    table = Table.objects.create(
        variant=variant,
        seat_count=seats,
        options=rules.options,
        host=host,
        opened_as_rated=rated,
        private=private,
        turn_seconds=None if turn_seconds == DEFAULT_CLOCK else _checked_clock(turn_seconds),
        default_clock=turn_seconds == DEFAULT_CLOCK,
        history=inputs.one_of(history, History.values, "history"),
        pace=inputs.one_of(pace, Pace.values, "pace"),
        practice=practice,
    )
    bot_seats = [Seat(table=table, number=n, bot_level=level) for n, level in enumerate(levels, 1)]
    Seat.objects.bulk_create([Seat(table=table, number=0, user=host), *bot_seats])
    Table.objects.filter(pk=table.pk).update(**rating_columns(table.pk))
    if not private:
        announcing.announce_lobby_change()
    return loading.read(table.pk)


def rating_columns(table_id: str) -> dict[str, str]:
    """Whether a game would be rated with those now seated, as columns of its table."""
    table = Table.objects.get(pk=table_id)
    seats = list(table.seats.select_related("user").order_by("number"))
    pool, unrated_reason = eligibility.judge(table, seats)
    return {"pool": pool, "unrated_reason": unrated_reason}


def check_room_for_another_table(user_id: int) -> None:
    seats = Seat.objects.filter(user=user_id, resigned=False, table__status__in=OPEN_STATUSES)
    if seats.count() >= MAX_OPEN_TABLES:
        detail = f"You are at {MAX_OPEN_TABLES} tables already. Finish or leave one first."
        raise Refusal("too_many_tables", detail, 409)


def _checked_clock(seconds: object) -> int | None:
    if seconds is None or (
        type(seconds) is int and MIN_TURN_SECONDS <= seconds <= MAX_TURN_SECONDS
    ):
        return seconds
    limits = f"{MIN_TURN_SECONDS} to {MAX_TURN_SECONDS}"
    raise Refusal("invalid", f"A turn lasts {limits} seconds, or has no clock.")
