"""The button that starts a game for little ones, and any table of Go Fish in pictures."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.entry import Entry
from accounts.guests import sign_in_guest
from accounts.resending.policies import idempotent
from games.common.pages import refusing
from games.common.refusals import Refusal
from games.little import tables, words
from games.models import Face
from games.tables import inputs, new_device
from games.tables.setup import newcomers
from games.tables.setup.table_settings import PICTURE_GAME
from games.tables.state.snapshots import Snapshot
from games.tables.views import ORDINARY_CARDS, load_or_404, page_context


@idempotent
@require_POST
def little_ones(request: HttpRequest) -> HttpResponse:
    """`after` is the table whose big button was tapped."""
    old = load_or_404(request.POST["after"]) if request.POST.get("after") else None
    try:
        user = sign_in_guest(request)
        table = tables.next_game(old, user) if old else tables.open_table(user)
    except (Refusal, ValidationError) as error:
        if not request.accepts("text/html"):
            return refusing(JsonResponse({"detail": _reason(error)}), error)
        context = {"reasons": [_reason(error)]}
        return refusing(render(request, "lobby/not_started.html", context), error)
    request.session.pop(ORDINARY_CARDS, None)
    return redirect("picture-table", table.id)


@idempotent
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def picture_table(request: HttpRequest, table_id: str) -> HttpResponse:
    """A POST sits down with a `face`. A script sends it, as a new page would lose its voice."""
    table = load_or_404(table_id)
    if table.rules.variant.name != PICTURE_GAME:
        return redirect("table", table.id)
    if request.method != "POST":
        if not Entry(request).may_play:  # The ordinary page can say how to log in.
            return redirect("table", table.id)
        if question := new_device.question(request, table):
            return question
        context = page_context(request, table) | {"words": words.for_page()}
        context["seat_counts"] = table.rules.variant.seat_counts
        return render(request, "little/table.html", context)
    try:
        _sit_down(request, table)
    except (Refusal, ValidationError) as error:
        return refusing(JsonResponse({"detail": _reason(error)}), error)
    return HttpResponse(status=204)


@idempotent
@require_POST
def choose_cards(request: HttpRequest, table_id: str) -> HttpResponse:
    """At tables for little ones, this browser keeps the choice. Others open with ordinary cards."""
    table = load_or_404(table_id)
    pictures = request.POST.get("cards") == "pictures"
    if table.settings.little_ones:
        request.session[ORDINARY_CARDS] = not pictures
    return redirect("picture-table" if pictures else "table", table.id)


def _sit_down(request: HttpRequest, table: Snapshot) -> None:
    # Asked first, so that a refusal does not leave a visitor signed in for nothing.
    face = inputs.one_of(request.POST.get("face"), Face.values, "face")
    if not table.seat_of(request.user.pk):
        newcomers.check_visitor(table, request.user.pk, newcomers.way_in(table))
    tables.sit_down(table.id, sign_in_guest(request).pk, face)


def _reason(error: Refusal | ValidationError) -> str:
    return error.detail if isinstance(error, Refusal) else error.messages[0]


urlpatterns = [
    path("little-ones/", little_ones, name="little-ones"),
    path("tables/<slug:table_id>/pictures/", picture_table, name="picture-table"),
    path("tables/<slug:table_id>/cards/", choose_cards, name="choose-cards"),
]
