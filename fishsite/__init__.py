"""The project: settings, routes, and the means to host it."""

__version__ = "1.0.0"
