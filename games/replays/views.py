"""The replay viewer, its download, and playing on from one of its positions."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import path
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from games.common import pages
from games.common.refusals import Refusal
from games.replays import favourites, replays
from games.replays.frames import page_data
from games.tables.setup.forms import LEVEL_NAMES


@require_safe
def viewer(request: HttpRequest, game_id: str) -> HttpResponse:
    try:
        record = replays.record_for(game_id, pages.viewer(request))
    except Refusal:
        return missing(request)
    game, rules, data = record.game, record.replay.rules, page_data(record, request.user.pk)
    context = {"game": game, "rules": rules, "data": data, "levels": LEVEL_NAMES}
    if user := pages.viewer(request):
        context["is_favourite"] = favourites.is_kept(user, game)
    return render(request, "replays/viewer.html", context)


@require_safe
def download(request: HttpRequest, game_id: str) -> HttpResponse:
    try:
        game = replays.export_game(game_id, pages.viewer(request))
    except Refusal:
        return missing(request)
    disposition = content_disposition_header(True, f"{game['variant']}-{game_id}.json")
    return JsonResponse(game, headers={"Content-Disposition": disposition})


def missing(request: HttpRequest) -> HttpResponse:
    """The same page for a game in play as for no game at all."""
    return render(request, "replays/missing.html", status=404)


urlpatterns = [
    path("replays/<str:game_id>/", viewer, name="replay"),
    path("replays/<str:game_id>/download/", download, name="replay-download"),
]
