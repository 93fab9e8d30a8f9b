"""The project: settings, routes, and the commands that run a site."""
