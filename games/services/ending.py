"""The end of a game: who left, who won, and the ratings, all in one transaction."""

from collections import Counter
from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from games.engine import Ended
from games.models import Action, Ending, Game, MadeBy, Outcome, Result, Status, Table
from games.services import loading, ratings
from games.services.changes import record_change
from games.services.snapshots import Snapshot

# Someone has left if more moves than both of these were made for them.
MOVES_FORGIVEN = 3
SHARE_FORGIVEN = 1 / 4


def end_early(table: Snapshot, ending: Ending) -> Snapshot:
    """End a locked table's game where it stands."""
    return record_change(table, status=store_result(table, ending))


def abandon(table: Snapshot) -> Snapshot:
    """Close a locked table. A game keeps its replay; a table that never started has none."""
    if table.playing:
        return end_early(table, Ending.ABANDONED)
    return record_change(table, status=Status.ABANDONED) if table.is_open else table


@transaction.atomic
def close_table(table_id: str) -> Snapshot:
    """An operator closes a table. That is no fault of the players, so it costs no rating."""
    table = loading.lock(table_id)
    if table.playing and table.rated:
        table = record_change(table, unrated_reason="The site's operator closed this table.")
    return abandon(table)


def store_result(table: Snapshot, ending: str | None = None) -> Status:
    """Store the game and its ratings, and return the table's new status.

    With no `ending`, the rules have ended the game and its last event says how.
    """
    last_event = table.events[-1]
    ending = last_event.reason if isinstance(last_event, Ended) else ending
    if ending is None or table.state is None:
        raise ValueError("This game has not ended.")
    now, scores, leavers = timezone.now(), table.state.scores, leavers_at(table, ending)
    outcomes = [_outcome(table, scores, s.number, ending, leavers) for s in table.occupants]
    game = Game.objects.create(
        table_id=table.id,
        variant=table.rules.variant.name,
        finished_at=now,
        ending=ending,
        moves=table.moves,
        tied=Outcome.TIE in outcomes and ending != Ending.ABANDONED,
        private=table.private,
        rated=table.rated,
        pool=table.pool,
        assisted=table.practice or Table.objects.filter(pk=table.id, coached=True).exists(),
    )
    Result.objects.bulk_create(
        Result(
            game=game,
            seat=seat.number,
            side=table.rules.side(seat.number),
            user_id=seat.user_id,
            bot_level=seat.level or "",
            score=scores[seat.number],
            outcome=outcomes[seat.number],
            leaver=seat.number in leavers,
            finished_at=now,
        )
        for seat in table.occupants
    )
    ratings.rate_game(game)
    return Status.ABANDONED if ending == Ending.ABANDONED else Status.FINISHED


def leavers_at(table: Snapshot, ending: str) -> set[int]:
    """The seats that count as having left, were the game to end now."""
    log = Action.objects.filter(table=table.id).exclude(made_by=MadeBy.REPLAY)
    moves = [(data["seat"], made_by) for data, made_by in log.values_list("data", "made_by")]
    made = Counter(seat for seat, _ in moves)
    made_for = Counter(seat for seat, made_by in moves if made_by != MadeBy.PERSON)
    return {
        person.number
        for person in table.people
        if ending == Ending.ABANDONED
        or person.stand_in
        or made_for[person.number] > max(MOVES_FORGIVEN, made[person.number] * SHARE_FORGIVEN)
    }


def _outcome(
    table: Snapshot, scores: Sequence[int], seat: int, ending: str, leavers: set[int]
) -> Outcome:
    if seat in leavers:
        only_leavers = not table.rules.teams and len(leavers) == table.rules.seats
        return Outcome.TIE if only_leavers else Outcome.LOSS
    if ending == Ending.RESIGNATION:
        return Outcome.WIN
    # A team keeps its real result, whoever left it; playing alone, everyone is above a leaver.
    rivals = [s for s in table.rules.opponents(seat) if table.rules.teams or s not in leavers]
    best = max((scores[rival] for rival in rivals), default=-1)
    if scores[seat] == best:
        return Outcome.TIE
    return Outcome.WIN if scores[seat] > best else Outcome.LOSS
