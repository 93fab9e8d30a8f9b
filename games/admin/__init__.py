"""The operators' pages. Importing a module registers what it has."""

from games.admin import clubs, games

__all__ = ["clubs", "games"]
