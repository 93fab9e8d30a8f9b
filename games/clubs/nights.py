"""Planning a club night, opening and ending it, and repeating it each week."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs import access, clubs, limits
from games.clubs.access import Visit
from games.clubs.names import clean_name
from games.common.refusals import Refusal
from games.models import OPEN_STATUSES, Club, Format, Night
from games.tables import inputs
from games.tables.setup.table_settings import TableSettings

WEEK = timedelta(weeks=1)
FURTHEST_AHEAD = timedelta(days=366)
LATEST_START = timedelta(hours=1)  # A night may be planned for a time that has just gone.


@dataclass(frozen=True)
class Plan:
    """With no `starts_at`, the night is open at once."""

    settings: TableSettings
    format: str = Format.MIXER
    name: str = ""
    bot_level: str = "medium"
    starts_at: datetime | None = None
    weekly: bool = False


@transaction.atomic
def plan(visit: Visit, planned: Plan) -> Night:
    visit = access.lock(visit)
    me = visit.organiser()
    night = _filled(Night(club=visit.club), planned)
    if to_come(visit.club).count() >= limits.MAX_NIGHTS_TO_COME:
        detail = _("The club has %(limit)s nights open or planned. End or cancel one first.")
        raise Refusal("too_many_events", detail % {"limit": limits.MAX_NIGHTS_TO_COME}, 409)
    limits.spend(me.user_id)
    night.save()
    return night


@transaction.atomic
def change(visit: Visit, night: Night, planned: Plan) -> Night:
    visit, night = access.lock_night(visit, night)
    visit.organiser()
    if night.ended_at or night.rounds.exclude(started_at=None).exists():
        raise Refusal("already_started", _("A night cannot be changed after its first round."), 409)
    night.rounds.all().delete()

    if night.repeated:  # It is made again, from the new plan.
        _unplan_repeats(night)
    _filled(night, planned).save()
    return night


@transaction.atomic
def open_now(visit: Visit, night: Night) -> None:
    visit, night = access.lock_night(visit, night)
    visit.organiser()
    night.opens_at = min(night.opens_at, timezone.now())
    night.save(update_fields=["opens_at"])


@transaction.atomic
def end(visit: Visit, night: Night) -> None:
    """Games in play still count. For a weekly night that is yet to open, this skips a week."""
    visit, night = access.lock_night(visit, night)
    visit.organiser()
    _end(night)


@transaction.atomic
def stop_repeating(visit: Visit, night: Night) -> None:
    visit, night = access.lock_night(visit, night)
    visit.organiser()
    _unplan_repeats(night)
    visit.club.nights.filter(series=night.series).update(weekly_from=None)


def to_come(club: Club) -> QuerySet[Night]:
    """Open or planned, the earliest first."""
    return club.nights.filter(ended_at=None).order_by("opens_at", "pk")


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


def keep_the_calendar() -> None:
    """A job: plan the next of each weekly night that has opened, and end forgotten nights."""
    now = timezone.now()
    opened = Night.objects.filter(ended_at=None, opens_at__lte=now)
    long_ago = now - Night.LONGEST_LULL
    forgotten = opened.filter(starts_at__lt=long_ago).exclude(
        Q(rounds__started_at__gte=long_ago) | Q(rounds__tables__table__status__in=OPEN_STATUSES)
    )
    unrepeated = opened.filter(repeated=False).exclude(weekly_from=None)
    for due, step in ((unrepeated, _repeat), (forgotten, _end)):
        for night_id, club_id in list(due.values_list("pk", "club")):
            with transaction.atomic():
                if Club.objects.select_for_update(no_key=True).filter(pk=club_id).exists():
                    for night in due.filter(pk=night_id):
                        step(night)


def _filled(night: Night, planned: Plan) -> Night:
    rules, now = planned.settings.rules, timezone.now()
    night.format = inputs.one_of(planned.format, Format.values, "format")
    if night.has_fixed_teams and not (rules.teams or rules.seats == 2):
        detail = _("Round robin and Swiss need two sides: a team game, or Go Fish for two.")
        raise Refusal("bad_format", detail)
    night.name = clean_name(planned.name) if planned.name.strip() else ""
    night.settings = clubs.to_store(planned.settings)
    night.bot_level = inputs.bot_level(planned.bot_level)
    stays_open = night.opens_at is not None and night.is_open
    starts_at = planned.starts_at or (night.starts_at if stays_open else now)
    if starts_at != night.starts_at:
        if not now - LATEST_START <= starts_at <= now + FURTHEST_AHEAD:
            raise Refusal("invalid", _("Choose a time between now and a year from now."))
        night.starts_at = night.opens_at = starts_at
        night.weekly_from = None
    night.weekly_from = (night.weekly_from or starts_at) if planned.weekly else None
    return night


def _end(night: Night) -> None:
    if night.ended_at:
        return
    _repeat(night)
    night.rounds.filter(started_at=None).delete()
    night.ended_at = timezone.now()
    night.save(update_fields=["ended_at"])


def _repeat(night: Night) -> None:
    if night.weekly_from is None or night.repeated:
        return
    # Arithmetic within one zone keeps the time on the wall as the clocks change.
    first, after = (
        night.weekly_from.astimezone(night.club.zone),
        max(night.starts_at, timezone.now()),
    )
    weeks = max((after - night.weekly_from) // WEEK, 1)
    while (starts_at := (first + weeks * WEEK).astimezone(UTC)) <= after:
        weeks += 1
    same = ("club", "name", "format", "settings", "bot_level", "series", "weekly_from")
    kept = {name: getattr(night, name) for name in same}
    Night.objects.create(starts_at=starts_at, opens_at=starts_at, **kept)
    night.repeated = True
    night.save(update_fields=["repeated"])


def _unplan_repeats(night: Night) -> None:
    later = night.club.nights.filter(series=night.series, starts_at__gt=night.starts_at)
    later.filter(opens_at__gt=timezone.now()).delete()
    night.repeated = later.exists()
    night.save(update_fields=["repeated"])
