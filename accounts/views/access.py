"""Who may open which account page. To Django and allauth, a guest counts as logged in."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts import lifecycle
from accounts.entry import Entry
from accounts.models import User
from accounts.navigation import page_of
from accounts.signals import revoke_access

View = Callable[..., HttpResponseBase]


class UserRequest(HttpRequest):
    """A request that has passed `players_only` or `accounts_only`."""

    user: User


def players_only(view: View) -> View:
    """For accounts and guests. A visitor is sent to log in."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            return redirect_to_login(page_of(request))
        return view(request, **kwargs)

    return never_cache(guarded)


def accounts_only(view: View) -> View:
    """A visitor is sent to log in, and a guest to sign up if they may."""

    @wraps(view)
    def guarded(request: UserRequest, **kwargs: Any) -> HttpResponseBase:
        if request.user.is_guest:
            way_in = "account_signup" if Entry(request).may_sign_up else "account_login"
            return redirect_to_login(page_of(request), reverse(way_in))
        return view(request, **kwargs)

    return players_only(guarded)


def guest_as_visitor(view: View) -> View:
    """Lets a guest use a page that allauth keeps for visitors. The guest is `request.guest`."""

    @wraps(view)
    def wrapped(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        guest = request.user
        if not (isinstance(guest, User) and guest.is_guest):
            return view(request, **kwargs)
        session_key = request.session.session_key or ""
        request.guest = guest  # type: ignore[attr-defined]
        request.user = AnonymousUser()
        response = view(request, **kwargs)
        if isinstance(request.user, User) and request.user != guest:
            lifecycle.absorb_guest(guest.pk, request.user.pk)
        elif request.session.session_key != session_key:
            revoke_access(guest.pk)
        return response

    return wrapped
