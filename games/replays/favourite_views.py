"""A person's favourite replays, and the button that keeps or drops one."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import sign_in_guest
from accounts.resending.policies import repeatable
from games.common.pages import viewer
from games.common.refusals import Refusal
from games.models import Favourite
from games.replays import favourites, recorded
from games.replays.archive import PAGE_SIZE
from games.replays.views import missing


@require_safe
def favourites_page(request: HttpRequest) -> HttpResponse:
    user = viewer(request)
    kept = favourites.kept_by(user) if user else Favourite.objects.none().order_by("pk")
    page = Paginator(kept, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"page": page, "games": favourites.games_of(page)}
    return render(request, "replays/favourites.html", context)


@repeatable
@require_POST
def favourite(request: HttpRequest, game_id: str) -> HttpResponse:
    """The query is the reader's place in the replay, to which they return."""
    user = viewer(request)
    try:
        game = recorded.game_for(game_id, user)
    except Refusal:
        return missing(request)
    try:
        if request.POST.get("do") != "drop":
            favourites.keep(sign_in_guest(request), game)
            messages.success(request, _("Added to your favourites, which are under Replays."))
        elif user:
            favourites.drop(user, game)
            messages.success(request, _("Removed from your favourites."))
    except Refusal as refusal:
        messages.error(request, refusal.detail)
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect(reverse("replay", args=[game_id], query=request.GET))


urlpatterns = [
    path("replays/favourites/", favourites_page, name="favourites"),
    path("replays/<str:game_id>/favourite/", favourite, name="replay-favourite"),
]
