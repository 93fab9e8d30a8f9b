"""A table's page. It comes with the view, and its script carries on over the socket."""

from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import path, reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.devices import device_of
from accounts.entry import Entry
from accounts.guests import sign_in_guest
from accounts.names import MAX_NICKNAME_LENGTH
from accounts.resending.policies import idempotent, repeatable
from accounts.views.account import posted
from games.common.pages import chosen_game, number, qr_code, refusing
from games.common.people import go_back
from games.common.refusals import Refusal
from games.engine import VARIANTS
from games.tables import commands, days, hooks, new_device, permissions
from games.tables.setup import invitations, newcomers, privacy
from games.tables.setup.forms import LEVEL_NAMES, PACE_NAMES, HostsForm
from games.tables.state import loading
from games.tables.state.snapshots import Snapshot
from games.tables.wire.presenting import table_view

ORDINARY_CARDS = "ordinary_cards"  # A key of the session: even at a table for little ones.


@repeatable
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def table_page(request: HttpRequest, table_id: str) -> HttpResponse:
    """A POST takes a seat, or in play a bot's, as a guest if nobody is signed in."""
    table = load_or_404(table_id)
    if request.method != "POST":
        in_pictures = table.settings.little_ones and not request.session.get(ORDINARY_CARDS)
        if in_pictures and Entry(request).may_play:
            return redirect(reverse("picture-table", args=[table.id], query=request.GET))
        return new_device.question(request, table) or _render(request, table)
    try:
        if table.playing and "seat" in request.POST:
            command, fields = "take-over", {"seat": number(request.POST, "seat")}
        else:
            command, fields = "join", {}
        # Asked first, so that a full table does not leave a visitor signed in for nothing.
        newcomers.check_visitor(table, request.user.pk, command)
        user = sign_in_guest(request, request.POST.get("name", ""))
        commands.perform(table.id, user.pk, command, {**fields, "seq": _seq_seen(request)})
    except ValidationError as error:
        return refusing(_render(request, table, name_error=error.messages[0]), error)
    except Refusal as refusal:
        return refusing(_render(request, load_or_404(table_id), refusal=refusal.detail), refusal)
    return redirect("table", table.id)


@repeatable
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def table_settings(request: HttpRequest, table_id: str) -> HttpResponse:
    """The form in the host's sheet. A POST that is carried out has nothing to say."""
    table = load_or_404(table_id)
    if permissions.arrange(table, table.seat_of(request.user.pk)):
        raise PermissionDenied
    variant = chosen_game(request, table.settings.variant)
    form = HostsForm(variant, posted(request), current=table.settings)
    form.initial_from(request.GET)
    if privacy.is_fixed(table):
        form.fields["private"].disabled, form.initial["private"] = True, True
    status = 400 if form.is_bound else 200
    if form.is_valid():
        sent = form.settings().as_json() | {"seq": _seq_seen(request)}
        del sent["little_ones"]  # The form does not offer it.
        try:
            commands.perform(table.id, request.user.pk, "settings", sent)
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
            status = refusal.status
        else:
            return HttpResponse(status=204)
    context = {"form": form, "table": table, "variants": VARIANTS.values()}
    return render(request, "tables/settings.html", context, status=status)


@require_safe
@cache_control(private=True, max_age=86400)
def table_qr_code(request: HttpRequest, table_id: str) -> HttpResponse:
    return qr_code(_invitation(request, load_or_404(table_id)))


@idempotent
@require_POST
def dismiss_news(request: HttpRequest, table_id: str) -> HttpResponse:
    """The button on a banner about a game by days."""
    if request.user.pk:
        days.mark_seen(table_id, request.user.pk)
    return go_back(request)


def load_or_404(table_id: str) -> Snapshot:
    try:
        return loading.load(table_id)
    except Refusal as refusal:
        raise Http404(refusal.detail) from None


def _seq_seen(request: HttpRequest) -> int | None:
    try:
        return int(request.POST.get("seq", ""))
    except ValueError:
        return None


def _invitation(request: HttpRequest, table: Snapshot) -> str:
    return request.build_absolute_uri(reverse("table", args=[table.id]))


def _render(request: HttpRequest, table: Snapshot, **more: Any) -> HttpResponse:
    return render(request, "tables/table.html", page_context(request, table) | more)


def page_context(request: HttpRequest, table: Snapshot) -> dict[str, Any]:
    view = table_view(table, request.user.pk, device=device_of(request))
    invitation = _invitation(request, table)
    context = {
        "view": view,
        "begun": table.playing or table.result is not None,
        "house_rules": not table.rules.is_default,
        "invitation": invitation,
        "preview": invitations.preview(table),
        "preview_picture": request.build_absolute_uri(static("games/previews/invitation.png")),
        "name_length": MAX_NICKNAME_LENGTH,
        "levels": LEVEL_NAMES,
        "paces": PACE_NAMES.items(),
    }
    for more in hooks.page_context:
        context |= more(request, table)
    return context


urlpatterns = [
    path("tables/<slug:table_id>/", table_page, name="table"),
    path("tables/<slug:table_id>/settings/", table_settings, name="table-settings"),
    path("tables/<slug:table_id>/qr.svg", table_qr_code, name="table-qr-code"),
    path("tables/<slug:table_id>/seen/", dismiss_news, name="table-seen"),
    path("tables/<slug:table_id>/device/", new_device.bring_seat, name="bring-seat"),
]
