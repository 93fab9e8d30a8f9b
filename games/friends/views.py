"""The friends page, and the buttons that follow and challenge."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import User
from accounts.resending.policies import idempotent, repeatable
from accounts.views.access import UserRequest, accounts_only
from games.common.pages import number
from games.common.people import find_player, go_back, showing_refusals
from games.common.wording import turn_length
from games.engine import VARIANTS
from games.friends import challenges, follows
from games.models.tables import DAY_CLOCKS


@accounts_only
@require_safe
def friends_page(request: UserRequest) -> HttpResponse:
    """With `player`, it looks that name up."""
    sought = request.GET.get("player", "").strip()
    found = User.objects.named(sought).first()
    if found and found.has_page:
        return redirect("player", found.username)
    waiting = challenges.waiting_by_days(request.user)
    context = {
        "friends": follows.friends_of(request.user),
        "sought": sought[:40],
        "waiting": [(each, VARIANTS[each.variant]) for each in waiting],
    }
    return render(request, "friends/friends.html", context)


@idempotent
@accounts_only
@require_POST
@showing_refusals
def follow(request: UserRequest, username: str) -> HttpResponse:
    follows.follow(request.user, find_player(request, username))
    return go_back(request, reverse("friends"))


@idempotent
@accounts_only
@require_POST
def unfollow(request: UserRequest, username: str) -> HttpResponse:
    follows.unfollow(request.user, find_player(request, username))
    return go_back(request, reverse("friends"))


@repeatable
@accounts_only
@require_http_methods(["GET", "HEAD", "POST"])
@showing_refusals
def challenge(request: UserRequest, username: str) -> HttpResponse:
    opponent = find_player(request, username)
    if request.method == "POST":
        variant, rated = request.POST.get("variant", ""), "rated" in request.POST
        seconds = number(request.POST, "turn_seconds") if request.POST.get("turn_seconds") else None
        challenges.make(request.user, opponent, variant, rated=rated, turn_seconds=seconds)
        return redirect("friends")
    challenges.check(request.user, opponent)
    context = {
        "opponent": opponent,
        "games": VARIANTS.values(),
        "chosen": VARIANTS.get(request.GET.get("variant", ""), VARIANTS["go-fish"]),
        "minutes": challenges.TIME_TO_ANSWER.seconds // 60,
        "days": challenges.DAYS_TO_ANSWER.days,
        "day_clocks": {str(seconds): turn_length(seconds) for seconds in DAY_CLOCKS},
    }
    return render(request, "friends/challenge.html", context)


@repeatable
@accounts_only
@require_POST
@showing_refusals
def accept(request: UserRequest, challenge_id: int) -> HttpResponse:
    return redirect("table", challenges.accept(challenge_id, request.user))


@repeatable
@accounts_only
@require_POST
@showing_refusals
def decline(request: UserRequest, challenge_id: int) -> HttpResponse:
    challenges.refuse(challenge_id, request.user)
    return go_back(request, reverse("friends"))


@idempotent
@accounts_only
@require_POST
def dismiss(request: UserRequest, challenge_id: int) -> HttpResponse:
    challenges.dismiss(challenge_id, request.user)
    return go_back(request, reverse("friends"))


urlpatterns = [
    path("friends/", friends_page, name="friends"),
    path("players/<str:username>/follow/", follow, name="follow"),
    path("players/<str:username>/unfollow/", unfollow, name="unfollow"),
    path("players/<str:username>/challenge/", challenge, name="challenge"),
    path("challenges/<int:challenge_id>/accept/", accept, name="challenge-accept"),
    path("challenges/<int:challenge_id>/decline/", decline, name="challenge-decline"),
    path("challenges/<int:challenge_id>/dismiss/", dismiss, name="challenge-dismiss"),
]
