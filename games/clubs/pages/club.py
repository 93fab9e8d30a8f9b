"""The list of clubs, and a club's own pages: home, invitation, members and settings."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.guests import sign_in_guest
from accounts.resending.policies import idempotent, repeatable, repeatable_buttons
from accounts.resending.receipts import PAGE_TOKEN
from accounts.returning import who_can_come_back
from accounts.views.account import posted
from games.clubs import access, attendance, clubs, ladder, limits, members, nights, weekly
from games.clubs.access import Visit
from games.clubs.names import Roster, clean_name
from games.clubs.pages import past, results
from games.clubs.pages.forms import ClubForm, GuestForm, HouseRulesForm, NewClubForm, errors_on
from games.clubs.pages.serving import act, editing, invitation, page, show
from games.clubs.tables import tables_of
from games.common.identities import line_up
from games.common.pages import check_unchanged, chosen_game, number, qr_code, viewer
from games.common.refusals import Refusal
from games.common.wording import translated
from games.engine import VARIANTS
from games.models import CURRENT_ROLES, OPEN_STATUSES, Club, ClubGame, Role, Table
from games.tables.pressing import opens_a_table

RUNGS_AT_HOME = 10
PAST_AT_HOME = 3
CHANGES_AT_HOME = 5  # Of each weekly night.


@page
def club_list(request: HttpRequest) -> HttpResponse:
    form = NewClubForm(posted(request))
    if form.is_valid():
        with errors_on(form):
            name = clean_name(form.cleaned_data["name"])  # First, so that a bad one makes no guest.
            user = sign_in_guest(request, form.cleaned_data["nickname"])
            return redirect(
                "club", clubs.found(user, name, timezone.get_current_timezone_name()).club.pk
            )
    current = Q(members__role__in=CURRENT_ROLES)
    listed = Club.objects.annotate(size=Count("members", filter=current))
    mine = Club.objects.filter(current, members__user=request.user.pk or 0)
    public = listed.filter(public=True).exclude(pk__in=mine).order_by("-size", "created_at")
    context = {
        "form": form,
        "mine": listed.filter(pk__in=mine).order_by("name"),
        "public": Paginator(public, 30).get_page(request.GET.get("page")),
    }
    return render(request, "clubs/list.html", context, status=400 if form.errors else 200)


@idempotent
@page
def invitation_page(request: HttpRequest, invite: str) -> HttpResponse:
    club = Club.objects.filter(invite=invite).first()
    if club is None:
        detail = _("This invitation does not work any more. Ask the club for its new link.")
        if PAGE_TOKEN in request.POST:  # The link was renewed while its page was open.
            messages.error(request, detail)
            return redirect("clubs")
        raise Refusal("not_found", detail, 404)
    return _join(request, Visit(club, access.membership(club, viewer(request))), invite)


@idempotent
@page
def join_page(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _join(request, visit, "")


def _join(request: HttpRequest, visit: Visit, invite: str) -> HttpResponse:
    """One tap joins the club and, on a club night, checks in."""
    night = nights.open_night(visit.club)
    form = GuestForm(posted(request))
    if form.is_valid():
        with errors_on(form):
            if visit.me is None:
                members.check_room_in(visit.club)
            user = sign_in_guest(request, form.cleaned_data["nickname"])
            visit = members.join(visit.club, user, invite)
            if night:
                attendance.check_in(visit, night, attendance.PHONE_LEASE)
    if visit.me and not form.errors:
        if night is None:
            return redirect("club", visit.club.pk)
        if attendance.present(night).filter(member=visit.me).exists():
            return redirect("night", night.pk)
    return show(request, "join", visit, form=form, night=night)


@opens_a_table
@page
def home(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method == "POST":
        return act(request, {"open-table": lambda: redirect("table", clubs.open_table(visit).id)})
    club, roster = visit.club, Roster(visit.club)
    season = ladder.season_of(club)
    games = ClubGame.objects.filter(season__club=club).order_by("-id")
    pending = results.listed(games.filter(status=ClubGame.Status.PENDING)[:50], visit, roster)
    tables = tables_of(club).filter(status__in=OPEN_STATUSES, of_club__round=None)
    return show(
        request,
        "home",
        visit,
        nights=nights.to_come(club),
        weekly_nights=[
            (each, to_come[0], [week for week in to_come if week.changes][:CHANGES_AT_HOME])
            for each, to_come in weekly.of(club)
        ],
        past_seasons=past.season_champions(past.seasons_over(club)[:PAST_AT_HOME], roster),
        past_nights=past.night_champions(past.nights_over(club)[:PAST_AT_HOME], roster),
        tables=[
            (table, _people_at(table))
            for table in tables.prefetch_related("seats__user").order_by("-created_at")[:20]
        ],
        season=season,
        rungs=ladder.rungs(season, roster)[:RUNGS_AT_HOME],
        to_confirm=[each for each in pending if each.may_confirm],
        rules=clubs.table_settings(club, club.house_rules).rules,
        invitation=invitation(request, club) if visit.me else "",
    )


def _people_at(table: Table) -> str:
    named = line_up(table, ((seat.number, seat) for seat in table.seats.all() if seat.user))
    return ", ".join(translated(player["name"]) for player in named.values())


@page
def invitation_code(request: HttpRequest, visit: Visit) -> HttpResponse:
    visit.member()
    return qr_code(invitation(request, visit.club))


@repeatable
@page
def member_list(request: HttpRequest, visit: Visit) -> HttpResponse:
    def leave() -> HttpResponse:
        with editing(request, visit) as locked:
            check_unchanged(request, _after_leaving(locked))
            members.leave(locked)
        return redirect("clubs")

    def set_role() -> None:
        visit.organiser()
        member_id, role = number(request.POST, "member"), request.POST.get("role", "")
        with editing(request, visit) as locked:
            if member := locked.club.members.filter(pk=member_id).exclude(role=role).first():
                check_unchanged(request, member.role)
            members.set_role(locked, member_id, role)

    if request.method == "POST":
        return act(request, {"leave": leave, "role": set_role})
    roster, me = Roster(visit.club), visit.me
    removed = [pk for pk, each in roster.members.items() if each.role == Role.REMOVED]
    heir = members.successor(me) if me and me.owns else None
    return show(
        request,
        "members",
        visit,
        people=sorted(roster.current(), key=lambda pair: CURRENT_ROLES.index(pair[0].role)),
        removed=roster.by_name(removed) if me and me.organises else [],
        returning=who_can_come_back(member.user for member, _name in roster.current()),
        heir=roster.name(heir.pk) if heir else "",
        after_leaving=_after_leaving(visit),
        limit=limits.MAX_MEMBERS,
    )


def _after_leaving(visit: Visit) -> object:
    """What the page warns of: who would own the club, or that it would be deleted."""
    if visit.me is None or not visit.me.owns:
        return None
    heir = members.successor(visit.me)
    return heir.pk if heir else "deleted"


@repeatable_buttons("do")
@page
def settings_page(request: HttpRequest, visit: Visit) -> HttpResponse:
    def disband() -> HttpResponse:
        clubs.disband(visit)
        return redirect("clubs")

    def renew() -> None:
        with editing(request, visit) as locked:
            check_unchanged(request, locked.club.invite)
            clubs.renew_invite(locked)
        messages.success(request, _("The club has a new link. The old one has stopped working."))

    visit.organiser()
    if "do" in request.POST:
        buttons = {
            "renew": renew,
            "public": lambda: clubs.set_public(visit, True),
            "private": lambda: clubs.set_public(visit, False),
            "disband": disband,
        }
        return act(request, buttons)
    with editing(request, visit) as visit:
        form = ClubForm(visit.club, posted(request))
        form.watch()
        if form.is_valid():
            with errors_on(form):
                clubs.describe(visit, **form.cleaned_data)
                messages.success(request, _("Saved."))
                return redirect("club", visit.club.pk)
    rules = clubs.table_settings(visit.club, visit.club.house_rules).rules
    return show(request, "settings", visit, form=form, rules=rules)


@page
def house_rules(request: HttpRequest, visit: Visit) -> HttpResponse:
    visit.organiser()
    with editing(request, visit) as visit:
        current = clubs.table_settings(visit.club, visit.club.house_rules)
        variant = chosen_game(request, current.variant)
        form = HouseRulesForm(variant, posted(request), current=current)
        form.watch(visit.club.house_rules)
        form.note_game(current.variant)
        form.initial_from(request.GET)
        if form.is_valid():
            clubs.save_house_rules(visit, form.settings())
            messages.success(request, _("Saved."))
            return redirect("club", visit.club.pk)
    return show(request, "house_rules", visit, form=form, variants=VARIANTS.values())


urlpatterns = [
    path("clubs/", club_list, name="clubs"),
    path("clubs/join/<slug:invite>/", invitation_page, name="club-invitation"),
    path("clubs/<slug:club_id>/", home, name="club"),
    path("clubs/<slug:club_id>/join/", join_page, name="club-join"),
    path("clubs/<slug:club_id>/qr.svg", invitation_code, name="club-qr-code"),
    path("clubs/<slug:club_id>/members/", member_list, name="club-members"),
    path("clubs/<slug:club_id>/settings/", settings_page, name="club-settings"),
    path("clubs/<slug:club_id>/house-rules/", house_rules, name="club-house-rules"),
]
