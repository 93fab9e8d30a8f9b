"""What the pages and services that act on another player share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.models import User
from games.common.pages import refusing
from games.common.refusals import Refusal


def find_player(username: str) -> User:
    """A guest too, by their generated name, which only those who have met them can know."""
    if player := User.objects.named(username).filter(is_active=True).first():
        return player
    raise Http404


def lock_users(*user_ids: int) -> None:
    """So that what two people do to each other takes turns. Take it before any table's lock."""
    list(User.objects.select_for_update(no_key=True).filter(pk__in=user_ids).order_by("pk"))


def way_back(request: HttpRequest, otherwise: str = "/") -> str:
    back = request.POST.get("next") or request.GET.get("next", "")
    safe = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    return back if safe else otherwise


def go_back(request: HttpRequest, otherwise: str = "/") -> HttpResponse:
    return redirect(way_back(request, otherwise))


def showing_refusals(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def serve(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except Refusal as refusal:
            context = {"refusal": refusal, "back": way_back(request)}
            return refusing(render(request, "refused.html", context), refusal)

    return serve
