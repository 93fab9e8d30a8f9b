"""A club night's own page, and all of its standings."""

import re
from collections.abc import Callable, Mapping

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext as _

from accounts.resending.policies import repeatable
from games.clubs import attendance, nights, rounds, standings
from games.clubs.access import Visit
from games.clubs.pages.serving import act, page, show
from games.clubs.screens import publishing
from games.clubs.screens.board import stage_of
from games.clubs.screens.parts import View, frame_of
from games.common.pages import check_unchanged, number
from games.common.refusals import Refusal
from games.models import Night

_CHOSEN_PLACE = re.compile(r"([0-9]{1,9}):([0-9]{0,9})")  # its id, and that of who is in it


@repeatable
@page
def night_page(request: HttpRequest, visit: Visit, night: Night) -> HttpResponse:
    if request.method == "POST":
        visit.member()
        return act(request, _buttons(request, visit, night))
    parts, me = publishing.parts_for(visit, night), visit.me
    if me:
        attendance.renew(night, [me.user_id])
    return show_parts(request, "night", visit, night, parts.shared(View.of(me)) | parts.own(me))


@page
def all_standings(request: HttpRequest, visit: Visit, night: Night) -> HttpResponse:
    parts = publishing.parts_for(visit, night)
    shown = {"rows": parts.rows("rows", parts.board.account.rows), "notes": parts.notes(cut=False)}
    return show_parts(request, "all_standings", visit, night, shown)


def show_parts(
    request: HttpRequest, name: str, visit: Visit, night: Night, parts: Mapping[str, str]
) -> HttpResponse:
    return show(
        request,
        name,
        visit,
        night=night,
        rules=standings.rules_of(night),
        frame=frame_of(night, visit.me),
        parts=parts,
        seatings=[markup for part, markup in parts.items() if part.startswith("seating-")],
    )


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

    def add_round() -> None:
        rounds.set_round_count(visit, night, standings.account(night).progress.dealt + 1)

    def open_now() -> HttpResponse:
        opened = nights.open_now(visit, night)
        if opened != night:
            messages.info(request, _("This is an extra night. The weekly one still takes place."))
        return redirect("night", opened.pk)

    def as_seen(action: Callable[[], object]) -> Callable[[], object]:
        def press() -> object:
            visit.organiser()
            check_unchanged(request, stage_of(night))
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
        "add-round": as_seen(add_round),
        "open": open_now,
        "end": as_seen(lambda: nights.end(visit, night)),
    }


urlpatterns = [
    path("events/<slug:night_id>/", night_page, name="night"),
    path("events/<slug:night_id>/standings/", all_standings, name="all-standings"),
]
