"""A club's nights for calendar programs (RFC 5545), and each member's secret address for them.

Every week is an entry of its own, in UTC. Programs disagree about repeating entries, their
exceptions and their time zones, but none can misread this.
"""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, date, timedelta

import icalendar
from django.db import transaction
from django.urls import reverse
from django.utils import timezone, translation

from games.clubs import access, limits, weekly
from games.clubs.access import Visit
from games.common.wording import translated
from games.engine import VARIANTS
from games.models import CURRENT_ROLES, CalendarLink, Club, Member, Night

LENGTH_OF_A_NIGHT = timedelta(hours=2)
KEPT_AFTERWARDS = timedelta(days=366)
MOST_PAST_NIGHTS = 200
REFRESH = timedelta(hours=1)


def link_of(member: Member) -> CalendarLink | None:
    return member.calendar_links.order_by("pk").last()


@transaction.atomic
def subscribe(visit: Visit) -> CalendarLink:
    me = access.lock(visit).member()
    return link_of(me) or me.calendar_links.create(language=translation.get_language())


@transaction.atomic
def renew(visit: Visit) -> CalendarLink:
    """The old address stops working."""
    me = access.lock(visit).member()
    limits.spend(me.user_id)
    me.calendar_links.all().delete()
    return subscribe(visit)


def find(secret: str) -> CalendarLink:
    """It works only while its owner could open the club's page as a member."""
    links = CalendarLink.objects.filter(
        member__role__in=CURRENT_ROLES, member__user__is_active=True
    )
    if link := links.select_related("member__club").filter(secret=secret).first():
        return link
    raise access.not_found()


def of_club(club: Club, address_of: Callable[[str], str]) -> bytes:
    """A night that is called off is left out, which takes it from a subscriber's calendar."""
    calendar = _calendar(_nights(club), address_of)
    # Each has a standard name, and the one that Apple's, Google's and Microsoft's programs read.
    for name in ("name", "x-wr-calname"):
        calendar.add(name, icalendar.vText(club.name))
    calendar.add("refresh-interval", icalendar.vDuration(REFRESH), {"value": "DURATION"})
    calendar.add("x-published-ttl", f"PT{REFRESH // timedelta(minutes=1)}M")
    if not calendar.subcomponents:  # The format needs one component, and a zone shows nothing.
        calendar.add_component(icalendar.Timezone.from_tzid("UTC", last_date=date(1971, 1, 1)))
    return bytes(calendar.to_ical())


def of_night(night: Night, address_of: Callable[[str], str]) -> bytes:
    """That night alone. Opened again after a change, it replaces the entry that it made."""
    calendar = _calendar([night], address_of)
    if night.ended_at and not night.rounds.exists():
        calendar.subcomponents[0].add("status", "CANCELLED")
    return bytes(calendar.to_ical())


def _nights(club: Club) -> Iterator[Night]:
    stored = club.nights.prefetch_related("weekly")
    held = stored.filter(ended_at__gt=timezone.now() - KEPT_AFTERWARDS, rounds__number=1)
    yield from held.order_by("-starts_at")[:MOST_PAST_NIGHTS]
    yield from stored.filter(ended_at=None, weekly=None).order_by("starts_at")
    for _weekly, to_come in weekly.of(club):
        yield from (week.night for week in to_come if not week.off)


def _calendar(nights: Iterable[Night], address_of: Callable[[str], str]) -> icalendar.Calendar:
    calendar, now = icalendar.Calendar(), timezone.now()
    calendar.add("prodid", "-//Fish//Club nights//EN")
    calendar.add("version", "2.0")
    calendar.add("method", "PUBLISH")
    for night in nights:
        rule, starts_at = night.weekly, night.starts_at.astimezone(UTC).replace(microsecond=0)
        game = translated(VARIANTS[night.settings["variant"]].title)
        page = address_of(reverse("club", args=[night.club_id]))
        event = icalendar.Event()
        event.add("uid", f"{night.weekly_id or night.pk}-{night.week or 0}@fish")
        event.add("sequence", (rule or night).revision)
        event.add("dtstamp", now)
        event.add("dtstart", starts_at)
        event.add("dtend", starts_at + LENGTH_OF_A_NIGHT)
        event.add("summary", f"{night.club.name}: {night}")
        event.add("description", f"{game} · {night.get_format_display()}\n{page}")
        event.add("url", page)
        calendar.add_component(event)
    return calendar
