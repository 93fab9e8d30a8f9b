"""Planning a club night, changing it, and opening and ending it."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.clubs import access, clubs, limits, news, standings, weeks
from games.clubs.access import Visit
from games.clubs.names import clean_name
from games.common.refusals import Refusal
from games.models import (
    CURRENT_ROLES,
    OPEN_STATUSES,
    Club,
    ClubTable,
    Format,
    Member,
    Night,
    WeeklyNight,
)
from games.tables import inputs
from games.tables.setup.table_settings import TableSettings

FURTHEST_AHEAD = timedelta(days=366)
#: A night that is opened sooner than this before its time is another occasion.
EARLIEST_OPENING = timedelta(hours=12)


@dataclass(frozen=True)
class Plan:
    """With no `starts_at`, the night is open at once."""

    settings: TableSettings
    format: str = Format.MIXER
    name: str = ""
    bot_level: str = "medium"
    starts_at: datetime | None = None
    weekly: bool = False
    round_count: int | None = None  # Of a Swiss. With none, it suits the turnout.


@transaction.atomic
def plan(visit: Visit, planned: Plan) -> Night:
    visit = access.lock(visit)
    me = visit.organiser()
    night = _filled(Night(club=visit.club), planned)
    check_room_in(visit.club)
    limits.spend(me.user_id)
    night.save()
    if planned.weekly:
        weeks.begin(night, planned.starts_at or night.starts_at)
    return night


@transaction.atomic
def change(visit: Visit, night: Night, planned: Plan, onward: bool = False) -> None:
    """Of a weekly night, it changes only that week, unless `onward`."""
    visit, night = access.lock_night(visit, night)
    me = visit.organiser()
    if night.ended_at or _has_begun(night):
        raise already_started()
    limits.spend(me.user_id)
    if night.weekly:
        replan_week(night.weekly, night, planned, onward)
        return
    night.rounds.all().delete()
    _save_changed(_filled(night, planned))
    if planned.weekly:
        weeks.begin(night, planned.starts_at or night.starts_at)


def replan_week(weekly: WeeklyNight, night: Night, planned: Plan, onward: bool) -> None:
    """`night` is that week as it stands, stored or not. Call it with the club locked."""
    number, was = night.week or 0, night.starts_at
    _filled(night, planned, furthest=weeks.HORIZON)
    wanted = weeks.parts_of(night, planned.starts_at or night.starts_at, number)
    if night.starts_at == was:  # The rule's own hour may be one that the clocks skip that day.
        del wanted["starts"]
    weeks.replan(weekly, number, wanted, onward)


@transaction.atomic
def open_now(visit: Visit, night: Night) -> Night:
    """Returns the night that is open. Long before a weekly one's time, that is an extra night."""
    visit, night = access.lock_night(visit, night)
    visit.organiser()
    now = timezone.now()
    if night.ended_at:
        check_open(night)
    if night.is_open:
        return night
    if night.starts_at - now > EARLIEST_OPENING:
        if night.weekly_id:
            return _extra(visit, night)
        night.starts_at = now
    night.opens_at = now
    _save_changed(night)
    _store_next(night)
    return night


@transaction.atomic
def end(visit: Visit, night: Night) -> None:
    """Games in play still count. A week that is called off before its time can be put back."""
    visit, night = access.lock_night(visit, night)
    visit.organiser()
    if night.ended_at:
        return
    if night.weekly and night.starts_at > timezone.now() and not _has_begun(night):
        weeks.call_off(night.weekly, night.week or 0, onward=False)
    else:
        _end(night)


def to_come(club: Club) -> QuerySet[Night]:
    """Open or planned, the earliest first. Of a weekly night's planned weeks, only the next."""
    sooner = Night.objects.filter(
        weekly=OuterRef("weekly"),
        ended_at=None,
        opens_at__gt=timezone.now(),
        opens_at__lt=OuterRef("opens_at"),
    )
    return club.nights.filter(~Exists(sooner), ended_at=None).order_by("opens_at", "pk")


def next_of(user: User) -> Night | None:
    """Of all this person's clubs: a night that is open, or else the next to come."""
    theirs = Member.objects.filter(user=user, role__in=CURRENT_ROLES).values("club")
    nights = Night.objects.filter(club__in=theirs, ended_at=None).select_related("club")
    return nights.order_by("opens_at", "pk").first()


def beginning_soon(within: timedelta) -> QuerySet[Night]:
    """Every club's nights that start in that time, which may be a day at most."""
    now = timezone.now()
    soon = Night.objects.filter(ended_at=None, starts_at__gt=now, starts_at__lte=now + within)
    return soon.select_related("club").order_by("starts_at", "pk")


def open_night(club: Club) -> Night | None:
    return to_come(club).filter(opens_at__lte=timezone.now()).last()


def check_open(night: Night) -> None:
    if night.ended_at:
        raise Refusal("event_over", _("This club night is over."), 409)
    if not night.is_open:
        raise Refusal("not_open", _("This club night has not opened yet."), 409)


def check_room_in(club: Club) -> None:
    if to_come(club).count() >= limits.MAX_NIGHTS_TO_COME:
        detail = _("The club has %(limit)s nights open or planned. End or cancel one first.")
        raise Refusal("too_many_events", detail % {"limit": limits.MAX_NIGHTS_TO_COME}, 409)


def already_started() -> Refusal:
    return Refusal("already_started", _("A night cannot be changed after its first round."), 409)


def keep_the_calendar() -> None:
    """A job: store the next of each weekly night that has opened, and end forgotten nights."""
    now = timezone.now()
    opened = Night.objects.filter(ended_at=None, opens_at__lte=now)
    long_ago = now - Night.LONGEST_LULL
    moving = ClubTable.objects.filter(  # A paused game may stay so for a week.
        round__night=OuterRef("pk"), table__status__in=OPEN_STATUSES, table__paused_at=None
    )
    quiet = opened.filter(~Exists(moving), starts_at__lt=long_ago)
    forgotten = quiet.exclude(rounds__started_at__gte=long_ago)
    following = Night.objects.filter(weekly=OuterRef("weekly"), ended_at=None, opens_at__gt=now)
    unfollowed = opened.exclude(weekly=None).filter(~Exists(following))
    for due, step in ((unfollowed, _store_next), (forgotten, _end)):
        for night_id, club_id in list(due.values_list("pk", "club")):
            with transaction.atomic():
                if Club.objects.select_for_update(no_key=True).filter(pk=club_id).exists():
                    for night in due.filter(pk=night_id):
                        step(night)


def _filled(night: Night, planned: Plan, furthest: timedelta = FURTHEST_AHEAD) -> Night:
    rules, now = planned.settings.rules, timezone.now()
    night.format = inputs.one_of(planned.format, Format.values, "format")
    if night.has_fixed_teams and not (rules.teams or rules.seats == 2):
        detail = _("Round robin and Swiss need two sides: a team game, or Go Fish for two.")
        raise Refusal("bad_format", detail)
    night.name = clean_name(planned.name) if planned.name.strip() else ""
    night.settings = clubs.to_store(planned.settings)
    night.bot_level = inputs.bot_level(planned.bot_level)
    night.round_count = _round_count(planned)
    at_once = now.replace(second=0, microsecond=0) if planned.weekly else now
    stays_open = night.opens_at is not None and night.is_open
    starts_at = planned.starts_at or (night.starts_at if stays_open else at_once)
    # By subtraction, since an hour that the clocks skip or repeat equals none in another zone.
    if night.starts_at is None or starts_at - night.starts_at:
        if not now - weeks.LATEST_START <= starts_at <= now + furthest:
            detail = _("Choose a time between now and a year from now.")
            later = _("Choose a time between now and two years from now.")
            raise Refusal("invalid", later if furthest > FURTHEST_AHEAD else detail)
        night.starts_at = night.opens_at = starts_at.astimezone(UTC)
    return night


def _round_count(planned: Plan) -> int | None:
    if planned.round_count is None:
        return None
    if planned.format != Format.SWISS or not 1 <= planned.round_count <= limits.MAX_ROUNDS:
        detail = _("Only a Swiss has a chosen number of rounds, from 1 to %(most)s.")
        raise Refusal("invalid", detail % {"most": limits.MAX_ROUNDS})
    return planned.round_count


def _extra(visit: Visit, night: Night) -> Night:
    """With the same plan. A second press finds the first."""
    same = {name: getattr(night, name) for name in ("name", *weeks.GAME)}
    for other in visit.club.nights.filter(weekly=None, ended_at=None):
        if other.is_open and all(getattr(other, name) == same[name] for name in same):
            return other
    check_room_in(visit.club)
    limits.spend(visit.organiser().user_id)
    now = timezone.now()
    return Night.objects.create(club=visit.club, starts_at=now, opens_at=now, **same)


def _has_begun(night: Night) -> bool:
    return night.rounds.exclude(started_at=None).exists()


def _save_changed(night: Night) -> None:
    night.revision += 1
    night.save()
    news.changed(night.pk)


def _end(night: Night) -> None:
    night.rounds.filter(started_at=None).delete()
    night.ended_at = timezone.now()
    _save_changed(night)
    standings.close(night)
    _store_next(night)


def _store_next(night: Night) -> None:
    if night.weekly:
        weeks.store_next(night.weekly)
