"""The pages with which players keep themselves safe."""

from collections import defaultdict

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import User
from accounts.navigation import next_page
from accounts.resending.policies import idempotent, repeatable
from accounts.views.access import UserRequest, players_only
from accounts.views.account import posted
from games.clubs import access
from games.common.identities import line_up
from games.common.pages import refusing
from games.common.people import find_player, go_back, showing_refusals
from games.common.refusals import Refusal
from games.common.wording import translated
from games.engine.messages import all_of
from games.models import Report, Table
from games.moderation import blocking, reports
from games.moderation.cases import Subject
from games.moderation.forms import NameReportForm, PlayerReportForm

a_form = require_http_methods(["GET", "HEAD", "POST"])


@repeatable
@players_only
@a_form
def safety(request: UserRequest) -> HttpResponse:
    if request.method == "POST":
        User.objects.filter(pk=request.user.pk).update(shows_online="shown" in request.POST)
        messages.success(request, _("Saved."))
        return redirect("safety")
    blocks = request.user.blocks.select_related("blocked").order_by("-pk")
    return render(request, "moderation/safety.html", {"blocks": blocks})


@never_cache
@require_safe
def people_at(request: HttpRequest, table_id: str) -> HttpResponse:
    """The one way to a guest, who has no page."""
    table = get_object_or_404(Table, pk=table_id)
    seats = table.seats.select_related("user").order_by("number")
    named = line_up(table, ((seat.number, seat) for seat in seats))
    # The account answers for those whom it added.
    names: defaultdict[User, list[str]] = defaultdict(list)
    for seat in sorted(seats, key=lambda seat: seat.companion):
        if seat.user and not seat.user.is_deleted and seat.user != request.user:
            names[seat.user].append(translated(named[seat.number]["name"]))
    people = [
        (user, name, added and translated(all_of(added))) for user, (name, *added) in names.items()
    ]
    return render(request, "moderation/people.html", {"table": table, "people": people})


@idempotent
@players_only
@require_POST
@showing_refusals
def block(request: UserRequest, username: str) -> HttpResponse:
    _block(request, player := find_player(request, username))
    messages.success(request, _("You have blocked %(name)s.") % {"name": player.display_name})
    return go_back(request, reverse("safety"))


@idempotent
@players_only
@require_POST
def unblock(request: UserRequest, username: str) -> HttpResponse:
    blocking.unblock(request.user, find_player(request, username))
    return go_back(request, reverse("safety"))


@players_only
@a_form
def report_player(request: UserRequest, username: str) -> HttpResponse:
    form = PlayerReportForm(posted(request), initial={"table": request.GET.get("table")})
    return _report(request, find_player(request, username), form)


@players_only
@a_form
def report_name(request: UserRequest, club_id: str = "", night_id: str = "") -> HttpResponse:
    """A private club's name is for its members to report: nobody else may know that it exists."""
    try:
        subject: Subject = (
            access.visit(club_id, request.user).club
            if club_id
            else access.visit_night(night_id, request.user)[1]
        )
    except Refusal:
        raise Http404 from None
    return _report(request, subject, NameReportForm(posted(request)))


def _block(request: UserRequest, player: User) -> None:
    if blocking.block(request.user, player):
        messages.info(request, _("You have left the table that you shared, at no cost."))


def _report(request: UserRequest, subject: Subject, form: NameReportForm) -> HttpResponse:
    context = {"form": form, "subject": subject, "back": next_page(request) or "/"}
    if not form.is_valid():
        status = 400 if form.is_bound else 200
        return render(request, "moderation/report.html", context, status=status)
    data = form.cleaned_data
    try:
        try:
            reason = data.get("reason", Report.Reason.NAME)
            reports.report(request.user, subject, reason, data["note"], data.get("table", ""))
        finally:  # Second, since it may unseat them, and even if the report is past the limit.
            if data.get("block") and isinstance(subject, User):
                _block(request, subject)
    except Refusal as refusal:
        form.add_error(None, refusal.detail)
        return refusing(render(request, "moderation/report.html", context), refusal)
    messages.success(request, _("Thank you. Your report goes to the people who run this site."))
    return go_back(request)


@idempotent
@players_only
@require_POST
def renamed(request: UserRequest) -> HttpResponse:
    request.user.decisions.update(to_tell=False)
    return go_back(request)


urlpatterns = [
    path("safety/", safety, name="safety"),
    path("safety/renamed/", renamed, name="renamed"),
    path("tables/<slug:table_id>/people/", people_at, name="table-people"),
    path("players/<str:username>/block/", block, name="block"),
    path("players/<str:username>/unblock/", unblock, name="unblock"),
    path("players/<str:username>/report/", report_player, name="report-player"),
    path("clubs/<slug:club_id>/report/", report_name, name="report-club"),
    path("events/<slug:night_id>/report/", report_name, name="report-night"),
]
