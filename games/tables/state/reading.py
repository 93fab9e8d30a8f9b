"""Building a snapshot from a table's rows."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import F

from accounts.models import User
from games import engine
from games.common import blocks
from games.common.identities import Identity, distinct_names, line_up
from games.common.refusals import NEWER_RULES, Refusal
from games.common.strengths import Strength, strengths
from games.models import OPEN_STATUSES, Origin, Reservation, Result, Seat, Status, Table
from games.tables.outcome import results
from games.tables.setup import eligibility
from games.tables.setup.table_settings import TableSettings
from games.tables.state.snapshots import Occupant, Pause, Rematch, Removed, SeatRequest, Snapshot


def check_rules_version(table: Table) -> None:
    """During an upgrade, or after going back, a table may be newer than this process."""
    if table.rules_version > engine.RULES_VERSION:
        raise Refusal(*NEWER_RULES)


def rows_of(table_id: str) -> tuple[Table, list[Seat]]:
    """A table, with its rematch's id as `next_id`, and its seats."""
    table = Table.objects.annotate(next_id=F("rematch")).get(pk=table_id)
    check_rules_version(table)
    seats = Seat.objects.filter(table=table_id).select_related("user").order_by("number")
    return table, list(seats)


def snapshot_of(table: Table, seats: Sequence[Seat], earlier: Snapshot | None = None) -> Snapshot:
    """Takes `rows_of`, and plays on from an earlier snapshot's state where it can."""
    settings, waiting = TableSettings.of(table), table.status == Status.WAITING
    next_id = vars(table)["next_id"]
    kept = list(table.reservations.select_related("user").order_by("number")) if waiting else []
    places: list[Seat | Reservation] = [*seats, *kept]
    names = line_up(table, ((place.number, place) for place in places))
    ratings = _ratings(table, seats) if waiting else {}
    taken = {s.number: _occupant(s, names[s.number], ratings.get(s.user_id)) for s in seats}
    devices = len({(seat.user_id, seat.device) for seat in seats if seat.user_id})
    state, events, makers = _play_log(table, earlier)
    result = None if table.status in OPEN_STATUSES else _result(table)
    unrated_reason = eligibility.in_words(table.unrated_reason)
    return Snapshot(
        id=table.id,
        seq=table.seq,
        status=table.status,
        rules=table.rules,
        seats=tuple(taken.get(number) for number in range(table.seat_count)),
        origin=Origin(table.origin),
        host_id=table.host_id,
        barred=tuple(table.barred),
        private=table.private,
        turn_seconds=settings.clock(devices, rated=not table.unrated_reason),
        history=table.history,
        pace=table.pace,
        skipped_from=table.skipped_from,
        pool=table.pool,
        unrated_reason=results.VOIDED if result and result["voided"] else unrated_reason,
        practice=table.practice,
        rematch_id=next_id,
        result=result,
        state=state,
        events=events,
        moves=len(makers),
        makers=makers,
        moved_seq=table.moved_seq,
        created_at=table.created_at,
        moved_at=table.moved_at,
        active_at=table.active_at,
        deadline=table.deadline,
        extended=table.extended,
        settings=settings,
        reserved=tuple(_occupant(_as_seat(k), names[k.number]) for k in kept),
        removed=_removed(table) if waiting and table.barred else (),
        starts_itself=table.starts_itself,
        rematch_of_id=table.rematch_of_id,
        rematch=rematch_at(next_id) if next_id else None,
        apart=blocks.kept_apart(seat.user_id for seat in seats) if result else (),
        changed_at=table.changed_at,
        shared=any(seat.companion for seat in seats),
        pause=_pause(table),
        seat_requests=_seat_requests(table),
    )


def _seat_requests(table: Table) -> tuple[SeatRequest, ...]:
    if table.status != Status.PLAYING or not table.seat_requests:
        return ()
    requests = [SeatRequest(**each) for each in table.seat_requests]
    users = User.objects.in_bulk([each.user_id for each in requests])
    names = {pk: user.display_name for pk, user in users.items()}
    return tuple(each._replace(name=names.get(each.user_id, "")) for each in requests)


def _pause(table: Table) -> Pause | None:
    if table.status != Status.PLAYING or not (about := table.pause):
        return None
    by, awaited = tuple(about["by"]), tuple(about["awaited"])
    return Pause(by, awaited, table.paused_at, about["seconds_left"])


def _play_log(
    table: Table, earlier: Snapshot | None
) -> tuple[engine.State | None, tuple[engine.Event, ...], tuple[str, ...]]:
    if table.deal is None:
        return None, (), ()
    last_move = table.moved_seq, table.moved_at
    if earlier and earlier.state and (earlier.moved_seq, earlier.moved_at) == last_move:
        return earlier.state, earlier.events, earlier.makers
    after_seq = -1
    if (
        earlier
        and earlier.state
        and earlier.moved_seq <= table.seq
        and table.actions.filter(seq=earlier.moved_seq, made_at=earlier.moved_at).exists()
    ):
        state, events, makers = earlier.state, earlier.events, earlier.makers
        after_seq = earlier.moved_seq
    else:
        (state, events), makers = engine.start(table.rules, engine.deal_from_json(table.deal)), ()
    log = table.actions.filter(seq__gt=after_seq, seq__lte=table.seq).order_by("seq")
    for data, made_by in log.values_list("data", "made_by"):
        state, happened = engine.apply(state, engine.action_from_json(data))
        events, makers = events + happened, (*makers, made_by)
    return state, events, makers


def _occupant(seat: Seat, identity: Identity, rating: Strength | None = None) -> Occupant:
    return Occupant(
        number=seat.number,
        user_id=seat.user_id,
        **identity,
        stand_in=seat.stand_in,
        resigned=seat.resigned,
        timeouts=seat.timeouts,
        resigned_seq=seat.resigned_seq,
        took_over_from=seat.took_over_from,
        rating=None if seat.companion else rating,
        face=seat.face,
        busy=seat.busy,
        companion=seat.companion,
        device=seat.device,
        holding=seat.holding,
        typed_name=seat.name,
    )


def _as_seat(kept: Reservation) -> Seat:
    return Seat(number=kept.number, user=kept.user, face=kept.face, companion=kept.companion)


def _ratings(table: Table, seats: Iterable[Seat]) -> dict[int | None, Strength]:
    found = strengths((seat.user_id for seat in seats if seat.user_id), [table.variant])
    return {user_id: rating for (user_id, _), rating in found.items()}


def _removed(table: Table) -> tuple[Removed, ...]:
    users = User.objects.filter(is_active=True).in_bulk(table.barred)
    names = distinct_names(users.values())
    return tuple(Removed(pk, names[pk]) for pk in table.barred if pk in users)


def rematch_at(table_id: str) -> Rematch | None:
    columns = "status", "started_at", "private", "barred", "seat_count", "unrated_reason"
    places = "seats__id", "seats__user", "reservations__id", "reservations__user"  # A row a pair.
    rows = Table.objects.filter(pk=table_id).values_list(*columns, *places, named=True)
    table = next(iter(rows), None)
    if table is None or (table.status == Status.ABANDONED and table.started_at is None):
        return None
    seated = {row.seats__id: row.seats__user for row in rows if row.seats__id}.values()
    awaited = {r.reservations__id: r.reservations__user for r in rows if r.reservations__id}
    return Rematch(
        status=table.status,
        private=table.private,
        seated=frozenset(filter(None, seated)),
        awaited=frozenset(awaited.values()),
        barred=frozenset(table.barred),
        unwelcome=frozenset(blocks.kept_from(seated) if table.status == Status.WAITING else ()),
        has_open_seat=len(seated) + len(awaited) < table.seat_count,
        rated=not table.unrated_reason,
    )


def _result(table: Table) -> dict[str, Any] | None:
    rows = Result.objects.filter(game=table.pk).select_related("game").order_by("seat")
    return results.stored(rows[0].game, rows, results.changes_in(table.pk)) if rows else None
