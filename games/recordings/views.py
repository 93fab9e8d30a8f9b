"""A person's recorded games: the list, the upload form, sharing and deleting."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import sign_in_guest
from accounts.resending.policies import idempotent, repeatable
from games.common.pages import refusing, viewer
from games.common.refusals import Refusal
from games.models import RecordedSeat, Recording
from games.recordings import importing, keeping, limits, reading
from games.replays import recorded
from games.replays.archive import PAGE_SIZE
from games.replays.views import missing

_FORM_BYTES = 4096  # for what a browser wraps a file in


@idempotent
@require_http_methods(["GET", "HEAD", "POST"])
def recordings(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _list(request)
    try:
        game = importing.read_game(reading.one_game_in(_uploaded(request)))
        recording = importing.store(sign_in_guest(request), game)
    except Refusal as refusal:
        return refusing(_list(request, refusal.detail), refusal)
    except ValidationError as error:
        return refusing(_list(request, error.messages[0]), error)
    return redirect("replay", recording.pk)


def _uploaded(request: HttpRequest) -> bytes:
    # The server cuts a very large request short, and its file then seems to be missing.
    if int(request.headers.get("Content-Length") or 0) > limits.MAX_BYTES + _FORM_BYTES:
        raise Refusal(*reading.TOO_LARGE)
    for file in request.FILES.getlist("file"):
        return bytes(file.read(limits.MAX_BYTES + 1))
    raise Refusal("invalid", _("Choose a file first."))


def _list(request: HttpRequest, problem: str = "") -> HttpResponse:
    seats = Prefetch("seats", RecordedSeat.objects.select_related("user"))
    own = Recording.objects.filter(owner=request.user.pk).defer("review").prefetch_related(seats)
    page = Paginator(own.order_by("-added_at", "pk"), PAGE_SIZE).get_page(request.GET.get("page"))
    context: dict[str, Any] = {
        "page": page,
        "games": [recorded.as_game(each, list(each.seats.all())) for each in page],
        "problem": problem,
        "limits": limits,
    }
    return render(request, "recordings/list.html", context)


@repeatable
@require_POST
def keep(request: HttpRequest, recording_id: str) -> HttpResponse:
    user, wanted = viewer(request), request.POST.get("do")
    try:
        if wanted == "delete":
            keeping.delete(user, recording_id)
            return redirect("recordings")
        keeping.share(user, recording_id, wanted == "share")
        if wanted == "share":
            messages.success(request, _("Anyone with the link can see it."))
    except Refusal as refusal:
        if refusal.status == 404:
            return missing(request)
        messages.error(request, refusal.detail)
    return redirect("replay", recording_id)


urlpatterns = [
    path("replays/recorded/", recordings, name="recordings"),
    path("replays/<slug:recording_id>/keep/", keep, name="recording-keep"),
]
