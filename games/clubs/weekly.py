"""Changing or calling off one week of a weekly night, or all later ones, and undoing that."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs import access, limits, nights, weeks
from games.clubs.access import Visit
from games.clubs.weeks import Rule, Week
from games.common.refusals import Refusal
from games.models import Club, WeeklyNight


def find(club: Club, weekly_id: str) -> WeeklyNight:
    if weekly := club.weekly_nights.filter(pk=weekly_id).first():
        return weekly
    raise access.not_found()


def of(club: Club) -> list[tuple[WeeklyNight, list[Week]]]:
    """Each that has weeks to come, and those. One that was stopped lately can be put back."""
    lately = timezone.now() - timedelta(days=8)
    recent = club.nights.filter(Q(ended_at=None) | Q(starts_at__gt=lately)).exclude(weekly=None)
    running_first = recent.order_by(F("ended_at").desc(nulls_first=True), "starts_at")
    ids = list(dict.fromkeys(running_first.values_list("weekly", flat=True)))
    found = club.weekly_nights.in_bulk(ids[: limits.MAX_NIGHTS_TO_COME])
    listed = [(found[pk], Rule(found[pk]).to_come()) for pk in ids if pk in found]
    return [(weekly, to_come) for weekly, to_come in listed if to_come]


@transaction.atomic
def change(visit: Visit, weekly_id: str, number: int, planned: nights.Plan, onward: bool) -> None:
    """With no `starts_at`, a night that is open keeps its time, and any other opens now."""
    weekly, week = _lock(visit, weekly_id, number)
    if week.off:
        raise Refusal("called_off", _("That week is called off. Put it back first."), 409)
    nights.replan_week(weekly, week.night, planned, onward)


@transaction.atomic
def skip(visit: Visit, weekly_id: str, number: int, onward: bool) -> None:
    weekly, _week = _lock(visit, weekly_id, number)
    weeks.call_off(weekly, number, onward)


@transaction.atomic
def undo(visit: Visit, weekly_id: str, change_id: int) -> None:
    visit = access.lock(visit)
    visit.organiser()
    undone = find(visit.club, weekly_id).changes.filter(pk=change_id).first()
    if undone is None:
        return
    weekly, week = _lock(visit, weekly_id, undone.week)
    if not weekly.nights.filter(ended_at=None).exists():
        nights.check_room_in(visit.club)
    undone.delete()
    starts_at = Rule(weekly).night(week.number).starts_at
    if starts_at != week.night.starts_at and starts_at < timezone.now() - weeks.LATEST_START:
        raise Refusal("too_late", _("The time that it had before has passed."), 409)
    weeks.note_change(weekly)


def _lock(visit: Visit, weekly_id: str, number: int) -> tuple[WeeklyNight, Week]:
    visit = access.lock(visit)
    me = visit.organiser()
    weekly = find(visit.club, weekly_id)
    week = Rule(weekly).week(number)
    if week.has_begun:
        raise nights.already_started()
    limits.spend(me.user_id)
    return weekly, week
