"""The ways in: the home page, the lobby, a game against bots, and the form for a new table."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import sign_in_guest
from accounts.models import User
from accounts.preferences import preferences_of
from accounts.views.account import posted
from games.common.pages import chosen_game, refusing, viewer
from games.common.refusals import Refusal
from games.common.wording import translated
from games.engine import VARIANTS, InvalidSetup, variant_named
from games.little.views import little_ones
from games.lobby import home, listings, shared_lists
from games.lobby.consumer import last_change
from games.matchmaking import warm_ups
from games.models import Status
from games.tables.pressing import opens_a_table
from games.tables.setup import opening, starting
from games.tables.setup.forms import LEVEL_NAMES, LITTLE_ONES, USUAL_LEVEL, GameForm, NewTableForm
from games.tables.state.snapshots import Snapshot

LAST_LEVEL = "bot_level"  # A key of the session.

always_fresh = cache_control(private=True, no_cache=True)


@require_safe
@always_fresh
def home_page(request: HttpRequest) -> HttpResponse:
    user, level = viewer(request), _last_level(request)
    context = home.for_a_player(user, level) if user else home.for_a_visitor(level)
    return render(request, "lobby/home.html", context | {"levels": LEVEL_NAMES})


@require_safe
@always_fresh
def lobby_page(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/lobby.html", _quick_play_context(request) | _lists(request))


@require_safe
@always_fresh
def lobby_lists(request: HttpRequest) -> HttpResponse:
    """The part of the lobby that an open page fetches again when something changes."""
    return render(request, "lobby/lists.html", _lists(request))


@opens_a_table
@require_POST
def quick_play(request: HttpRequest) -> HttpResponse:
    try:
        form = GameForm(variant_named(request.POST.get("variant")), request.POST)
    except InvalidSetup as error:
        return _not_started(request, [translated(error.message)])
    if not form.is_valid():
        return _not_started(request, [str(e) for errors in form.errors.values() for e in errors])
    try:
        host = sign_in_guest(request)
        pace = preferences_of(request).bot_pace
        coached = "coached" in request.POST
        if host.tickets.exists():  # The queue may call them away.
            table = warm_ups.play(host, form.settings(pace=pace), form.bot_levels())
            opened = _go_to(request, table, form)
        else:
            opened = _open(request, host, form, rated=not (host.is_guest or coached), pace=pace)
        return redirect(opened["Location"] + "#coach") if coached else opened
    except ValidationError as error:
        return refusing(_not_started(request, error.messages), error)
    except Refusal as refusal:
        return refusing(_not_started(request, [refusal.detail]), refusal)


@opens_a_table
@require_http_methods(["GET", "HEAD", "POST"])
def new_table(request: HttpRequest) -> HttpResponse:
    if request.POST.get("kind") == LITTLE_ONES:  # Its table has no settings to choose.
        return little_ones(request)
    variant = chosen_game(request, next(iter(VARIANTS)))
    initial = {"pace": preferences_of(request).bot_pace, "level": _last_level(request)}
    form = NewTableForm(variant, posted(request), initial=initial)
    form.initial_from(request.GET)
    if form.is_valid():
        try:
            return _open(request, sign_in_guest(request, form.cleaned_data["name"]), form)
        except ValidationError as error:
            form.add_error("name", error)
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
    context = {"form": form, "variants": VARIANTS.values(), "come_back_to": request.get_full_path()}
    return render(request, "lobby/new_table.html", context)


def _open(request: HttpRequest, host: User, form: GameForm, **settings: Any) -> HttpResponse:
    """Open the table and go to it. With no seat to wait for, it starts at once."""
    with transaction.atomic():
        table = opening.create(host, form.settings(**settings), form.bot_levels())
        if not table.free_seats:
            starting.begin(table.id)
    return _go_to(request, table, form)


def _go_to(request: HttpRequest, table: Snapshot, form: GameForm) -> HttpResponse:
    if form.cleaned_data["level"] != _last_level(request):
        request.session[LAST_LEVEL] = form.cleaned_data["level"]
    return redirect("table", table.id)


def _not_started(request: HttpRequest, reasons: list[str]) -> HttpResponse:
    return render(request, "lobby/not_started.html", {"reasons": reasons}, status=400)


def _last_level(request: HttpRequest) -> str:
    return str(request.session.get(LAST_LEVEL, USUAL_LEVEL))


def _quick_play_context(request: HttpRequest) -> dict[str, object]:
    return {
        "variants": VARIANTS.values(),
        "levels": LEVEL_NAMES,
        "last_level": _last_level(request),
    }


def _lists(request: HttpRequest) -> dict[str, object]:
    user_id, bot_games = request.user.pk, request.GET.get("bot_games") == "true"
    yours = listings.tables_of(user_id)
    hidden = {listing.table.pk for listing in yours} | listings.across_a_block(user_id)
    changes = last_change()
    return {
        "bot_games": bot_games,
        "yours": yours,
        "waiting": shared_lists.rows(Status.WAITING, bot_games, hidden, changes),
        "running": shared_lists.rows(Status.PLAYING, bot_games, hidden, changes),
    }


urlpatterns = [
    path("", home_page, name="home"),
    path("lobby/", lobby_page, name="lobby"),
    path("lobby/lists/", lobby_lists, name="lobby-lists"),
    path("play/", quick_play, name="quick-play"),
    path("tables/new/", new_table, name="new-table"),
]
