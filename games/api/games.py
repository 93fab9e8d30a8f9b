from django.http import HttpResponseBase
from drf_spectacular.utils import OpenApiResponse
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from games.api.base import ApiView
from games.api.pages import cacheable, page
from games.api.schema import route
from games.api.shapes.common import page_of
from games.api.shapes.games import Game, GameQuery, Replay, Review
from games.services import archive, replays, reviews

NOT_MODIFIED = {304: OpenApiResponse(description="`If-None-Match` has the current `ETag`.")}


class GameList(ApiView):
    @route(
        "games_list",
        "Finished games, newest first",
        {200: page_of(Game)},
        errors=(400,),
        parameters=[GameQuery],
    )
    def get(self, request: Request) -> Response:
        """Games from private tables are listed only for their own players."""
        query = self.query(GameQuery)
        cursor, limit = query.pop("cursor", ""), query.pop("limit")
        if "player" in query:
            query["player"] = User.objects.named(query["player"]).first()
            if query["player"] is None or not query["player"].has_page:
                return page(request, [], None)
        found = archive.find_games(archive.Filters(**query), self.viewer, cursor, limit)
        return page(request, map(replays.summary, found.games), found.next_cursor)


class GameDetail(ApiView):
    @route(
        "games_replay", "A game, in the replay format", {200: Replay} | NOT_MODIFIED, errors=(404,)
    )
    def get(self, request: Request, pk: str) -> HttpResponseBase:
        """It shows every card, so it is 404 until the game is over."""
        replay = replays.export_game(pk)
        return cacheable(request, replay, private=replay["private"])


class GameReview(ApiView):
    @route("games_review", "A game's review", {200: Review} | NOT_MODIFIED, errors=(404,))
    def get(self, request: Request, pk: str) -> HttpResponseBase:
        """Judges each move on what its seat could know. It is 404 until the game is over."""
        game = archive.finished_game(pk)
        review = reviews.review_of(pk) | {"verdict": replays.verdict_of(game)}
        return cacheable(request, review, private=game.private)
