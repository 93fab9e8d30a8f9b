"""When a turn times out, and finding the tables that are due. Safe in many processes."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Case, F, Q, When
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone

from games.common import sql
from games.models import Origin, Presence, Pulse, Status, Table
from games.tables import pacing
from games.tables.presence.attendance import ends_by_seat, leases_at, present_by_table
from games.tables.state import loading
from games.tables.state.damage import skip_if_damaged
from games.tables.state.snapshots import Occupant, Snapshot

CLAIM_EXTENSION = timedelta(minutes=1)
IDLE_LIMIT = timedelta(days=7)  # A game expires this long after its last move.
TIME_TO_SETTLE = timedelta(seconds=5)
# How long little ones wait for a player who has gone. It is enough for a page to reconnect.
TIME_TO_COME_BACK = timedelta(seconds=10)


def fresh_deadline(table: Snapshot, now: datetime) -> datetime | None:
    """The deadline of a turn that begins now. Bots have none, and nor has a paused game."""
    if table.awaited is None or table.turn_seconds is None:
        return None
    return now + timedelta(seconds=table.turn_seconds)


def time_left(table: Snapshot, since: datetime | None) -> timedelta | None:
    """What a turn gets back after a pause or a rest that began then. If nobody knows when, all."""
    if not (table.deadline and table.turn_seconds):
        return None
    whole = timedelta(seconds=table.turn_seconds) + CLAIM_EXTENSION * table.extended
    return whole if since is None else min(whole, max(table.deadline - since, TIME_TO_SETTLE))


def last_deadline(row: Table) -> datetime:
    """A pause does not put off expiry, so a long turn after one must end before the game does."""
    return max(row.moved_at, row.idle_from or row.moved_at) + IDLE_LIMIT - timedelta(minutes=1)


def stand_in_due_at(table: Snapshot) -> datetime | None:
    """When a bot takes the seat on turn, if its player is gone by then and another is waiting.

    With no clock, it is for the others to hand that seat over, which small children cannot do.
    """
    on_turn = table.awaited
    if not table.settings.little_ones or table.turn_seconds or not on_turn:
        return None
    seen = [end for at, end in ends_by_seat(table, leases_at(table.id)) if at == on_turn.number]
    return max([table.active_at, *seen]) + TIME_TO_COME_BACK


def bots_to_consult(table: Snapshot) -> list[Occupant]:
    """Bots that may act now: any that could claim out of turn, then the one on turn."""
    on_turn, state = table.on_turn, table.state
    if on_turn is None or state is None or table.paused:
        return []
    seats = [on_turn]
    if table.rules.claim_anytime:
        seats[:0] = [s for s in table.occupants if s is not on_turn and state.hands[s.number]]
    return [seat for seat in seats if seat.bot_level]


def due_at(table: Snapshot) -> datetime | None:
    if not bots_to_consult(table):
        return table.deadline
    return table.moved_at + timedelta(seconds=pacing.seconds_to_wait(table))


LEASE = timedelta(seconds=5)  # If a runner dies holding a table, another takes it after this.
PULSE_INTERVAL = timedelta(seconds=2)
OUTAGE = 2 * PULSE_INTERVAL
LONG_OUTAGE = timedelta(minutes=5)  # One that also puts back the day on which a table expires.
TIME_TO_RECONNECT = timedelta(seconds=5)
TIME_TO_ADMIT = timedelta(milliseconds=30)  # For each socket of a crowd that comes back together.
_NEVER_RESTING = Q(by_days=True) | Q(origin__in=[each for each in Origin if not each.clocks_rest])


def take_due_tables(limit: int) -> list[Snapshot]:
    """Lease the tables where a bot or a clock is due, and rest those with no player present."""
    now = timezone.now()
    if not sql.rows(f"SELECT 1 FROM {Table._meta.db_table} WHERE due_at <= %s LIMIT 1", now):
        return []  # The usual case, which then takes no write lock.
    due = Table.objects.filter(due_at__lte=now).order_by("due_at").values_list("pk", flat=True)
    with transaction.atomic():
        ids = list(due.select_for_update(skip_locked=True, no_key=True)[:limit])
        restless = Table.objects.filter(_NEVER_RESTING, pk__in=ids)
        attended = {*present_by_table(ids), *restless.values_list("pk", flat=True)}
        Table.objects.filter(pk__in=set(ids) - attended).update(due_at=None, resting=True)
        Table.objects.filter(pk__in=attended).update(due_at=now + LEASE)
    tables = []
    for table_id in attended:
        with skip_if_damaged(table_id):
            tables.append(loading.load(table_id))
    return tables


def wait_for_person(table: Snapshot) -> None:
    """No bot wants to act in this position, so nothing is due before the deadline."""
    Table.objects.filter(pk=table.id, seq=table.seq).update(due_at=F("deadline"))


def pulse(starting: bool = False) -> None:
    """Record that the site is up. After an outage, first give back the time that it took."""
    with transaction.atomic():
        pulses = Pulse.objects.select_for_update()
        last, is_first = pulses.get_or_create(pk=1, defaults={"at": timezone.now()})
        now = timezone.now()
        # A quick restart looks like a second process starting, so both add a few seconds.
        if now - last.at > OUTAGE or (starting and not is_first):
            _give_back(last.at, now - last.at + TIME_TO_RECONNECT)
        pulses.update(at=now)


def _give_back(went_down: datetime, lost: timedelta) -> None:
    caught = playing = Table.objects.filter(status=Status.PLAYING)
    if lost < LONG_OUTAGE:  # It may only be a busy moment, so touch no more than it takes.
        live = playing.filter(by_days=False).values("pk")
        due_soon = Table.objects.filter(due_at__lt=went_down + lost + LONG_OUTAGE).values("pk")
        caught = Table.objects.filter(pk__in=live.union(due_soon), resting=False)
        caught = caught.filter(deadline__isnull=False)
    caught = caught.filter(moved_at__lt=went_down + OUTAGE)
    # Locked in the order in which moves lock them, or PostgreSQL would deadlock.
    ids = caught.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True)
    if list(ids):
        caught.update(
            deadline=F("deadline") + lost,
            # Or the runner would read each of these games, only to find that nothing is due.
            due_at=Case(When(due_at=F("deadline"), then=F("due_at") + lost), default=F("due_at")),
            active_at=F("active_at") + lost,
            idle_from=Greatest("moved_at", Coalesce("idle_from", "moved_at")) + lost,
        )
        crowd = Presence.objects.filter(is_socket=True, until__gt=went_down).count()
        all_back = went_down + lost + crowd * TIME_TO_ADMIT
        caught.filter(deadline__lt=all_back).update(deadline=all_back)
