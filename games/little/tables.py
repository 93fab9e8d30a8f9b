"""Opening a table for little ones, sitting down by picking a face, and finding the next game."""

from contextlib import suppress

from django.db import transaction

from accounts.models import User
from games.common.refusals import Refusal
from games.models import Pace, Seat, Status
from games.tables import commands
from games.tables.presence.attendance import present_seats
from games.tables.setup import opening
from games.tables.setup.newcomers import way_in
from games.tables.setup.table_settings import PICTURE_GAME, TableSettings
from games.tables.state import loading
from games.tables.state.snapshots import Snapshot

SETTINGS = TableSettings.checked(
    variant=PICTURE_GAME,
    seats=3,
    options={"book": 2},
    private=True,
    turn_seconds=None,
    pace=Pace.SLOW.value,
    late_arrivals=True,
    little_ones=True,
)


@transaction.atomic
def open_table(host: User) -> Snapshot:
    """Its other seats stay free for invited devices, until the page fills them with easy bots.

    A table that the host has opened so and not started serves again.
    """
    User.objects.select_for_update(no_key=True).get(pk=host.pk)  # Two taps take turns.
    unused = Seat.at_open_tables(host.pk).filter(
        table__little_ones=True, table__status=Status.WAITING, table__host=host
    )
    seat = unused.first()
    return loading.load(seat.table_id) if seat else opening.create(host, SETTINGS)


def next_game(old: Snapshot, user: User) -> Snapshot:
    """For someone who cannot ask for this table's rematch: a seat where the others have got to,
    or else a table of their own. They keep their face if it is free."""
    table = _join_the_others(old, user.pk) or open_table(user)
    was, me = old.seat_of(user.pk), table.seat_of(user.pk)
    if was and was.face and me and not me.face:
        with suppress(Refusal):
            return commands.perform(table.id, user.pk, "face", {"face": was.face})
    return table


def _join_the_others(table: Snapshot, user_id: int) -> Snapshot | None:
    while table.rematch_id and table.rematch_shown_to(table.seat_of(user_id)):
        table = loading.load(table.rematch_id)
    if not (table.settings.little_ones and table.is_open):
        return None
    if me := table.seat_of(user_id):
        return None if me.resigned else table
    if present_seats(table):
        with suppress(Refusal):
            return commands.perform(table.id, user_id, way_in(table))
    return None


@transaction.atomic
def sit_down(table_id: str, user_id: int, face: object) -> Snapshot:
    """With the face, or not at all."""
    table = loading.lock(table_id)
    if not table.seat_of(user_id):
        commands.perform(table_id, user_id, way_in(table))
    return commands.perform(table_id, user_id, "face", {"face": face})
