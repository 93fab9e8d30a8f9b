from fishsite.server.runserver import Command

__all__ = ["Command"]
