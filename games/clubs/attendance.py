"""Who is at a club night: checking in, leaving, and not turning up at one's table."""

from collections.abc import Collection, Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Greatest, Least
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs import access, limits, news, nights
from games.clubs.access import Visit
from games.common import blocks
from games.common.refusals import Refusal
from games.models import (
    CURRENT_ROLES,
    Action,
    CheckIn,
    MadeBy,
    Member,
    Night,
    Pace,
    Place,
    Presence,
    Round,
    Seat,
    Status,
)
from games.tables import availability
from games.tables.presence import pausing
from games.tables.state import loading
from games.tables.state.changes import record_change
from games.tables.state.damage import skip_if_damaged
from games.tables.state.snapshots import Snapshot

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
    news.changed(night.pk)
    return row


def renew(night: Night, user_ids: Iterable[int]) -> None:
    """These people have the night's page open. Those who are present stay so."""
    now = timezone.now()
    due = present(night).filter(member__user__in=list(user_ids), seen_at__lt=now - API_LEASE / 2)
    if ids := list(due.values_list("pk", flat=True)):  # On SQLite, any update takes the one lock.
        CheckIn.objects.filter(pk__in=ids).update(seen_at=now, present_until=now + PHONE_LEASE)


def check_out(visit: Visit, night: Night, member_id: int | None = None) -> None:
    """They are seated no more, and a bot plays out any hand of theirs."""
    with transaction.atomic():
        visit, night = access.lock_night(visit, night)
        member = _whom(visit, member_id)
        night.check_ins.filter(member=member, left=False).update(left=True, seen_at=timezone.now())
        news.changed(night.pk)
    seats = Seat.objects.filter(
        user=member.user_id, table__of_club__round__night=night, table__status=Status.PLAYING
    )
    for table_id in list(seats.values_list("table", flat=True)):
        _stand_in_for(night.pk, table_id, seats)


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
                missing = _stand_in_for(due.night_id, table_id, Seat.objects.exclude(user__in=came))
                _mark_absent(due.night_id, missing)
        Round.objects.filter(pk=due.pk).update(roll_call_at=None)
        news.changed(due.night_id)


@transaction.atomic
def call_time(table_id: str) -> None:
    """Bots finish the game at once, paused or not. Those who were playing have not gone away."""
    table = loading.lock(table_id)
    if not table.playing:
        return
    awaited = table.pause.awaited if table.paused and table.pause else ()
    playing = [p.number for p in table.people if not p.stand_in and p.number not in awaited]
    _places_at(table_id).filter(seat__in=playing).update(time_called=True)
    Seat.objects.filter(table=table_id).exclude(user=None).update(stand_in=True)
    record_change(table, (), pace=Pace.INSTANT, **pausing.columns(None))


def no_shows(table_id: str) -> set[int]:
    """The seats that a bot holds for someone who never came. A look at one's hand is coming."""
    chose_to_resign = Q(resigned=True, user__is_active=True)  # A closed account resigns by itself.
    held = Seat.objects.filter(table=table_id, stand_in=True).exclude(chose_to_resign)
    held = held.exclude(user__in=Presence.objects.filter(table=table_id).values("user"))
    if not (numbers := set(held.values_list("number", flat=True))):
        return numbers
    own = Action.objects.filter(table=table_id, made_by=MadeBy.PERSON)  # They outlast a presence.
    return numbers - {data["seat"] for data in own.values_list("data", flat=True)}


def never_came(table: Snapshot) -> set[int]:
    """`no_shows`, and the seats that were taken from them for latecomers."""
    dealt = _places_at(table.id).exclude(member=None).values_list("seat", flat=True)
    starters = {person.number for person in table.people if not person.took_over_from}
    return (no_shows(table.id) & starters) | (set(dealt) - starters)


def note_game_over(
    night_id: str, seats: Iterable[Seat], relieved: Collection[int], absent: Collection[int | None]
) -> None:
    """Whoever saw the game out is still here, and so are the seats `relieved` by "Time is up".

    Whoever else left it to a bot must check in again. `absent` has the users who never came.
    """
    now = timezone.now()
    came = Presence.objects.filter(table__of_club__round__night=night_id, until__gt=now - API_LEASE)
    looking = set(came.values_list("user", flat=True))
    stayed = {
        seat.user_id: not seat.stand_in or seat.number in relieved or seat.user_id in looking
        for seat in seats
        if seat.user_id
    }
    rows = _rows(night_id, [user for user, here in stayed.items() if here]).filter(left=False)
    rows.update(seen_at=now, present_until=Greatest("present_until", now + PHONE_LEASE))
    gone = {user for user, here in stayed.items() if not here}
    _end_leases(night_id, gone)
    _mark_absent(night_id, gone.intersection(absent))


@transaction.atomic
def _stand_in_for(night_id: str, table_id: str, seats: QuerySet[Seat]) -> list[int]:
    """Bots take those of `seats` that people have at this table. Returns the people's ids.

    If that leaves only bots, the game waits for whoever has neither resigned nor checked out.
    """
    table = loading.lock(table_id)
    if not table.playing:
        return []
    seats = seats.filter(table=table_id, stand_in=False).exclude(user=None)
    users = list(seats.values_list("user", flat=True))
    players = [person.user_id for person in table.people if not person.resigned]
    expected = _rows(night_id, players).filter(left=False).exists()
    if users or (table.paused and not expected):
        Seat.objects.filter(table=table_id, user__in=users).update(stand_in=True)
        if expected:
            pausing.wait_if_only_bots_play(record_change(table))
        else:
            record_change(table, (), **pausing.columns(None))
        news.changed(night_id)
    return users


def _places_at(table_id: str) -> QuerySet[Place]:
    return Place.objects.filter(round__tables=table_id, table_number=F("round__tables__number"))


def _mark_absent(night_id: str, user_ids: Iterable[int | None]) -> None:
    """At once, since the next round may be dealt at any moment."""
    until = Least("present_until", F("seen_at") + API_LEASE, timezone.now())
    _rows(night_id, user_ids).update(present_until=until)


def _end_leases(night_id: str, user_ids: Iterable[int | None]) -> None:
    """Whoever has the night's page open renews theirs in time."""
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
    """In place of a bot, at a mixer or in their own team. Otherwise on the bench, for a swap.

    The deal finds a table for whoever is still on the bench.
    """
    draft = night.rounds.filter(started_at=None).first()
    if draft is None or draft.places.filter(member=member).exists():
        return
    free = draft.places.filter(member=None).exclude(table_number=Place.BYE)
    if night.has_fixed_teams:
        free = free.filter(team=team) if team else free.none()
    else:
        blocked = draft.places.filter(member__user__in=blocks.kept_from([member.user_id]))
        free = free.exclude(table_number__in=blocked.values("table_number"))
    place = free.order_by("seat", "table_number").first()
    place = place or Place(round=draft, table_number=Place.BYE, seat=0)
    place.member = member
    place.save()
