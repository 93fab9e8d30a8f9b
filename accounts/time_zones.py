"""Pages tell the time by the viewer's own clock. The API stays in UTC."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

COOKIE = "time_zone"  # Set by time-zone.js.

_names = cache(available_timezones)


def zone_named(name: str) -> ZoneInfo | None:
    return ZoneInfo(name) if name in _names() else None


class TimeZoneMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        name = request.COOKIES.get(COOKIE)
        if name and not request.path_info.startswith("/api/") and (zone := zone_named(name)):
            timezone.activate(zone)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        timezone.deactivate()
        return response
