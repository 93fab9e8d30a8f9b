"""Planning a night, changing it, and the weeks of a weekly one."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.resending.policies import repeatable
from accounts.views.account import posted
from games.clubs import access, clubs, nights, weekly
from games.clubs.access import Visit
from games.clubs.pages.forms import NightForm, errors_on
from games.clubs.pages.serving import act, editing, page, show
from games.clubs.weeks import Rule
from games.common.pages import check_unchanged, chosen_game, number, viewer
from games.engine import VARIANTS
from games.models import Night, Place

WEEKS_A_PAGE = 13


@page
def plan_night(request: HttpRequest, visit: Visit, night: Night | None = None) -> HttpResponse:
    """With `night`, a change of plan."""
    visit.organiser()
    with timezone.override(visit.club.zone):
        with editing(request, visit) as visit:
            if night:
                visit, night = access.visit_night(night.pk, viewer(request))
            form = _form(request, visit, night)
            if form.is_valid():
                with errors_on(form):
                    if night:
                        nights.change(visit, night, form.plan(), form.is_onward)
                    return redirect("night", (night or nights.plan(visit, form.plan())).pk)
        return _show(request, visit, form, night)


@page
def change_week(request: HttpRequest, visit: Visit, weekly_id: str, week: int) -> HttpResponse:
    visit.organiser()
    with timezone.override(visit.club.zone):
        with editing(request, visit) as visit:
            night = Rule(weekly.find(visit.club, weekly_id)).week(week).night
            form = _form(request, visit, night)
            if form.is_valid():
                with errors_on(form):
                    weekly.change(visit, weekly_id, week, form.plan(), form.is_onward)
                    messages.success(request, _("Saved."))
                    return redirect(_listed_at(visit, weekly_id, week))
        return _show(request, visit, form, night)


@repeatable
@page
def week_list(request: HttpRequest, visit: Visit, weekly_id: str) -> HttpResponse:
    def press() -> HttpResponse:
        visit.organiser()
        button, week = request.POST["do"], number(request.POST, "week")
        with editing(request, visit) as locked:
            check_unchanged(request, weekly.find(locked.club, weekly_id).revision)
            if button == "undo":
                weekly.undo(locked, weekly_id, number(request.POST, "change"))
            else:
                weekly.skip(locked, weekly_id, week, onward=button == "stop")
        return redirect(_listed_at(visit, weekly_id, week))

    if request.method == "POST":
        return act(request, dict.fromkeys(("skip", "stop", "undo"), press))
    found = weekly.find(visit.club, weekly_id)
    shown = Paginator(Rule(found).to_come(), WEEKS_A_PAGE).get_page(request.GET.get("page"))
    return show(request, "weeks", visit, weekly=found, page=shown)


def _listed_at(visit: Visit, weekly_id: str, week: int) -> str:
    numbers = [each.number for each in Rule(weekly.find(visit.club, weekly_id)).to_come()]
    place = numbers.index(week) if week in numbers else 0
    query = {"page": place // WEEKS_A_PAGE + 1} if place >= WEEKS_A_PAGE else None
    fragment = f"week-{week}" if place % WEEKS_A_PAGE > 2 else None
    return reverse("weeks", args=[visit.club.pk, weekly_id], query=query, fragment=fragment)


def _show(request: HttpRequest, visit: Visit, form: NightForm, night: Night | None) -> HttpResponse:
    return show(request, "plan_night", visit, form=form, night=night, variants=VARIANTS.values())


def _form(request: HttpRequest, visit: Visit, night: Night | None) -> NightForm:
    current = clubs.table_settings(visit.club, night.settings if night else visit.club.house_rules)
    variant = chosen_game(request, current.variant)
    repeats = bool(night and night.weekly_id)
    form = NightForm(visit.club, repeats, variant, posted(request), current=current)
    if night:
        form.initial_from({"format": night.format})
        form.initial.update(name=night.name, bot_level=night.bot_level)
        form.initial["round_count"] = night.round_count
        form.initial["starts_at"] = None if night.is_open else night.starts_at
        # Saving discards a draft.
        places = Place.objects.filter(round__night=night.pk).order_by("pk")
        draft = list(places.values_list("pk", "member", "round__started_at"))
        form.watch([(night.weekly or night).revision, night.name, night.is_open, draft])
        form.note_game(current.variant)
    form.initial_from(request.GET)
    return form


urlpatterns = [
    path("clubs/<slug:club_id>/events/new/", plan_night, name="plan-night"),
    path("events/<slug:night_id>/edit/", plan_night, name="change-night"),
    path("clubs/<slug:club_id>/weekly/<slug:weekly_id>/", week_list, name="weeks"),
    path("clubs/<slug:club_id>/weekly/<slug:weekly_id>/<int:week>/", change_week, name="week"),
]
