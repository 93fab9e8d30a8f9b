from django.http import HttpResponseBase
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
from games.api.shapes.common import VARIANT_NAMES, page_of
from games.api.shapes.games import GameFilters, Replay
from games.api.shapes.players import BoardQuery, Player, Standing
from games.services import archive, players, replays
from games.services.errors import Refusal
from games.services.exports import ndjson
from games.services.leaderboards import Board

NDJSON = "application/x-ndjson"
DOWNLOADS = RateLimit("downloads", uses=30, seconds=600)


class Leaderboard(ApiView):
    @route(
        "players_leaderboard",
        "A leaderboard: the ranked players, then the rest",
        {200: page_of(Standing)},
        errors=(400, 404),
        parameters=[OpenApiParameter("variant", str, "path", enum=VARIANT_NAMES), BoardQuery],
    )
    def get(self, request: Request, variant: str) -> Response:
        if variant not in VARIANT_NAMES:
            raise Refusal("not_found", f"The boards are {', '.join(VARIANT_NAMES)}.", 404)
        query = self.query(BoardQuery)
        rows, following = Board(variant, query["pool"]).page(
            query.get("cursor", ""), query["limit"]
        )
        return page(request, Standing(rows, many=True).data, following)


class PlayerDetail(ApiView):
    @route("players_profile", "A player's ratings and figures", {200: Player}, errors=(404,))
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
        return Response(Player(profile).data)


class PlayerGames(ApiView):
    @route(
        "players_games",
        "All of a player's games, streamed",
        {(200, NDJSON): OpenApiResponse(Replay, "One game a line, newest first.")},
        errors=(400, 404),
        parameters=[GameFilters],
    )
    def get(self, request: Request, username: str) -> HttpResponseBase:
        """Games from private tables are included only for their own players."""
        user = _player(username)
        filters = archive.Filters(player=user, **self.query(GameFilters))
        spend(DOWNLOADS, request)
        lines = ndjson(replays.export_games(filters, self.viewer))
        return download(map(str.encode, lines), NDJSON, f"{user.username}.ndjson")


def _player(username: str) -> User:
    user = User.objects.named(username).first()
    if user is None or not user.has_page:
        raise Refusal("not_found", "There is no player of that name.", 404)
    return user
