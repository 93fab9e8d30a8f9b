"""The modules that have pages and REST routes. Each lists its own in `urlpatterns`."""

from django.urls import include, path

PAGES = (
    "games.lobby.views",
    "games.featured.views",
    "games.matchmaking.views",
    "games.tables.views",
    "games.tables.lost_seat_page",
    "games.little.views",
    "games.recordings.recorder",
    "games.recordings.views",
    "games.replays.archive_views",
    "games.replays.views",
    "games.coaching.views",
    "games.ratings.board_views",
    "games.ratings.player_views",
    "games.ratings.comparison",
    "games.friends.views",
    "games.notifications.views",
    "games.moderation.views",
    "games.moderation.desk",
    "games.about.views",
    "games.clubs.pages.calendar",
    "games.clubs.pages.club",
    "games.clubs.pages.files",
    "games.clubs.pages.night",
    "games.clubs.pages.past",
    "games.clubs.pages.planning",
    "games.clubs.pages.projector",
    "games.clubs.pages.results",
    "games.puzzles.views",
    "games.learn.views",
    "games.sharing.views",
    "games.guide.views",
    "games.languages.views",
    "games.offline.views",
)
API = (
    "games.guide.api",
    "games.tables.api",
    "games.matchmaking.api",
    "games.recordings.api",
    "games.replays.api",
    "games.coaching.api",
    "games.notes.api",
    "games.ratings.api",
    "games.clubs.api",
    "games.puzzles.api",
)

urlpatterns = [
    *(path("api/v1/", include(module)) for module in API),
    path("api/", include("games.api.urls")),
    *(path("", include(module)) for module in PAGES),
]
