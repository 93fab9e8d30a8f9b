"""Display preferences: in a cookie for everyone, and in the row of whoever is signed in."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from datetime import timedelta
from urllib.parse import parse_qsl, urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.functional import Promise, SimpleLazyObject
from django.utils.translation import gettext_lazy as _

from accounts.models import User

COOKIE = "preferences"

#: Each preference's values, with their labels.
CHOICES: Mapping[str, Mapping[str, Promise]] = {
    "theme": {"auto": _("Auto"), "light": _("Light"), "dark": _("Dark")},
    "deck": {"two-colour": _("Red and black"), "four-colour": _("Four colours")},
    "sound": {"on": _("On"), "off": _("Off")},
    "bot_pace": {"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast")},
}


@dataclass(frozen=True)
class Preferences:
    theme: str = "auto"
    deck: str = "two-colour"
    sound: str = "on"
    bot_pace: str = "normal"


def preferences_of(request: HttpRequest) -> Preferences:
    return Preferences(**_chosen(request))


def save_preferences(
    request: HttpRequest, response: HttpResponse, changes: Mapping[str, str]
) -> None:
    chosen = _chosen(request) | _known(changes)
    if isinstance(request.user, User):
        saved = request.user.saved_preferences | chosen  # The language is kept there too.
        User.objects.filter(pk=request.user.pk).update(saved_preferences=saved)
    remember(response, COOKIE, urlencode(chosen))


def remember(response: HttpResponse, cookie: str, value: str) -> None:
    response.set_cookie(
        cookie,
        value,
        max_age=timedelta(days=365),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def context(request: HttpRequest) -> dict[str, object]:
    """The context processor that gives every template `preferences`."""
    return {"preferences": SimpleLazyObject(lambda: preferences_of(request))}


def _chosen(request: HttpRequest) -> dict[str, str]:
    chosen = _known(dict(parse_qsl(request.COOKIES.get(COOKIE, ""))))
    user = getattr(request, "user", None)  # An error page can come before the auth middleware.
    return chosen | _known(user.saved_preferences) if isinstance(user, User) else chosen


def _known(values: Mapping[str, str]) -> dict[str, str]:
    names = (field.name for field in fields(Preferences))
    return {name: values[name] for name in names if values.get(name) in CHOICES[name]}
