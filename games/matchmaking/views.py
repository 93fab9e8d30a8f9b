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

from accounts.entry import Entry
from accounts.guests import sign_in_guest
from accounts.models import User
from accounts.preferences import preferences_of
from accounts.resending.policies import idempotent
from games.common.pages import refusing
from games.common.people import go_back
from games.common.refusals import Refusal
from games.engine import VARIANTS
from games.matchmaking import grouping, lookouts, seat_offers, tickets, waiting, warm_ups
from games.models import Status, Strike
from games.tables import inputs

NEWS_FOR = timedelta(minutes=10)
RATED_ONLY = "rated_only"  # A key of the session.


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
        user = sign_in_guest(request)
        rated_only = _wants_rated(request) and not request.POST.get("friendly")
        place = tickets.join(user, variant, rated_only)
    except ValidationError as error:
        return refusing(_render(request, error.messages[0]), error)
    except Refusal as refusal:
        return refusing(_render(request, refusal.detail), refusal)
    if place.table_id:
        if place.called_at is None:
            messages.info(request, _("Finish this game, or resign it, before you join another."))
        return redirect("table", place.table_id)
    if place.variants == [variant] and place.groups and not place.next_group:
        return _warm_up(request, user, variant)
    return redirect("queue")


@idempotent
@require_POST
def warm_up(request: HttpRequest) -> HttpResponse:
    variant = request.POST.get("variant", "")
    if isinstance(request.user, User) and variant in VARIANTS:
        return _warm_up(request, request.user, variant)
    return redirect("queue")


def _warm_up(request: HttpRequest, user: User, variant: str) -> HttpResponse:
    try:
        return redirect("table", warm_ups.deal(user, variant, preferences_of(request).bot_pace).id)
    except Refusal as refusal:  # They keep their place without one.
        messages.warning(request, refusal.detail)
        return redirect("queue")


@idempotent
@require_POST
def keep_place(request: HttpRequest) -> HttpResponse:
    if request.user.pk:
        tickets.keep_place(request.user.pk)
    return redirect("queue")


@idempotent
@require_POST
def choose_rated_only(request: HttpRequest) -> HttpResponse:
    """This browser remembers the choice."""
    if isinstance(request.user, User) and not request.user.is_guest:
        request.session[RATED_ONLY] = request.POST.get("rated_only") == "yes"
        tickets.choose_rated_only(request.user, _wants_rated(request))
    return redirect("queue")


def _wants_rated(request: HttpRequest) -> bool:
    return bool(request.session.get(RATED_ONLY))


@idempotent
@require_POST
def look_out(request: HttpRequest) -> HttpResponse:
    """It leads to the queue's page, which offers notifications on this device."""
    if isinstance(user := request.user, User):
        if request.POST.get("tell") != "yes":
            lookouts.end(user.pk)
        elif not user.is_bot:
            lookouts.begin(user.pk, _wants_rated(request))
    return redirect("queue")


@idempotent
@require_POST
def turn_down_seat(request: HttpRequest) -> HttpResponse:
    if request.user.pk:
        seat_offers.turn_down(request.user.pk, request.POST.get("table", ""))
    return redirect("queue")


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
        "seconds": grouping.TIME_TO_GATHER.seconds,
        "refusal": refusal,
        "mine": [],
        "closed": not Entry(request).may_play,
    }
    if isinstance(request.user, User):
        user_id = request.user.pk
        seat, closed = waiting.seat_from_the_queue(user_id), tickets.why_not(request.user)
        place = waiting.place_of(user_id)
        mine = place.variants
        missed = Strike.objects.filter(
            user=user_id, kind=Strike.Kind.NO_SHOW, at__gt=timezone.now() - NEWS_FOR
        )
        context |= {
            "mine": mine,
            "rated_only": place.rated_only if mine else _wants_rated(request),
            "told_until": lookouts.ends_at(user_id),
            "playing": seat.table if seat and seat.table.status == Status.PLAYING else None,
            "missed": not mine and not seat and missed.exists(),
            "refusal": refusal or (closed.detail if closed else ""),
            "closed": bool(closed or seat),
        }
    return render(request, "matchmaking/queue.html", context)


urlpatterns = [
    path("queue/", queue_page, name="queue"),
    path("queue/leave/", leave_queue, name="queue-leave"),
    path("queue/keep/", keep_place, name="queue-keep"),
    path("queue/rated/", choose_rated_only, name="queue-rated"),
    path("queue/tell/", look_out, name="queue-lookout"),
    path("queue/warm-up/", warm_up, name="queue-warm-up"),
    path("queue/seat/", turn_down_seat, name="queue-seat"),
]
