"""The archive of finished games, and the viewer."""
