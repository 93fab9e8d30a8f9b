"""Mounted at /api/."""

from django.urls import include, path, re_path

from games.api import commands, docs, games, players, tables, variants
from games.api.fallback import no_such_route
from games.api.schema import OpenApi

v1 = [
    path("variants/", variants.VariantList.as_view(), name="api-variants"),
    path("tables/", tables.TableList.as_view(), name="api-tables"),
    path("tables/<str:pk>/", tables.TableDetail.as_view(), name="api-table"),
    path("tables/<str:pk>/actions/", tables.TableActions.as_view(), name="api-actions"),
    *commands.urlpatterns(),
    path("games/", games.GameList.as_view(), name="api-games"),
    path("games/<str:pk>/", games.GameDetail.as_view(), name="api-game"),
    path("games/<str:pk>/review/", games.GameReview.as_view(), name="api-review"),
    path("leaderboards/<str:variant>/", players.Leaderboard.as_view(), name="api-leaderboard"),
    path("players/<str:username>/", players.PlayerDetail.as_view(), name="api-player"),
    path("players/<str:username>/games/", players.PlayerGames.as_view(), name="api-player-games"),
]

urlpatterns = [
    path("v1/", include(v1)),
    path("schema/", OpenApi.as_view(), name="api-schema"),
    path("docs/", docs.reference, name="api-docs"),
    path("docs/guide/", docs.manual, {"filename": "api.md"}, name="api-guide"),
    path("docs/socket/", docs.manual, {"filename": "socket.md"}, name="api-socket"),
    re_path("", no_such_route),
]
