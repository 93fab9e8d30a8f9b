"""A game's review over REST."""

from django.http import HttpResponseBase
from django.urls import path
from rest_framework.request import Request

from games.api.base import ApiView
from games.api.pages import NOT_MODIFIED, cacheable
from games.api.schema import route
from games.coaching import reviews
from games.coaching.serializers import ReviewSerializer
from games.replays import recorded, replays


class GameReview(ApiView):
    @route("games_review", "A game's review", {200: ReviewSerializer} | NOT_MODIFIED, errors=(404,))
    def get(self, request: Request, pk: str) -> HttpResponseBase:
        """Judges each move on what its seat could know. It is 404 until the game is over."""
        game = recorded.game_for(pk, self.viewer)
        review = reviews.review_of(pk, self.viewer) | {"verdict": replays.verdict_of(game)}
        return cacheable(request, review, private=game.private or bool(game.recording))


urlpatterns = [
    path("games/<str:pk>/review/", GameReview.as_view(), name="api-review"),
]
