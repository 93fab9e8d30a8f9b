"""A night's projector, which any screen can open by its link, and the page that gives the link."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext as _

from accounts.resending.policies import repeatable
from games.clubs import access, projectors
from games.clubs.access import Visit
from games.clubs.pages.night import show_parts
from games.clubs.pages.serving import act, editing, invitation, page, show
from games.clubs.screens import publishing
from games.clubs.screens.parts import View
from games.common.pages import check_unchanged, qr_code
from games.models import Night


@repeatable
@page
def link_page(request: HttpRequest, visit: Visit, night: Night) -> HttpResponse:
    def renew() -> None:
        with editing(request, visit) as locked:
            check_unchanged(request, access.lock_night(locked, night)[1].projector_key)
            projectors.renew(locked, night)
        messages.success(request, _("The projector has a new link. The old one has stopped."))

    visit.organiser()
    if request.method == "POST":
        return act(request, {"renew": renew})
    link = request.build_absolute_uri(reverse("projector", args=[night.projector_key]))
    return show(request, "projector_link", visit, night=night, link=link)


@page
def projector(request: HttpRequest, key: str) -> HttpResponse:
    night = projectors.find(key)
    nobody = Visit(night.club, None)
    parts = publishing.parts_for(nobody, night).shared(View.PROJECTOR)
    return show_parts(request, "projector", nobody, night, parts)


@page
def joining_code(request: HttpRequest, key: str) -> HttpResponse:
    night = projectors.find(key)
    if night.ended_at:
        raise access.not_found()
    return qr_code(invitation(request, night.club))


urlpatterns = [
    path("events/<slug:night_id>/projector/", link_page, name="projector-link"),
    path("tv/<slug:key>/", projector, name="projector"),  # Short, since it is typed.
    path("tv/<slug:key>/qr.svg", joining_code, name="projector-qr-code"),
]
