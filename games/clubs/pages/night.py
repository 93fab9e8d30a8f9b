"""A club night's pages: its own page, and the projector's."""

import re
from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext as _

from accounts.resending.policies import repeatable
from games.clubs import attendance, downloads, nights, rounds
from games.clubs.access import Visit
from games.clubs.board import Board
from games.clubs.pages.serving import act, invitation, page, show
from games.common.pages import check_unchanged, number
from games.common.refusals import Refusal
from games.models import Night, Place

_CHOSEN_PLACE = re.compile(r"([0-9]{1,9}):([0-9]{0,9})")  # its id, and that of who is in it


def _progress(night: Night) -> object:
    """How far the night has got, which decides what an organiser's buttons would do."""
    dealt = night.rounds.exclude(started_at=None).count()
    draft = Place.objects.filter(round__night=night, round__started_at=None).order_by("pk")
    return night.is_open, night.starts_at, dealt, list(draft.values_list("pk", "member"))


@repeatable
@page
def night_page(request: HttpRequest, visit: Visit, night: Night) -> HttpResponse:
    if request.method == "POST":
        visit.member()
        return act(request, _buttons(request, visit, night))
    board = Board(visit, night)
    if visit.me:
        attendance.renew(night, [visit.me.user_id])
    name = "night_live" if "live" in request.GET else "night"
    progress = _progress(night) if visit.me and visit.me.organises else None
    return show(request, name, visit, night=night, board=board, progress=progress)


@page
def projector(request: HttpRequest, visit: Visit, night: Night) -> HttpResponse:
    visit.member()  # It shows the invitation.
    name = "projector_live" if "live" in request.GET else "projector"
    board = Board(Visit(visit.club, None), night)
    link = invitation(request, visit.club)
    return show(request, name, visit, night=night, board=board, invitation=link)


@page
def standings_file(request: HttpRequest, visit: Visit, night: Night) -> StreamingHttpResponse:
    return downloads.standings_csv(Board(visit, night))


def _buttons(request: HttpRequest, visit: Visit, night: Night) -> dict[str, Callable[[], object]]:
    def given(name: str) -> int | None:
        fields = request.GET if name in request.GET else request.POST
        return number(fields, name) if name in fields else None

    def swap() -> None:
        found = [_CHOSEN_PLACE.fullmatch(each) for each in request.POST.getlist("place")]
        if not all(found):
            raise Refusal("invalid", _("Choose two players to swap."))
        chosen = {int(each[1]): int(each[2]) if each[2] else None for each in found if each}
        rounds.swap(visit, night, chosen)

    def seat() -> None:
        if not rounds.seat_everyone(visit, night, given("round"))[1]:
            messages.info(request, _("That round had been seated already."))

    def open_now() -> HttpResponse:
        opened = nights.open_now(visit, night)
        if opened != night:
            messages.info(request, _("This is an extra night. The weekly one still takes place."))
        return redirect("night", opened.pk)

    def as_seen(action: Callable[[], object]) -> Callable[[], object]:
        def press() -> object:
            visit.organiser()
            check_unchanged(request, _progress(night))
            return action()

        return press

    lease = attendance.PHONE_LEASE
    return {
        "check-in": lambda: attendance.check_in(visit, night, lease, given("member")),
        "check-out": lambda: attendance.check_out(visit, night, given("member")),
        "take-over": lambda: redirect("table", rounds.take_over(visit, night).id),
        "seat": seat,
        "draft": as_seen(lambda: rounds.draft(visit, night, given("round"))),
        "swap": swap,
        "discard": as_seen(lambda: rounds.discard_draft(visit, night)),
        "play-out": as_seen(lambda: rounds.play_out(visit, night)),
        "open": open_now,
        "end": as_seen(lambda: nights.end(visit, night)),
    }


urlpatterns = [
    path("events/<slug:night_id>/", night_page, name="night"),
    path("events/<slug:night_id>/projector/", projector, name="projector"),
    path("events/<slug:night_id>/standings.csv", standings_file, name="night-standings"),
]
