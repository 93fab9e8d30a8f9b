"""The page on which a guest with a new device asks for their seat, and waits for the answer."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.guests import sign_in_guest
from accounts.models import User
from accounts.resending.policies import repeatable
from games.common.pages import number, refusing
from games.common.refusals import Refusal
from games.common.wording import translated
from games.engine.messages import any_of
from games.tables import commands
from games.tables.setup import giving_back, lost_seats
from games.tables.state.snapshots import Snapshot
from games.tables.views import load_or_404


@repeatable
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def lost_seat(request: HttpRequest, table_id: str) -> HttpResponse:
    table = load_or_404(table_id)
    if request.method != "POST":
        if table.seat_of(request.user.pk):
            return redirect("table", table.id)
        return _render(request, table)
    try:
        _ask(request, table)
    except (Refusal, ValidationError) as error:
        refusal = error.detail if isinstance(error, Refusal) else error.messages[0]
        return refusing(_render(request, load_or_404(table_id), refusal), error)
    return redirect(f"{request.path}?asked")


def _ask(request: HttpRequest, table: Snapshot) -> None:
    # Asked first, so that a refusal does not leave a visitor signed in for nothing.
    if reason := lost_seats.may_ask(table, table.seat_of(request.user.pk)):
        raise Refusal(*reason)
    seat = number(request.POST, "seat")
    holder = {each.number: each.user_id for each in lost_seats.candidates(table)}.get(seat)
    if holder is None:
        raise Refusal(*lost_seats.NONE_LOST)
    if reason := giving_back.why_not(table, request.user.pk, seat):
        raise Refusal(*reason)
    user = sign_in_guest(request, User.objects.get(pk=holder).nickname)
    commands.perform(table.id, user.pk, "ask-for-seat", {"seat": seat})


def _render(request: HttpRequest, table: Snapshot, refusal: str = "") -> HttpResponse:
    """The page's script asks for its `state`, and loads it again when that changes."""
    user_id = request.user.pk
    mine = next((each for each in lost_seats.waiting(table) if each.user_id == user_id), None)
    needed = []
    if mine:
        agreed = [each for each in table.people if each.user_id in mine.agreed]
        needed = lost_seats.still_needed(table, mine) or agreed
    state = "-".join(str(each.number) for each in needed)
    if not request.accepts("text/html"):
        return JsonResponse({"state": state})
    closed = lost_seats.may_ask(table, table.seat_of(user_id))
    seats = [] if closed or needed else lost_seats.candidates(table)
    if not (refusal or closed or needed) and "asked" in request.GET:
        refusal = _("The table did not give you that seat.")
    context = {
        "table": table,
        "state": state,
        "refusal": refusal or (closed and translated(closed.detail)),
        "awaited": needed and translated(any_of(each.name for each in needed)),
        "seats": [(each, giving_back.why_not(table, user_id, each.number)) for each in seats],
    }
    return render(request, "tables/lost_seat.html", context)


urlpatterns = [path("tables/<slug:table_id>/seat/", lost_seat, name="lost-seat")]
