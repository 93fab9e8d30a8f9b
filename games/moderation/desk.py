"""The moderators' pages."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import entry, invitations, sanctions
from accounts.mail import site_origin
from accounts.models import Decision, User
from accounts.resending.policies import repeatable
from accounts.views.access import UserRequest, View, players_only
from accounts.views.account import posted
from games.common.pages import check_unchanged, refusing
from games.common.people import find_player, guests_called, showing_refusals
from games.common.refusals import Refusal
from games.moderation import reports
from games.moderation.cases import READ_AT_ONCE, Desk, Subject, open_reports, subject_of
from games.moderation.forms import BANS, InvitationForm, ban_state, name_state

CASES_A_PAGE = 25
DECISIONS_A_PAGE = 50
GUESTS_FOUND = 50
BAN_CHOICES = [(name, label) for name, (_length, label) in BANS.items()]


def moderators_only(view: Callable[..., HttpResponse]) -> View:
    @wraps(view)
    def guarded(request: UserRequest, **arguments: Any) -> HttpResponse:
        if not request.user.moderates:
            raise PermissionDenied
        return view(request, **arguments)

    return players_only(showing_refusals(guarded))


@moderators_only
@require_safe
def queue(request: UserRequest) -> HttpResponse:
    sought = request.GET.get("player", "").strip()[:40]
    found = [*User.objects.answering_to(sought), *guests_called(sought)[:GUESTS_FOUND]]
    if len(found) == 1:
        return redirect("moderate-player", found[0].username)
    return _show_queue(request, sought=sought, found=found)


def _show_queue(request: UserRequest, **context: object) -> HttpResponse:
    cases = Paginator(Desk(request.user).cases(), CASES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "moderation/queue.html", context | {"page": cases, "bans": BAN_CHOICES})


@repeatable
@moderators_only
@require_POST
def answer(request: UserRequest, report_id: int) -> HttpResponse:
    """Only while it is open, so that two moderators do not both act on it."""
    report = open_reports().filter(pk=report_id).first()
    if report is None:
        raise Refusal("answered", _("That report has been answered already."), 409)
    return _decide(request, subject_of(report), report.pk)


@moderators_only
@require_http_methods(["GET", "HEAD", "POST"])
def player(request: UserRequest, username: str) -> HttpResponse:
    user = find_player(request, username)
    return _decide(request, user) if request.method == "POST" else _show_player(request, user)


def _show_player(request: UserRequest, user: User, **more: object) -> HttpResponse:
    about = user.reports.exclude(user=request.user).select_related("reporter").order_by("-pk")
    context = {
        "subject": user,
        "may_sanction": sanctions.may_sanction(request.user, user),
        "reports": list(about[:DECISIONS_A_PAGE]),
        "decisions": user.decisions.select_related("moderator", "user").order_by("-pk"),
        "bans": BAN_CHOICES,
    }
    return render(request, "moderation/player.html", context | more)


def _decide(request: UserRequest, subject: Subject, *named: int) -> HttpResponse:
    """If the subject has changed meanwhile, it is shown as it is, with what was typed."""
    try:
        return _act(request, subject, *named)
    except Refusal as refusal:
        if refusal.code != "changed":
            raise
        messages.error(request, refusal.detail)
        if isinstance(subject, User):
            return refusing(_show_player(request, subject, typed_for=subject), refusal)
        return refusing(_show_queue(request, typed_for=subject), refusal)


@transaction.atomic
def _act(request: UserRequest, subject: Subject, *named: int) -> HttpResponse:
    """It answers the reports that the form says were on its page, and one `named` by the URL."""
    moderator, button = request.user, request.POST.get("do")
    on_screen = re.findall("[0-9]{1,9}", request.POST.get("read", ""))[:READ_AT_ONCE]
    read = [*named, *map(int, on_screen)]
    subject = type(subject).objects.select_for_update(no_key=True).get(pk=subject.pk)
    if button == "rename":
        check_unchanged(request, name_state(subject))
        reports.rename(moderator, subject, request.POST.get("name", ""), read)
    elif button == "dismiss":
        reports.dismiss(moderator, subject, read)
    elif button == "ban" and isinstance(subject, User) and request.POST.get("length") in BANS:
        check_unchanged(request, ban_state(subject))
        reports.ban(moderator, subject, BANS[request.POST["length"]][0], read)
    elif button == "lift" and isinstance(subject, User):
        check_unchanged(request, ban_state(subject))
        reports.lift_ban(moderator, subject)
    else:
        raise Refusal("invalid", _("That button does nothing here."))
    messages.success(request, _("Done. It is in the record."))
    return redirect("moderation")


@moderators_only
@require_safe
def record(request: UserRequest) -> HttpResponse:
    decisions = Decision.objects.select_related("moderator", "user").order_by("-pk")
    page = Paginator(decisions, DECISIONS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "moderation/record.html", {"page": page})


@repeatable
@moderators_only
@require_http_methods(["GET", "HEAD", "POST"])
def invite(request: UserRequest) -> HttpResponse:
    if not entry.by_invitation():
        raise Http404
    if code := request.POST.get("revoke"):
        invitations.with_code(code).delete()
        return redirect(request.path)
    form = InvitationForm(posted(request))
    if form.is_valid():
        invitations.invite(request.user, form.cleaned_data["uses"])
        return redirect(request.path)
    context = {
        "form": form,
        "invitations": invitations.usable().select_related("made_by").order_by("-pk"),
        "address": site_origin(request) + reverse("account_signup"),
    }
    return render(request, "moderation/invitations.html", context)


urlpatterns = [
    path("moderation/", queue, name="moderation"),
    path("moderation/reports/<int:report_id>/", answer, name="answer-report"),
    path("moderation/players/<str:username>/", player, name="moderate-player"),
    path("moderation/record/", record, name="moderation-record"),
    path("moderation/invitations/", invite, name="invitations"),
]
