from django.urls import URLPattern, URLResolver, include, path

urlpatterns: list[URLPattern | URLResolver] = [
    path("", include("games.views.lobby")),
    path("", include("games.views.table")),
    path("", include("games.views.archive")),
    path("", include("games.views.replays")),
    path("", include("games.views.knowledge")),
    path("", include("games.views.leaderboards")),
    path("", include("games.views.players")),
    path("", include("games.guide.views")),
]
