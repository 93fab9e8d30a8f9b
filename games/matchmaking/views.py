"""The queue's page. Its live parts come over the person's own socket and the counts'."""

from datetime import timedelta

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import sign_in_guest
from accounts.models import User
from accounts.resending.policies import idempotent
from games.common.pages import refusing
from games.common.people import go_back
from games.common.refusals import Refusal
from games.engine import VARIANTS
from games.matchmaking import counts, grouping, tickets, waiting
from games.models import Status, Strike
from games.tables import inputs

NEWS_FOR = timedelta(minutes=10)


@idempotent
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def queue_page(request: HttpRequest) -> HttpResponse:
    """A POST joins one game's queue, as a guest if nobody is signed in."""
    if request.method != "POST":
        return _render(request)
    try:
        # Checked first, so that a bad request does not leave a visitor signed in for nothing.
        variant = inputs.one_of(request.POST.get("variant"), VARIANTS, "variant")
        place = tickets.join(sign_in_guest(request), variant)
    except ValidationError as error:
        return refusing(_render(request, error.messages[0]), error)
    except Refusal as refusal:
        return refusing(_render(request, refusal.detail), refusal)
    if place.table_id is None:
        return go_back(request, reverse("queue"))
    if place.called_at is None:
        messages.info(request, _("Finish this game, or resign it, before you join another."))
    return redirect("table", place.table_id)


@idempotent
@require_POST
def leave_queue(request: HttpRequest) -> HttpResponse:
    variant = request.POST.get("variant")
    if request.user.pk and variant in (None, *VARIANTS):
        tickets.leave(request.user.pk, variant, uncalled="uncalled" in request.POST)
    return go_back(request, reverse("queue"))


def _render(request: HttpRequest, refusal: str = "") -> HttpResponse:
    context: dict[str, object] = {
        "variants": VARIANTS.values(),
        "online": counts.online(),
        "seconds": grouping.TIME_TO_GATHER.seconds,
        "refusal": refusal,
        "mine": [],
    }
    if isinstance(request.user, User):
        user_id = request.user.pk
        seat, closed = waiting.seat_from_the_queue(user_id), tickets.why_not(request.user)
        mine = waiting.place_of(user_id).variants
        missed = Strike.objects.filter(
            user=user_id, kind=Strike.Kind.NO_SHOW, at__gt=timezone.now() - NEWS_FOR
        )
        context |= {
            "mine": mine,
            "playing": seat.table if seat and seat.table.status == Status.PLAYING else None,
            "missed": not mine and not seat and missed.exists(),
            "refusal": refusal or (closed.detail if closed else ""),
            "closed": bool(closed or seat),
        }
    return render(request, "matchmaking/queue.html", context)


urlpatterns = [
    path("queue/", queue_page, name="queue"),
    path("queue/leave/", leave_queue, name="queue-leave"),
]
