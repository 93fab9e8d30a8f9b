"""A member's subscription to the club's calendar, and one night's calendar file."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse
from django.utils import translation
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.limits import RateLimit, too_many_requests
from accounts.resending.policies import repeatable
from games.clubs import calendars
from games.clubs.access import Visit
from games.clubs.pages.serving import act, editing, page, show
from games.common.pages import check_unchanged
from games.models import Night

FETCHES = RateLimit("club-calendar", uses=60, seconds=3600)  # Of one member's.
_TYPE = "text/calendar; charset=utf-8"


@repeatable
@page
def subscription(request: HttpRequest, visit: Visit) -> HttpResponse:
    def renew() -> None:
        with editing(request, visit) as locked:
            check_unchanged(request, _secret(locked))
            calendars.renew(locked)
        messages.success(request, _("You have a new address. The old one has stopped working."))

    if request.method == "POST":
        return act(request, {"subscribe": lambda: calendars.subscribe(visit), "renew": renew})
    secret = _secret(visit)
    address = secret and request.build_absolute_uri(reverse("club-feed", args=[secret]))
    webcal = "webcal:" + address.partition(":")[2]
    return show(request, "calendar", visit, secret=secret, address=address, webcal=webcal)


@require_safe
@page
def feed(request: HttpRequest, secret: str) -> HttpResponse:
    link = calendars.find(secret)
    if wait := FETCHES.spend(str(link.member_id)):
        return too_many_requests(request, wait)
    with translation.override(link.language):
        content = calendars.of_club(link.member.club, request.build_absolute_uri)
    headers = {"Content-Language": link.language, "X-Robots-Tag": "noindex"}
    return HttpResponse(content, _TYPE, headers=headers)


@page
def night_file(request: HttpRequest, visit: Visit, night: Night) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, "club-night.ics")}
    content = calendars.of_night(night, request.build_absolute_uri)
    return HttpResponse(content, _TYPE, headers=headers)


def _secret(visit: Visit) -> str:
    link = calendars.link_of(visit.member())
    return link.secret if link else ""


urlpatterns = [
    path("clubs/<slug:club_id>/calendar/", subscription, name="club-calendar"),
    path("calendars/<slug:secret>.ics", feed, name="club-feed"),
    path("events/<slug:night_id>/calendar.ics", night_file, name="night-calendar"),
]
