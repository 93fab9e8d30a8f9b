from importlib import import_module

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        for listens_to_accounts in ("exports", "receivers"):
            import_module(f"games.services.{listens_to_accounts}")
        import_module("games.services.commands")  # It fills the registry, which every view reads.
