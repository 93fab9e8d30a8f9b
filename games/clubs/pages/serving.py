"""What every club page shares: finding the club, refusals, and the buttons that post to it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeAlias

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.navigation import next_page
from games.clubs import access
from games.clubs.access import Visit
from games.common.pages import refusing, viewer
from games.common.refusals import Refusal
from games.models import Club

View: TypeAlias = Callable[..., HttpResponseBase]


def page(view: View) -> View:
    """In place of `club_id` or `night_id` the view gets a `Visit`, and then the night."""

    @never_cache
    @require_http_methods(["GET", "HEAD", "POST"])
    @wraps(view)
    def serve(
        request: HttpRequest, club_id: str = "", night_id: str = "", **more: Any
    ) -> HttpResponseBase:
        try:
            if night_id:
                return view(request, *access.visit_night(night_id, viewer(request)), **more)
            if club_id:
                return view(request, access.visit(club_id, viewer(request)), **more)
            return view(request, **more)
        except Refusal as refusal:
            return refusing(render(request, "clubs/refused.html", {"refusal": refusal}), refusal)

    return serve


@contextmanager
def editing(request: HttpRequest, visit: Visit) -> Iterator[Visit]:
    """For a POST the club is locked and read afresh, so what is checked is what is saved over."""
    if request.method != "POST":
        yield visit
        return
    with transaction.atomic():
        yield access.lock(visit)


def show(request: HttpRequest, name: str, visit: Visit, **context: Any) -> HttpResponse:
    context |= {"club": visit.club, "me": visit.me, "tab": name}
    failed = any(getattr(each, "errors", None) for each in context.values())
    return render(request, f"clubs/{name}.html", context, status=400 if failed else 200)


def act(request: HttpRequest, buttons: Mapping[str, Callable[[], object]]) -> HttpResponse:
    """Carry out the button named in `do`, then go back, unless it answers with a response."""
    button = buttons.get(request.POST.get("do", ""))
    if button is None:
        raise Refusal("invalid", _("That button does nothing here."))
    try:
        if isinstance(outcome := button(), HttpResponse):
            return outcome
    except Refusal as refusal:
        if refusal.status in (403, 404):
            raise
        messages.error(request, refusal.detail)
    return redirect(next_page(request) or request.path)


def invitation(request: HttpRequest, club: Club) -> str:
    return request.build_absolute_uri(reverse("club-invitation", args=[club.invite]))
