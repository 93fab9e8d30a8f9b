"""Companions: people who play under another's account, on its device or on a second one.

Each has an ordinary seat whose user is that account, so blocks, bans and presence need no case
for them. `Snapshot.seat_played_by` says which seat a device shows. A function that is given a
table, or its id, takes it locked.
"""

from django.core.exceptions import ValidationError
from django.db.models import Exists, F, OuterRef, QuerySet

from accounts import former_names, names
from accounts.models import User
from games.common.refusals import NOT_SEATED, Reason, Refusal
from games.engine.messages import gettext as _
from games.models import Reservation, Result, Seat
from games.tables import permissions
from games.tables.state.snapshots import Occupant, Snapshot

NO_HOST = Reason("no_host", _("The site has chosen who plays at this table."), 409)
RATED = Reason(
    "rated_table", _("This game is rated, so each player needs an account of their own."), 409
)
NO_ROOM = Reason("table_full", _("There is no free seat for another player."), 409)
HAS_OWN_SEAT = Reason("has_own_seat", _("This device has a seat of its own already."), 409)
#: What a companion's seat and its reservation have in common.
COLUMNS = ("number", "user_id", "companion", "name", "device", "face")


def may_add(table: Snapshot, me: Occupant | None) -> Reason | None:
    """It makes the game friendly, which at a rated table is for the host to decide."""
    if me is None:
        return NOT_SEATED
    if reason := permissions.waiting(table, me):
        return reason
    if not table.origin.has_host:
        return NO_HOST
    if table.rated and me.user_id != table.host_id:
        return RATED
    return None if table.open_seats else NO_ROOM


def new_seat(table: Snapshot, me: Occupant, number: int, name: str, face: str, device: str) -> None:
    theirs = [each for each in (*table.people, *table.reserved) if each.user_id == me.user_id]
    Seat.objects.create(
        table_id=table.id,
        number=number,
        user_id=me.user_id,
        companion=max(each.companion for each in theirs) + 1,
        name=_checked_name(me, name),
        device=device,
        face=face,
    )


def seat_awaited(table_id: str, user_id: int) -> None:
    """When an account sits down, so do the companions for whom seats were kept."""
    kept = Reservation.objects.filter(table=table_id, user=user_id, companion__gt=0)
    Seat.objects.bulk_create(Seat(table_id=table_id, **each) for each in kept.values(*COLUMNS))
    kept.delete()


def drop_unaccompanied(table_id: str) -> None:
    """A companion has a place only while the account has one, taken or reserved."""
    own = {"table": table_id, "user": OuterRef("user"), "companion": 0}
    has_place = Exists(Seat.objects.filter(**own)) | Exists(Reservation.objects.filter(**own))
    for model in (Seat, Reservation):
        model.objects.filter(~has_place, table=table_id, companion__gt=0).delete()


def results_of(user_id: int) -> QuerySet[Result]:
    """Those of an account's companions."""
    seat = {"user": user_id, "companion__gt": 0, "number": F("seat")}
    return Result.objects.filter(**{f"game__table__seats__{k}": v for k, v in seat.items()})


def erase(user_id: int) -> None:
    results_of(user_id).update(name="")
    for model in (Seat, Reservation):
        model.objects.filter(user=user_id, companion__gt=0).update(name="")


def make_up_names(user_id: int) -> None:
    """Replace every name that this account has given a companion."""
    seats = Seat.objects.filter(user=user_id, companion__gt=0)
    kept = Reservation.objects.filter(user=user_id, companion__gt=0)
    for old in set(seats.values_list("name", flat=True)):
        new = names.clean_nickname("")
        for rows in (results_of(user_id), seats, kept):
            rows.filter(name=old).update(name=new)


def _checked_name(me: Occupant, typed: str) -> str:
    try:
        name = names.clean_nickname(typed)
        if typed.strip():
            former_names.refuse_own(User.objects.get(pk=me.user_id or 0), name)
    except ValidationError as error:
        raise Refusal("bad_name", error.messages[0]) from None
    return name
