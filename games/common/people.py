"""What the pages and services that act on another player share."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.signing import BadSignature, Signer
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import User
from accounts.navigation import next_page
from games.common.pages import refusing
from games.common.refusals import Refusal

#: The field, or the query's parameter, that says whom a form or a link is about.
WHO = "who"


def reference(player: User) -> str:
    """It outlasts a name. It is signed, so that only those who have met a guest can find them."""
    return Signer(salt=__name__).sign(str(player.pk))


def find_player(request: HttpRequest, username: str) -> User:
    """Whom the page meant, banned or not, whatever they are called now and whoever has that name.

    Only an address that was typed goes by `username`. A guest who has logged in is their account.
    """
    if who := request.POST.get(WHO) or request.GET.get(WHO):
        try:
            found = User.objects.filter(pk=Signer(salt=__name__).unsign(who))
        except BadSignature:
            raise Http404 from None
    else:
        found = User.objects.answering_to(username)
    player = found.first()
    player = player and (player.became or player)
    if player is None or player.is_deleted:
        raise Http404
    return player


def guests_called(name: str) -> QuerySet[User]:
    """The newest first. A table numbers those who share a name, as in "Robin (2)"."""
    name = re.sub(r" \([0-9]+\)$", "", " ".join(name.split()))
    if not (name and name.isprintable()):
        return User.objects.none()
    return User.objects.filter(is_guest=True, nickname__iexact=name).order_by("-pk")


def lock_users(*user_ids: int) -> None:
    """So that what two people do to each other takes turns. Take it before any table's lock."""
    list(User.objects.select_for_update(no_key=True).filter(pk__in=user_ids).order_by("pk"))


def go_back(request: HttpRequest, otherwise: str = "/") -> HttpResponse:
    return redirect(next_page(request) or otherwise)


def showing_refusals(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def serve(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except Refusal as refusal:
            context = {"refusal": refusal, "back": next_page(request) or "/"}
            return refusing(render(request, "refused.html", context), refusal)

    return serve
