"""May this person have a seat here? The commands, the pages and the view's `can` all ask this."""

from collections.abc import Collection

from accounts.models import User
from games.common import blocks
from games.common.refusals import Reason, Refusal
from games.engine.messages import gettext as _
from games.models import Origin, Takeover
from games.tables import permissions
from games.tables.registry import REGISTRY
from games.tables.setup import lost_seats, opening
from games.tables.state.snapshots import Snapshot

HAD_A_SEAT = Reason(
    "had_a_seat", _("You have seen one hand of this game already, so you can only watch."), 403
)


def way_in(table: Snapshot) -> str:
    """The command that seats a newcomer."""
    return "take-over" if table.playing else "join"


def has_room(table: Snapshot) -> bool:
    """Whether anyone at all could come in."""
    if table.reserved or REGISTRY[way_in(table)].gate(table, None) is None:
        return True
    return lost_seats.may_ask(table, None) is None


def turned_away(table: Snapshot, user_ids: Collection[int]) -> dict[int, Reason]:
    """Those of these users who may not have a seat, were one free, and why."""
    newcomers = {pk for pk in user_ids if not table.seat_of(pk)}
    if not newcomers:
        return {}
    crowded = opening.at_too_many_tables(newcomers, table.by_days)
    reasons = dict.fromkeys(crowded, opening.TOO_MANY_TABLES)
    if table.playing:
        had = Takeover.objects.filter(table=table.id).values_list("user", flat=True)
        reasons |= dict.fromkeys(had, HAD_A_SEAT)
    elif table.rated:
        unexpected = [pk for pk in newcomers if not table.seat_kept_for(pk)]
        guests = User.objects.filter(pk__in=unexpected, is_guest=True).values_list("pk", flat=True)
        reasons |= dict.fromkeys(guests, permissions.NEEDS_ACCOUNT)
    reasons |= dict.fromkeys(unwelcome(table), permissions.BLOCKED)
    reasons |= dict.fromkeys(table.barred, permissions.BARRED)
    return {pk: reason for pk, reason in reasons.items() if pk in newcomers}


def unwelcome(table: Snapshot) -> set[int]:
    """Whom a block keeps from this table. At a club night, the organiser says who sits where."""
    players = [person.user_id for person in table.people if not person.resigned]
    return set() if table.origin == Origin.EVENT else blocks.kept_from(players)


def check(table: Snapshot, user_id: int) -> None:
    if reason := turned_away(table, [user_id]).get(user_id):
        raise Refusal(*reason)


def check_visitor(table: Snapshot, user_id: int | None, command: str) -> None:
    """For a page, before it makes a guest of a visitor whom the table would then refuse."""
    me = table.seat_of(user_id) or table.seat_kept_for(user_id)
    if reason := REGISTRY[command].gate(table, me):
        raise Refusal(*reason)
    if user_id is not None:
        check(table, user_id)
    elif table.rated:
        raise Refusal(*permissions.NEEDS_ACCOUNT)
