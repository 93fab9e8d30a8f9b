"""The project: settings, routes, and the means to host it."""
