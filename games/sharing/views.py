"""The previews' pictures, and the replay that other sites may frame. No cookie reaches these."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from csp.decorators import csp_replace
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import path
from django.utils.cache import get_conditional_response
from django.views.decorators.cache import cache_control
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from accounts.limits import RateLimit, client_address
from accounts.models import User
from games.clubs.access import find_club
from games.common.refusals import Refusal
from games.puzzles import choosing, presenting
from games.ratings import players
from games.replays import replays
from games.replays.frames import page_data
from games.replays.recorded import game_for
from games.sharing import gallery, previews
from games.sharing.previews import Preview
from games.sharing.replay_previews import is_public, of_replay, players_shown

SITE_PICTURE = "games/previews/invitation.png"
_FRAMED = {"frame-ancestors": ["*"], "form-action": ["'none'"], "worker-src": ["'none'"]}


def _hiding_refusals(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @require_safe
    @wraps(view)
    def serve(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except Refusal:
            raise Http404 from None

    return serve


@_hiding_refusals
def replay_picture(request: HttpRequest, game_id: str) -> HttpResponse:
    return _picture(request, of_replay(game_for(game_id, None)))


@_hiding_refusals
def moment_picture(request: HttpRequest, game_id: str, move: int) -> HttpResponse:
    game = game_for(game_id, None)
    if not 1 <= move <= game.moves:
        raise Http404
    limits = (gallery.MOMENTS_PER_GAME, game.pk), (gallery.MOMENTS, "site")
    return _picture(request, of_replay(game, move), *limits)


@_hiding_refusals
def puzzle_picture(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    puzzle = choosing.puzzle_for(None, puzzle_id)
    return _picture(request, previews.of_puzzle(presenting.pose(puzzle, None)))


@_hiding_refusals
def player_picture(request: HttpRequest, username: str) -> HttpResponse:
    player = User.objects.named(username).first()
    if player is None:
        raise Http404
    return _picture(request, previews.of_player(player, players.standings_of(player)))


@_hiding_refusals
def club_picture(request: HttpRequest, club_id: str) -> HttpResponse:
    return _picture(request, previews.of_club(find_club(club_id)))


def _picture(
    request: HttpRequest, preview: Preview, *limits: tuple[RateLimit, str]
) -> HttpResponse:
    """Caches must ask each time, or a picture would outlast its game's being public."""
    if preview.picture is None:
        raise Http404
    headers = {"ETag": f'"{preview.picture.digest}"', "Cache-Control": "no-cache"}
    if unchanged := get_conditional_response(request, etag=headers["ETag"]):
        return HttpResponse(status=unchanged.status_code, headers=headers)
    own_limit = gallery.DRAWINGS_PER_ADDRESS, client_address(request)
    if png := gallery.png_of(preview.picture, own_limit, *limits):
        return HttpResponse(png, "image/png", headers=headers | {"X-Robots-Tag": "noindex"})
    # A chat app asks only once, so a plain picture is better than a refusal.
    return redirect(static(SITE_PICTURE))


@cache_control(no_cache=True)
@xframe_options_exempt
@csp_replace(_FRAMED)  # type: ignore[arg-type]  # Its types allow a view no arguments.
@require_safe
def embedded(request: HttpRequest, game_id: str) -> HttpResponse:
    """A private game is answered as one that does not exist, in a page that still frames."""
    try:
        game = game_for(game_id, None)
    except Refusal:
        game = None
    if game is None or not is_public(game):
        return render(request, "sharing/embedded.html", status=404)
    shown = players_shown(game)
    data = page_data(replays.with_log(game), None)
    data |= {"players": shown, "verdict": replays.verdict_among(game, shown)}
    context = {"game": game, "data": data, "title": of_replay(game).title}
    return render(request, "sharing/embedded.html", context)


urlpatterns = [
    path("embed/<slug:game_id>/", embedded, name="embedded-replay"),
    path("previews/replays/<slug:game_id>.png", replay_picture, name="replay-picture"),
    path("previews/replays/<slug:game_id>/<int:move>.png", moment_picture, name="moment-picture"),
    path("previews/puzzles/<slug:puzzle_id>.png", puzzle_picture, name="puzzle-picture"),
    path("previews/players/<str:username>/picture.png", player_picture, name="player-picture"),
    path("previews/clubs/<slug:club_id>.png", club_picture, name="club-picture"),
]
