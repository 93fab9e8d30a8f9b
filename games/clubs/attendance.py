"""Who is at a club night: checking in, leaving, and not turning up at one's table."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Greatest, Least
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs import access, limits, nights
from games.clubs.access import Visit
from games.common.refusals import Refusal
from games.models import (
    CURRENT_ROLES,
    Action,
    CheckIn,
    MadeBy,
    Member,
    Night,
    Place,
    Presence,
    Round,
    Seat,
    Status,
)
from games.tables import availability
from games.tables.state import loading
from games.tables.state.changes import record_change
from games.tables.state.damage import skip_if_damaged

#: How long someone counts as present. A program calls again; a phone is put in a pocket.
API_LEASE = timedelta(minutes=1)
PHONE_LEASE = timedelta(hours=1)
#: After the deal, before a bot stands in. Whoever arrives later gets their seat back.
TIME_TO_SIT_DOWN = timedelta(seconds=20)


@transaction.atomic
def check_in(
    visit: Visit, night: Night, lease: timedelta = API_LEASE, member_id: int | None = None
) -> CheckIn:
    """With `member_id`, an organiser checks in someone else."""
    visit, night = access.lock_night(visit, night)
    member, now = _whom(visit, member_id), timezone.now()
    nights.check_open(night)
    if present(night).exclude(member=member).count() >= limits.MAX_AT_A_NIGHT:
        detail = _("This club night is full: %(limit)s people are here.")
        raise Refusal("event_full", detail % {"limit": limits.MAX_AT_A_NIGHT}, 409)
    fresh = {"seen_at": now, "present_until": now + lease, "left": False}
    row, _created = night.check_ins.update_or_create(member=member, defaults=fresh)
    _add_to_draft(night, member, row.team)
    return row


def renew(row: CheckIn) -> None:
    """Someone who is present has the night's page open."""
    now = timezone.now()
    if row.seen_at < now - API_LEASE / 2:
        CheckIn.objects.filter(pk=row.pk).update(seen_at=now, present_until=now + PHONE_LEASE)


def check_out(visit: Visit, night: Night, member_id: int | None = None) -> None:
    """They are seated no more, and a bot plays out any hand of theirs."""
    with transaction.atomic():
        visit, night = access.lock_night(visit, night)
        member = _whom(visit, member_id)
        night.check_ins.filter(member=member).update(left=True)
        member.places.filter(round__night=night, round__started_at=None).update(member=None)
    seats = Seat.objects.filter(
        user=member.user_id, table__of_club__round__night=night, table__status=Status.PLAYING
    )
    for table_id in list(seats.values_list("table", flat=True)):
        stand_in_for(table_id, seats)


def present(night: Night) -> QuerySet[CheckIn]:
    return night.check_ins.filter(
        left=False,
        present_until__gt=timezone.now(),
        member__role__in=CURRENT_ROLES,
        member__user__is_active=True,
    )


def free(night: Night) -> QuerySet[CheckIn]:
    """Those present whom a round may seat. Anyone in a game elsewhere sits it out."""
    here = present(night)
    busy = availability.playing(set(here.values_list("member__user", flat=True)))
    return here.exclude(member__user__in=busy)


def find_no_shows() -> None:
    """A job: a bot stands in for whoever has not come to their table."""
    for due in Round.objects.filter(roll_call_at__lte=timezone.now()):
        for table_id in due.tables.values_list("pk", flat=True):
            came = Presence.objects.filter(table=table_id).values("user")
            with skip_if_damaged(table_id):
                missing = stand_in_for(table_id, Seat.objects.exclude(user__in=came))
                _end_leases(due.night_id, missing)
        Round.objects.filter(pk=due.pk).update(roll_call_at=None)


@transaction.atomic
def stand_in_for(table_id: str, seats: QuerySet[Seat], **columns: object) -> list[int]:
    """Bots take those of `seats` that people have at this table. Returns the people's ids."""
    table = loading.lock(table_id)
    seats = seats.filter(table=table_id, stand_in=False).exclude(user=None)
    users = list(seats.values_list("user", flat=True)) if table.playing else []
    if users or (columns and table.playing):
        Seat.objects.filter(table=table_id, user__in=users).update(stand_in=True)
        record_change(table, (), **columns)
    return users


def no_shows(table_id: str) -> set[int]:
    """The seats that a bot holds for someone who never came. A look at one's hand is coming."""
    held = Seat.objects.filter(table=table_id, stand_in=True, resigned=False)
    held = held.exclude(user__in=Presence.objects.filter(table=table_id).values("user"))
    if not (numbers := set(held.values_list("number", flat=True))):
        return numbers
    own = Action.objects.filter(table=table_id, made_by=MadeBy.PERSON)  # They outlast a presence.
    return numbers - {data["seat"] for data in own.values_list("data", flat=True)}


def note_game_over(night_id: str, seats: Iterable[Seat]) -> None:
    """Whoever saw the game out is still here. Whoever left it to a bot must check in again."""
    now = timezone.now()
    came = Presence.objects.filter(table__of_club__round__night=night_id, until__gt=now - API_LEASE)
    looking = set(came.values_list("user", flat=True))
    stayed = {seat.user_id: not seat.stand_in or seat.user_id in looking for seat in seats}
    rows = _rows(night_id, [user for user, here in stayed.items() if here])
    rows.update(seen_at=now, present_until=Greatest("present_until", now + PHONE_LEASE))
    _end_leases(night_id, [user for user, here in stayed.items() if not here])


def _end_leases(night_id: str, user_ids: Iterable[int | None]) -> None:
    _rows(night_id, user_ids).update(present_until=Least("present_until", F("seen_at") + API_LEASE))


def _rows(night_id: str, user_ids: Iterable[int | None]) -> QuerySet[CheckIn]:
    return CheckIn.objects.filter(night=night_id, member__user__in=list(user_ids))


def _whom(visit: Visit, member_id: int | None) -> Member:
    if member_id is None:
        return visit.member()
    visit.organiser()
    if member := visit.club.members.filter(pk=member_id, role__in=CURRENT_ROLES).first():
        return member
    raise Refusal("no_such_member", _("That person is not in the club."), 409)


def _add_to_draft(night: Night, member: Member, team: int | None) -> None:
    """In place of a bot, at a mixer or in their own team. Otherwise on the bench, for a swap."""
    draft = night.rounds.filter(started_at=None).first()
    if draft is None or draft.places.filter(member=member).exists():
        return
    free = draft.places.filter(member=None).order_by("seat", "table_number")
    if night.has_fixed_teams:
        place = free.filter(team=team).first() if team else None
    else:
        place = free.exclude(table_number=Place.BYE).first()
    place = place or Place(round=draft, table_number=Place.BYE, seat=0)
    place.member = member
    place.save()
