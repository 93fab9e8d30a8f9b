"""The end of a game: its result and its ratings, stored in one transaction."""

from dataclasses import asdict

from django.db import transaction
from django.utils import timezone

from games.engine import Ended
from games.models import Action, Cause, Ending, Game, Origin, Outcome, Result, Seat, Status, Table
from games.tables import hooks
from games.tables.outcome import forfeits, judging, shapes
from games.tables.state import loading
from games.tables.state.changes import record_change
from games.tables.state.snapshots import Snapshot


def end_early(table: Snapshot, ending: Ending, cause: str = "") -> Snapshot:
    """End a locked table's game where it stands."""
    return record_change(table, status=store_result(table, ending, cause))


def abandon(table: Snapshot, cause: str = Cause.EXPIRED) -> Snapshot:
    """Close a locked table. A game keeps its replay; a table that never started has none."""
    if not table.playing:
        return record_change(table, status=Status.ABANDONED) if table.is_open else table
    if table.rated and judging.blames_nobody(table, cause):
        table = record_change(table, unrated_reason=cause)
    won = judging.won_by_resignation(table)
    return end_early(table, Ending.RESIGNATION if won else Ending.ABANDONED, cause)


@transaction.atomic
def close_table(table_id: str) -> Snapshot:
    """An operator closes a table. That is no fault of the players, so it costs no rating."""
    return abandon(loading.lock(table_id), Cause.CLOSED)


def store_result(table: Snapshot, ending: str | None = None, cause: str = "") -> Status:
    """Store the game and its ratings, and return the table's new status.

    With no `ending`, the rules have ended the game and its last event says how.
    """
    last_event = table.events[-1]
    ending = last_event.reason if isinstance(last_event, Ended) else ending
    if ending is None or table.state is None:
        raise ValueError("This game has not ended.")
    log = Action.objects.filter(table=table.id).values_list("data", "made_by")
    rulings = judging.judge(table, ending, cause, ((data["seat"], by) for data, by in log))
    if table.origin == Origin.EVENT:
        absent = {seat for find in hooks.never_came for seat in find(table)}
        rulings = forfeits.applied(table, ending, rulings, absent)
    now = timezone.now()
    results = [
        Result(
            game_id=table.id,
            seat=seat.number,
            side=table.rules.side(seat.number),
            user_id=None if seat.companion else seat.user_id,
            name=seat.typed_name,
            bot_level=seat.level or seat.took_over_from,
            face=seat.face,
            took_over=bool(seat.took_over_from),
            score=table.state.scores[seat.number],
            finished_at=now,
            **asdict(rulings[seat.number]),
        )
        for seat in table.occupants
    ]
    game = Game.objects.create(
        table_id=table.id,
        variant=table.rules.variant.name,
        finished_at=now,
        ending=ending,
        cause=cause,
        moves=table.moves,
        tied=any(ruling.outcome == Outcome.TIE for ruling in rulings),
        bots_only=all(seat.kind in ("bot", "program") for seat in table.occupants),
        private=table.private,
        rated=table.rated,
        pool=table.pool,
        assisted=table.practice or Table.objects.filter(pk=table.id, coached=True).exists(),
        **shapes.shape_of(table.rules, table.events, ending, results),
    )
    Result.objects.bulk_create(results)
    Seat.objects.filter(table=table.id).update(over=True)
    for handler in hooks.when_a_game_ends:
        handler(game)
    return Status.ABANDONED if ending == Ending.ABANDONED else Status.FINISHED
