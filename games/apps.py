from importlib import import_module

from django.apps import AppConfig

# Importing these registers what they declare: commands, and receivers of accounts' signals.
REGISTERING = (
    "games.tables.commands",
    "games.tables.receivers",
    "games.online.receivers",
    "games.matchmaking.receivers",
    "games.ratings.receivers",
    "games.friends.receivers",
    "games.moderation.receivers",
    "games.clubs.clubs",
    "games.clubs.receivers",
    "games.puzzles.receivers",
    "games.exports",
)


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        for module in REGISTERING:
            import_module(module)
