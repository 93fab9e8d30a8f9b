"""Daphne's `runserver`. Installing its app would make an event loop before `serve` could fork."""

from daphne.management.commands.runserver import Command

__all__ = ["Command"]
