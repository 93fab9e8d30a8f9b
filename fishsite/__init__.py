"""The project: settings, routes, and the means to host it."""

__version__ = "1.1.0"
