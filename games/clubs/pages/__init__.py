"""The clubs' pages. Each is served by `serving`, which decides who may see it."""
