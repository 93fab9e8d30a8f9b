"""What a weekly night's rule says of each week, and keeping the stored nights in step with it.

Nothing here checks who is asking: `nights` and `weekly` do, and hold the club's lock.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, TypeAlias
from zoneinfo import ZoneInfo

from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs import news
from games.common.refusals import Refusal
from games.models import Club, Night, Round, WeekChange, WeeklyNight

Parts: TypeAlias = dict[str, Any]  # of a plan, as `WeeklyNight.plan` has them

WEEK = timedelta(weeks=1)
HORIZON = 106 * WEEK  # Two years, whichever day is asked about.
LATEST_START = timedelta(hours=1)  # A night may be planned for a time that has just gone.
#: These must suit each other, so a change to one of them replaces them all.
GAME = ("format", "settings", "bot_level", "round_count")


@dataclass(frozen=True)
class Week:
    number: int
    night: Night  # Unsaved, unless `is_stored`.
    is_stored: bool
    has_begun: bool  # Its first round has been dealt.
    off: bool
    changes: Sequence[WeekChange]  # Those that were made at this week.

    @property
    def stops(self) -> bool:
        return any(change.off and change.onward for change in self.changes)


class Rule:
    """A weekly night as it is stored now."""

    def __init__(self, weekly: WeeklyNight) -> None:
        self.weekly = weekly
        # A week's own change lies over any that came down from an earlier week.
        self.changes = list(weekly.changes.order_by("-onward", "week", "off"))

    def plan(self, number: int, without: Iterable[WeekChange] = ()) -> Parts:
        plan = dict(self.weekly.plan)
        for change in self._reaching(number):
            if change not in without:
                plan |= change.plan
        return plan

    def is_off(self, number: int) -> bool:
        return any(change.off for change in self._reaching(number))

    def night(self, number: int) -> Night:
        """As the rule has it, unsaved."""
        plan, club = self.plan(number), self.weekly.club
        # The weeks are added on the wall clock, which keeps the hour as the clocks change.
        wall = datetime.fromisoformat(plan["starts"]) + number * WEEK
        starts_at = wall.replace(tzinfo=club.zone).astimezone(UTC)
        about = {"name": plan["name"], "starts_at": starts_at, "opens_at": starts_at}
        return Night(club=club, weekly=self.weekly, week=number, **about, **plan["game"])

    def to_come(self) -> list[Week]:
        """Open, planned or called off, in order, up to the horizon or the week that stops it."""
        now = timezone.now()
        stored = self._stored(now)
        stop = min((c.week for c in self.changes if c.off and c.onward), default=None)
        found = []
        for number in {*self._numbers_around(now), *stored}:
            if stop is not None and number > stop:
                continue
            night, off, row = self.night(number), self.is_off(number), stored.get(number)
            begun = bool(row and row.has_begun)  # type: ignore[attr-defined]
            if row and row.ended_at is None:
                night = row
            elif begun or not now < night.starts_at <= now + HORIZON:
                continue
            made_here = [change for change in self.changes if change.week == number]
            found.append(Week(number, night, night is row, begun, off and not begun, made_here))
        return sorted(found, key=lambda week: (week.night.starts_at, week.number))

    def week(self, number: int) -> Week:
        if found := [week for week in self.to_come() if week.number == number]:
            return found[0]
        raise Refusal("no_such_week", _("That week is over, or is no longer planned."), 409)

    def _reaching(self, number: int) -> list[WeekChange]:
        return [c for c in self.changes if c.week == number or (c.onward and c.week < number)]

    def _numbers_around(self, now: datetime) -> range:
        """Every week that could start between now and the horizon, however it has been moved."""
        plans = self.weekly.plan, *(change.plan for change in self.changes)
        firsts = [datetime.fromisoformat(plan["starts"]) for plan in plans if "starts" in plan]
        today = now.replace(tzinfo=None)
        lowest, highest = (today - max(firsts)) // WEEK, (today + HORIZON - min(firsts)) // WEEK
        return range(max(lowest - 1, 0), highest + 2)

    def _stored(self, now: datetime) -> dict[int, Night]:
        lowest = self._numbers_around(now).start
        rows = self.weekly.nights.filter(Q(ended_at=None) | Q(week__gte=lowest))
        return {row.week or 0: row for row in rows.annotate(has_begun=_has_begun())}


def begin(night: Night, starts_at: datetime) -> None:
    """Make a stored night the first of a weekly one."""
    night.week = 0
    night.weekly = WeeklyNight.objects.create(
        pk=night.pk, club=night.club, plan=parts_of(night, starts_at, 0), revision=night.revision
    )
    night.save(update_fields=["weekly", "week"])


def parts_of(night: Night, starts_at: datetime, number: int) -> Parts:
    """`starts_at` may be an hour that the clocks skip, which the other weeks then keep."""
    first = starts_at.astimezone(night.club.zone).replace(tzinfo=None) - number * WEEK
    game = {name: getattr(night, name) for name in GAME}
    return {"name": night.name, "starts": first.isoformat(), "game": game}


def replan(weekly: WeeklyNight, number: int, wanted: Mapping[str, Any], onward: bool) -> None:
    """Only what differs is kept, so a week that was moved still follows a new choice of game."""
    rule = Rule(weekly)
    wanted = rule.plan(number) | dict(wanted)
    replaced = [c for c in rule.changes if c.week == number and not c.off and onward >= c.onward]
    otherwise = rule.plan(number, without=replaced)
    weekly.changes.filter(pk__in=[change.pk for change in replaced]).delete()
    if differs := {name: value for name, value in wanted.items() if value != otherwise[name]}:
        weekly.changes.create(week=number, onward=onward, off=False, plan=differs)
    note_change(weekly)


def call_off(weekly: WeeklyNight, number: int, onward: bool) -> None:
    if onward:  # It stops in one place.
        weekly.changes.filter(Q(onward=True, week__gt=number) | Q(week=number), off=True).delete()
    weekly.changes.get_or_create(week=number, onward=onward, off=True)
    note_change(weekly)


def note_change(weekly: WeeklyNight) -> None:
    """Bring every night that has not begun into line with the rule."""
    weekly.revision += 1
    weekly.save(update_fields=["revision"])
    rule, now = Rule(weekly), timezone.now()
    for row in weekly.nights.filter(~_has_begun()):
        number = row.week or 0
        planned, off = rule.night(number), rule.is_off(number)
        if row.ended_at is None or (not off and planned.starts_at > now):
            _follow(row, planned, off)
    store_next(weekly)


def store_next(weekly: WeeklyNight) -> None:
    """See that the next week to open has its `Night`."""
    for week in Rule(weekly).to_come():
        if not week.off and not week.night.is_open:
            if not week.is_stored:
                week.night.save()
            return


def follow_the_zone(club: Club, old: ZoneInfo) -> None:
    """After a change of time zone, nights that are still to come keep their hour on the wall."""
    now = timezone.now()
    for night in club.nights.filter(weekly=None, ended_at=None, opens_at__gt=now):
        starts_at = night.starts_at.astimezone(old).replace(tzinfo=club.zone).astimezone(UTC)
        moved = {"starts_at": starts_at, "opens_at": starts_at, "revision": F("revision") + 1}
        Night.objects.filter(pk=night.pk).update(**moved)
        news.changed(night.pk)
    for weekly in club.weekly_nights.filter(nights__ended_at=None).distinct():
        for night in weekly.nights.filter(ended_at=None, opens_at__lte=now):  # It stays open.
            same = {"starts": parts_of(night, night.starts_at, night.week or 0)["starts"]}
            change = weekly.changes.get_or_create(week=night.week or 0, onward=False, off=False)[0]
            change.plan |= same
            change.save()
        note_change(weekly)


def rename(night: Night, name: str) -> None:
    """For a moderator: no other week may bring the old name back."""
    if (weekly := night.weekly) is None:
        return
    weekly.nights.filter(name=night.name).update(name=name)
    rows: list[WeeklyNight | WeekChange] = [weekly, *weekly.changes.all()]
    for row in rows:
        if row.plan.get("name") == night.name:
            row.plan["name"] = name
            row.save(update_fields=["plan"])


def _has_begun() -> Exists:
    return Exists(Round.objects.filter(night=OuterRef("pk"), started_at__isnull=False))


def _follow(row: Night, planned: Night, off: bool) -> None:
    differs = [n for n in ("name", "starts_at", *GAME) if getattr(row, n) != getattr(planned, n)]
    if not differs and off == bool(row.ended_at):
        return
    if "starts_at" in differs or row.ended_at:
        row.opens_at = planned.starts_at
        if planned.starts_at > timezone.now():
            row.check_ins.all().delete()
    for name in differs:
        setattr(row, name, getattr(planned, name))
    row.ended_at = timezone.now() if off else None
    row.rounds.all().delete()  # A draft.
    row.save()
    news.changed(row.pk)
