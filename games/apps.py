from importlib import import_module

from django.apps import AppConfig

# Importing these registers what they declare: commands, hooks and receivers of signals.
# They run in this order, so a game is rated before any other feature hears of its end.
REGISTERING = (
    "games.tables.commands",
    "games.tables.receivers",
    "games.notes.receivers",
    "games.replays.receivers",
    "games.online.receivers",
    "games.ratings.receivers",
    "games.matchmaking.receivers",
    "games.friends.receivers",
    "games.moderation.receivers",
    "games.clubs.receivers",
    "games.recordings.receivers",
    "games.puzzles.receivers",
    "games.notifications.receivers",
    "games.lobby.receivers",
    "games.exports",
)


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        for module in REGISTERING:
            import_module(module)
