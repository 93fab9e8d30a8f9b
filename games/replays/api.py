from django.http import HttpResponseBase
from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.limits import RateLimit
from accounts.models import User
from games.api.base import ApiView
from games.api.callers import spend
from games.api.pages import NOT_MODIFIED, cacheable, page
from games.api.schema import route
from games.api.serializers import page_of
from games.replays import archive, replays
from games.replays.serializers import GameQuerySerializer, ListedGameSerializer, ReplaySerializer

#: A request costs what it lists, so this one counts games.
LISTED_GAMES = RateLimit("listed-games", uses=12_000, seconds=60)


class GameList(ApiView):
    @route(
        "games_list",
        "Finished games",
        {200: page_of(ListedGameSerializer)},
        errors=(400,),
        parameters=[GameQuerySerializer],
    )
    def get(self, request: Request) -> Response:
        """Games from private tables are listed only for their own players."""
        query = self.query(GameQuerySerializer)
        cursor, limit = query.pop("cursor", ""), query.pop("limit")
        if "player" in query:
            query["player"] = User.objects.named(query["player"]).first()
            if query["player"] is None or not query["player"].has_page:
                return page(request, [], None)
        spend(LISTED_GAMES, request, cost=0)  # Before the work, if the allowance is already spent.
        found = archive.find_games(archive.Filters(**query), self.viewer, cursor, limit)
        spend(LISTED_GAMES, request, cost=len(found.games))
        rows = (
            replays.summary(game)
            | {"average_rating": game.rating or None, "leads": game.leads or []}
            for game in found.games
        )
        return page(request, rows, found.next_cursor)


class GameDetail(ApiView):
    @route(
        "games_replay",
        "A game, in the replay format",
        {200: ReplaySerializer} | NOT_MODIFIED,
        errors=(404,),
    )
    def get(self, request: Request, pk: str) -> HttpResponseBase:
        """It shows every card, so it is 404 until the game is over."""
        replay = replays.export_game(pk, self.viewer)
        return cacheable(request, replay, private=replay["private"] or replay["recorded"])


urlpatterns = [
    path("games/", GameList.as_view(), name="api-games"),
    path("games/<str:pk>/", GameDetail.as_view(), name="api-game"),
]
