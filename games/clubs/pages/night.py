"""A club night's pages: the form that plans it, its own page, and the projector's."""

import re
from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.resending.policies import repeatable
from accounts.views.account import posted
from games.clubs import access, attendance, clubs, downloads, nights, rounds
from games.clubs.access import Visit
from games.clubs.board import Board
from games.clubs.pages.forms import NightForm, errors_on
from games.clubs.pages.serving import act, editing, invitation, page, show
from games.common.pages import check_unchanged, chosen_game, number, viewer
from games.common.refusals import Refusal
from games.engine import VARIANTS
from games.models import Night, Place

_CHOSEN_PLACE = re.compile(r"([0-9]{1,9}):([0-9]{0,9})")  # its id, and that of who is in it


@page
def plan_night(request: HttpRequest, visit: Visit, night: Night | None = None) -> HttpResponse:
    """With `night`, a change of plan."""
    visit.organiser()
    with timezone.override(visit.club.zone):
        with editing(request, visit) as visit:
            if night:
                visit, night = access.visit_night(night.pk, viewer(request))
            form = _night_form(request, visit, night)
            if form.is_valid():
                with errors_on(form):
                    if night:
                        return redirect("night", nights.change(visit, night, form.plan()).pk)
                    return redirect("night", nights.plan(visit, form.plan()).pk)
        return show(
            request, "plan_night", visit, form=form, night=night, variants=VARIANTS.values()
        )


def _night_form(request: HttpRequest, visit: Visit, night: Night | None) -> NightForm:
    current = clubs.table_settings(visit.club, night.settings if night else visit.club.house_rules)
    variant = chosen_game(request, current.variant)
    form = NightForm(visit.club, variant, posted(request), current=current)
    if night:
        form.initial_from({"format": night.format, "weekly": bool(night.weekly_from)})
        form.initial.update(name=night.name, bot_level=night.bot_level)
        form.initial["starts_at"] = None if night.is_open else night.starts_at
        plan = night.name, night.format, night.settings, night.bot_level, night.starts_at
        form.watch([*plan, night.weekly_from, _progress(night)])  # Saving discards a draft.
        form.note_game(current.variant)
    form.initial_from(request.GET)
    return form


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
    if board.my_check_in:
        attendance.renew(board.my_check_in)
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


@page
def calendar_file(request: HttpRequest, visit: Visit, night: Night) -> HttpResponse:
    address = request.build_absolute_uri(reverse("club", args=[visit.club.pk]))
    return downloads.calendar_file(night, address)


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
        "open": lambda: nights.open_now(visit, night),
        "end": as_seen(lambda: nights.end(visit, night)),
        "stop-repeating": lambda: nights.stop_repeating(visit, night),
    }


urlpatterns = [
    path("clubs/<slug:club_id>/events/new/", plan_night, name="plan-night"),
    path("events/<slug:night_id>/", night_page, name="night"),
    path("events/<slug:night_id>/edit/", plan_night, name="change-night"),
    path("events/<slug:night_id>/projector/", projector, name="projector"),
    path("events/<slug:night_id>/standings.csv", standings_file, name="night-standings"),
    path("events/<slug:night_id>/calendar.ics", calendar_file, name="night-calendar"),
]
