"""Pages tell the time by the viewer's own clock. The API stays in UTC, but for the daily puzzle."""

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
        name, path = request.COOKIES.get(COOKIE), request.path_info
        is_local = not path.startswith("/api/") or path.startswith("/api/v1/puzzles/")
        if name and is_local and (zone := zone_named(name)):
            timezone.activate(zone)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        timezone.deactivate()
        return response
