"""A late arrival takes a bot's seat. They play it unrated, and nothing changes for the others."""

from django.db import transaction

from games.common.refusals import GAME_OVER, NOT_STARTED, RESIGNED, Reason, Refusal
from games.engine.messages import gettext as _
from games.models import Pace, Seat, Takeover
from games.tables import permissions
from games.tables.setup import newcomers
from games.tables.state import loading
from games.tables.state.changes import record_change
from games.tables.state.snapshots import Occupant, Snapshot
from games.tables.wire import announcing

NOT_ALLOWED = Reason(
    "no_late_arrivals", _("This table takes no late arrivals. You can watch."), 403
)
NO_BOT = Reason("no_bot", _("No bot has a seat here to give up. You can watch."), 409)


def may_take_over(table: Snapshot, me: Occupant | None) -> Reason | None:
    allowed = table.settings.late_arrivals and not table.rated
    return _why_not(table, me) or (None if allowed else NOT_ALLOWED)


@transaction.atomic
def seat_latecomer(table_id: str, user_id: int, number: int | None = None) -> Snapshot:
    """For an organiser: the table need be neither friendly nor open to late arrivals."""
    table = loading.lock(table_id)
    if reason := _why_not(table, table.seat_of(user_id)):
        raise Refusal(*reason)
    return take_over(table, user_id, number)


def take_over(table: Snapshot, user_id: int, number: int | None) -> Snapshot:
    """Takes the table locked. With no `number`, the seat where a person is most wanted."""
    newcomers.check(table, user_id)
    bot = _most_wanted(table) if number is None else table.seats[number]
    if bot is None or not bot.level:
        raise Refusal("seat_taken", _("A person has that seat. Choose a bot’s."), 409)
    Takeover.objects.create(table_id=table.id, user_id=user_id, number=bot.number)
    Seat.objects.filter(table=table.id, number=bot.number).update(
        user=user_id, bot_level="", took_over_from=bot.level
    )
    pace = Pace.FAST if table.pace == Pace.INSTANT else table.pace  # Two could not both follow it.
    table = record_change(table, pace=pace, skipped_from=None)
    announcing.announce_presence(table)
    return table


def _why_not(table: Snapshot, me: Occupant | None) -> Reason | None:
    if not table.playing:
        return NOT_STARTED if table.is_open else GAME_OVER
    if me:
        return RESIGNED if me.resigned else permissions.PLAYING
    return None if any(seat.level for seat in table.occupants) else NO_BOT


def _most_wanted(table: Snapshot) -> Occupant:
    """One with cards, on the side with the fewest people."""
    assert table.state is not None
    hands, side = table.state.hands, table.rules.side
    sides = [side(person.number) for person in table.people if not person.resigned]

    def order(bot: Occupant) -> tuple[bool, int, int]:
        return not hands[bot.number], sides.count(side(bot.number)), -len(hands[bot.number])

    return min((seat for seat in table.occupants if seat.level), key=order)
