from django.http import HttpResponseBase
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.limits import RateLimit
from accounts.models import User
from accounts.streaming import download
from games.api.base import ApiView
from games.api.callers import spend
from games.api.pages import page
from games.api.schema import route
from games.api.serializers import VARIANT_NAMES, page_of
from games.common.refusals import Refusal
from games.engine.messages import gettext as _
from games.models import Pool
from games.ratings import players
from games.ratings.leaderboards import Board
from games.ratings.serializers import BoardQuerySerializer, PlayerSerializer, StandingSerializer
from games.replays import archive, replays
from games.replays.serializers import GameFiltersSerializer, ReplaySerializer

NDJSON = "application/x-ndjson"
DOWNLOADS = RateLimit("downloads", uses=30, seconds=600)


class Leaderboard(ApiView):
    @route(
        "players_leaderboard",
        "A leaderboard: the ranked players, then the rest",
        {200: page_of(StandingSerializer)},
        errors=(400, 404),
        parameters=[
            OpenApiParameter("variant", str, "path", enum=VARIANT_NAMES),
            BoardQuerySerializer,
        ],
    )
    def get(self, request: Request, variant: str) -> Response:
        if variant not in VARIANT_NAMES:
            raise Refusal(
                "not_found", _("The boards are %(names)s.", names=", ".join(VARIANT_NAMES)), 404
            )
        query = self.query(BoardQuerySerializer)
        pool = Pool.BOTS if query["programs"] else query["pool"]
        board = Board(variant, pool, programs=query["programs"])
        rows, following = board.page(query.get("cursor", ""), query["limit"])
        return page(request, StandingSerializer(rows, many=True).data, following)


class PlayerDetail(ApiView):
    @route(
        "players_profile", "A player's ratings and figures", {200: PlayerSerializer}, errors=(404,)
    )
    def get(self, request: Request, username: str) -> Response:
        user = _player(username)
        ratings = [
            vars(row)
            | {
                "inactive": row.inactive,
                "history": players.rating_history(user, row.variant, row.pool),
            }
            for row in players.standings_of(user)
        ]
        profile = {
            "user": user,
            "ratings": ratings,
            "figures": players.figures_of(user),
            "rivals": players.rivals_of(user),
            "partners": players.partners_of(user),
        }
        return Response(PlayerSerializer(profile).data)


class PlayerGames(ApiView):
    @route(
        "players_games",
        "All of a player's games, streamed",
        {(200, NDJSON): OpenApiResponse(ReplaySerializer, "One game a line, newest first.")},
        errors=(400, 404),
        parameters=[GameFiltersSerializer],
    )
    def get(self, request: Request, username: str) -> HttpResponseBase:
        """Games from private tables are included only for their own players."""
        user = _player(username)
        filters = archive.Filters(player=user, **self.query(GameFiltersSerializer))
        spend(DOWNLOADS, request)
        lines = replays.export_lines(filters, self.viewer)
        return download(map(str.encode, lines), NDJSON, f"{user.username}.ndjson")


def _player(username: str) -> User:
    user = User.objects.named(username).first()
    if user is None or not user.has_page:
        raise Refusal("not_found", _("There is no player of that name."), 404)
    return user


urlpatterns = [
    path("leaderboards/<str:variant>/", Leaderboard.as_view(), name="api-leaderboard"),
    path("players/<str:username>/", PlayerDetail.as_view(), name="api-player"),
    path("players/<str:username>/games/", PlayerGames.as_view(), name="api-player-games"),
]
